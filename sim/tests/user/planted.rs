//! Compiles a user's game with planted panics, and follows the reports that it prints.
#![expect(clippy::unwrap_used, reason = "the helpers fail a test as the test itself would")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::terminal::Session;
use crate::waiting::eventually;

const SOURCE: &str = include_str!("cases/planted/main.rs");

/// The simulator's library. Cargo has built it for these tests, and only says where it is.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--profile", "test", "--example", "catch", "--message-format", "json"]);
    let output = cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let library = messages.find_map(|it| it.ok().filter(|it| it["target"]["name"] == "dot64_sim"));
    library.unwrap()["filenames"][0].as_str().unwrap().into()
});

/// The folder has a space in its name, which a printed command has to quote.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    compile(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("planted game"), SOURCE, &[])
});

fn compile(folder: &Path, source: &str, options: &[&str]) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("main.rs"), source).unwrap();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["main.rs", "--edition", "2024", "--crate-name", "planted"]).args(options);
    rustc.arg(format!("--extern=dot64_sim={}", LIBRARY.display()));
    // The test's own program is in the folder that has all the other libraries.
    rustc.arg("-L").arg(std::env::current_exe().unwrap().parent().unwrap());
    let output = rustc.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}\n{source}", String::from_utf8_lossy(&output.stderr));
    folder.join("planted")
}

/// Removes what a user's shell would not have, and keeps the program off the desktop.
fn as_from_a_shell(mut command: Command) -> Command {
    for name in ["CARGO_PKG_NAME", "CARGO_MANIFEST_DIR", "DISPLAY", "WAYLAND_DISPLAY"] {
        command.env_remove(name);
    }
    command.env("DOT64_DEVICES", "none").env("RUST_BACKTRACE", "0");
    command
}

pub(crate) fn command(arguments: &[&str]) -> Command {
    let mut command = as_from_a_shell(Command::new(&*PROGRAM));
    command.args(arguments);
    command
}

/// Runs a line in a shell on a terminal of its own.
pub(crate) fn shell(line: &str) -> Session {
    let mut shell = as_from_a_shell(Command::new("sh"));
    shell.args(["-c", &format!("exec {line}")]).env("planted", &*PROGRAM);
    Session::run(shell, tempfile::tempdir().unwrap(), |_| {}).unwrap()
}

/// Waits for a panic to end the program, and returns what the restored terminal shows.
pub(crate) fn screen_after_panic(session: &mut Session) -> String {
    eventually("status 101", || session.exit_code() == Some(101) && session.is_restored());
    let contents = || session.look(vt100::Screen::contents);
    eventually("the whole report", || {
        contents().trim_end().ends_with(['}', '.']) && contents().contains("Or paste")
    });
    contents()
}

/// The parts of the text that a panic has printed.
pub(crate) struct Report {
    /// The file, the line and the column of the panic, and then its message.
    panic: String,
    pub(crate) command: String,
    test: String,
}

pub(crate) fn place_and_message(text: &str) -> String {
    let (_, rest) = text.split_once("panicked at ").unwrap_or_else(|| panic!("no panic in {text}"));
    rest.lines().take(2).collect::<Vec<_>>().join(" ")
}

impl Report {
    pub(crate) fn of_panic(text: &str) -> Self {
        let parts = text.split_once("To reach this panic again, run:\n\n");
        let (before, report) = parts.unwrap_or_else(|| panic!("no report in {text}"));
        let test = match report.split_once("Or paste the test in \"") {
            Some((_, rest)) => fs::read_to_string(rest.split('"').next().unwrap()).unwrap(),
            None => test_in(report).into(),
        };
        let command = report.lines().next().unwrap().into();
        Self { panic: place_and_message(before), command, test }
    }

    /// Runs the command, and then pastes, compiles and runs the test. Both must panic at the line
    /// of the game that has `words`, with the same message as the first time.
    pub(crate) fn assert_reproduces(&self, words: &str) {
        let line = 1 + SOURCE.lines().position(|line| line.contains(words)).unwrap();
        assert!(self.panic.starts_with(&format!("main.rs:{line}:")), "{}", self.panic);

        // Only on Linux does a missing DISPLAY make the simulator use the terminal.
        let needs_option = cfg!(not(target_os = "linux")) && !self.command.contains("--terminal");
        let option = if needs_option { "--terminal" } else { "" };
        let screen = screen_after_panic(&mut shell(&format!("{} {option}", self.command)));
        assert_eq!(place_and_message(&screen), self.panic, "{}", self.command);

        assert_eq!(place_and_message(&failure_of(&self.test)), self.panic);
    }
}

/// Pastes a test below the game, and runs it. Returns what it printed as it failed.
pub(crate) fn failure_of(test: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let tests = compile(folder.path(), &format!("{SOURCE}\n{test}\n"), &["--test"]);
    let output = as_from_a_shell(Command::new(tests)).output().unwrap();
    assert_eq!(output.status.code(), Some(101), "{test}");
    String::from_utf8_lossy(&output.stdout).into()
}

/// The first test that is written out in a text.
pub(crate) fn test_in(text: &str) -> &str {
    let start = text.find("#[test]").unwrap();
    &text[start..start + text[start..].find("\n}").unwrap() + 2]
}
