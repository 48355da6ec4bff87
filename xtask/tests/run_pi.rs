//! Tests `cargo run-pi`. The scripts in `mocks` replace its tools, and a folder replaces the Pi.
#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "all of this is a test")]

use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

struct Pi(TempDir);

impl Pi {
    /// A Pi that already has an older dot64.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join(".local/bin")).unwrap();
        fs::write(folder.path().join(".local/bin/dot64"), "old").unwrap();
        Self(folder)
    }

    /// Returns the exit status and everything that was printed.
    fn deploy(&self, processor: &str, arguments: &[&str]) -> (i32, String) {
        let mocks = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mocks");
        let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
            .arg("run-pi")
            .args(arguments)
            .env("PATH", format!("{mocks}:{}", env::var("PATH").unwrap()))
            .envs([("CARGO", "cargo"), ("PI_PROCESSOR", processor)])
            .env("CARGO_TARGET_DIR", self.0.path().join("my target"))
            .env("PI_HOME", self.0.path())
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }

    #[track_caller]
    fn assert_refused(&self, processor: &str, arguments: &[&str], expected: i32, cause: &str) {
        let (status, text) = self.deploy(processor, arguments);
        assert!(status == expected && text.contains(cause), "{status}: {text}");
        let folder = self.0.path().join(".local/bin");
        assert_eq!(fs::read_to_string(folder.join("dot64")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}

#[test]
fn each_model_gets_its_own_build_and_the_arguments_arrive_as_typed() {
    for (processor, target) in [
        ("aarch64", "aarch64-unknown-linux-musl"),
        ("armv7l", "armv7-unknown-linux-musleabihf"),
        ("armv6l", "arm-unknown-linux-musleabihf"),
    ] {
        let (status, text) =
            Pi::new().deploy(processor, &["me@pi", "--help", "--", "It's $5; \"été\"", ""]);
        assert!(text.starts_with(&format!("rustup target add {target}\n")), "{text}");
        assert!(text.contains(&format!("<{target}><--help><--><It's $5; \"été\"><>")), "{text}");
        assert_eq!(status, 7);
    }
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_pi_as_it_was() {
    let pi = Pi::new();
    pi.assert_refused("aarch64", &[], 2, "Usage");
    pi.assert_refused("aarch64", &["--board", "max7219"], 2, "Usage");
    pi.assert_refused("aarch64", &["me@nowhere"], 1, "cannot log in to me@nowhere");
    pi.assert_refused("x86_64", &["me@pi"], 1, "not a Raspberry Pi");
    fs::write(pi.0.path().join("my target"), "not a folder").unwrap();
    pi.assert_refused("aarch64", &["me@pi"], 1, "the build failed");
    Pi::new().assert_refused("aarch64", &["me@drops-out"], 1, "cannot copy");
}
