//! Tests how xtask reports errors, and how it provides a target. The scripts in `mocks` replace the
//! real tools.
#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "all of this is a test")]

use std::env;
use std::process::Command;

/// Returns the exit status and everything that was printed.
fn xtask(arguments: &[&str], variables: &[(&str, &str)]) -> (i32, String) {
    let path = format!("{}/tests/mocks:{}", env!("CARGO_MANIFEST_DIR"), env::var("PATH").unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments).env("PATH", path).envs(variables.iter().copied());
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn bad_usage_and_bad_files_end_with_status_2_and_name_the_cause() {
    let cases: &[(&[&str], &str)] = &[
        (&[], "Usage: cargo xtask"),
        (&["package", "x86_64-unknown-linux-gnu"], "is not a Pi's target"),
        #[cfg(feature = "dist")]
        (&["dist", "--only", "pico,pi"], "simulator, arm64, armhf, pico, web"),
        #[cfg(feature = "dist")]
        (&["dist", "deploy"], "is not a crate with one program"),
        #[cfg(feature = "web")]
        (&["build-web", "src"], "contains Cargo.toml"),
        #[cfg(feature = "pico")]
        (&["build-pico", "deploy"], "contains src/main.rs"),
        #[cfg(feature = "pico")]
        (&["build-pico", "--board=../boards/pi3.toml"], "build-pico: ../boards/pi3.toml:"),
    ];
    for (arguments, cause) in cases {
        let (status, text) = xtask(arguments, &[]);
        assert!(status == 2 && text.contains(cause), "{arguments:?} gave {status}: {text}");
    }
}

#[test]
fn a_missing_target_comes_from_rustup_or_else_from_conda_forge() {
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path().to_str().unwrap();
    let script = "echo \"<$CARGO_UNSTABLE_BUILD_STD>\"; exit 7";
    let run =
        |target, variables: &[_]| xtask(&["with-target", target, "sh", "-c", script], variables);
    let (pico, web) = ("thumbv6m-none-eabi", "wasm32-unknown-unknown");
    assert_eq!(run(pico, &[]), (7, format!("rustup target add {pico}\n<>\n")));

    let offline = [("RUSTUP_OFFLINE", "1"), ("XDG_CACHE_HOME", cache)];
    let (_, first) = run(pico, &offline);
    assert!(first.contains("<core,alloc>") && first.contains("rust-src=1.2.3"), "{first}");
    let (_, second) = run(pico, &offline);
    assert!(second.contains("<core,alloc>") && !second.contains("micromamba"), "{second}");
    let (_, text) = run(web, &offline);
    assert!(text.contains("<std,panic_abort>"), "{text}");

    let (status, text) = run(web, &[offline[0], ("NO_MICROMAMBA", "1")]);
    assert!(status == 1 && text.contains("install Rust from"), "{status}: {text}");
}
