//! Tests what the `dot64` binary does before it drives any pin.
#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "all of this is a test")]

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Runs `dot64` in a folder that holds a bad board file, and returns its exit status and stderr.
fn dot64(arguments: &str) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    let board = "version = 1\n[panel]\ndriver = 'max7219'\ncolour = 'red'\n";
    fs::write(folder.path().join("bad.toml"), board).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dot64"));
    command.args(["--state", "state"]).args(arguments.split_whitespace()).current_dir(&folder);
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn bad_input_gives_status_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("snek", "snake"),
        ("snake --set speed=99", "speed"),
        ("snake --file missing.txt", "missing.txt"),
        ("--set speed=1", "GAME"),
        ("--refresh 5", "100 to 2000"),
        ("bench --refresh fast", "100 to 2000"),
        ("--board nothing", "max7219"),
        ("--board bad.toml", "bad.toml:4"),
        ("--board bad.toml say hi", "bad.toml:4"),
        ("off --board bad.toml", "bad.toml:4"),
        ("doctor --board bad.toml", "bad.toml:4"),
        ("show 0123", "8 rows of 8 hex digits"),
        ("say", "TEXT"),
        ("--offer-power-off off", "for the menu"),
        ("snake off", "before a command"),
    ] {
        let (status, message) = dot64(arguments);
        assert!(status == 2 && message.contains(cause), "{arguments} gave {status}: {message}");
    }
}

#[test]
fn the_scores_need_neither_a_pi_nor_a_board() {
    let (status, message) = dot64("scores --state . --board bad.toml");
    assert_eq!((status, &*message), (0, "There are no high scores yet.\n"));
}

/// This is skipped on ARM, since on a Pi these commands would drive pins.
#[test]
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
fn off_a_pi_it_points_to_the_simulator() {
    for arguments in ["", "snake --board max7219", "say hi", "show -", "off", "doctor", "wire"] {
        let (status, message) = dot64(arguments);
        assert!(
            status == 1 && message.contains("dot64-sim"),
            "{arguments} gave {status}: {message}"
        );
    }
}

#[test]
fn the_manual_and_the_completions_know_the_games_and_the_commands() {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dot64"));
    assert!(command.arg("--generate").arg(folder.path()).status().unwrap().success());
    for name in ["dot64.1", "dot64.bash", "_dot64"] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(["pacman", "doctor", "refresh"].iter().all(|word| text.contains(word)), "{name}");
        assert!(!text.contains("generate"), "{name}");
    }
}
