//! Sets exactly one of `cfg(pc)`, `cfg(pi)` and `cfg(web)`, which selects what `App::run` starts.
//!
//! `Cargo.toml` selects the dependencies, and has to spell out the same conditions. A build on the Pi
//! itself is marked by `--cfg dot64_pi`, because a cargo feature could add the Pi's dependencies but
//! could not remove the simulator's.

use std::env;

fn main() {
    let cfg = |name: &str| env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let is_built_on_pi = env::var_os("CARGO_CFG_DOT64_PI").is_some();
    let platform = match (cfg("TARGET_ARCH").as_str(), cfg("TARGET_ENV").as_str()) {
        ("wasm32", _) => "web",
        // These are the targets of `cargo run-pi` and `cargo build-pi`.
        ("arm" | "aarch64", "musl") => "pi",
        _ if is_built_on_pi => "pi",
        _ => "pc",
    };
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(pc, pi, web)");
    println!("cargo::rustc-cfg={platform}");
    // `watch` looks for this name in the program's path, to tell whether Cargo was given --target.
    println!("cargo::rustc-env=DOT64_TARGET={}", env::var("TARGET").unwrap_or_default());
}
