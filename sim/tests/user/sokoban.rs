//! The example Sokoban keeps its progress when the simulator is killed.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::terminal::Session;
use crate::waiting::eventually;

/// Builds the example with the libraries that the tests have built already.
fn build_example() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--profile", "test", "--example", "sokoban", "--message-format", "json"]);
    let output = cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).output();
    let output = output.expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut programs = messages.filter_map(|it| Some(it.ok()?["executable"].as_str()?.into()));
    programs.next().expect("the example is a program")
}

fn wait_for_line(session: &Session, words: &[&str]) {
    let has_words = |line: &str| {
        line.split_whitespace().collect::<Vec<_>>().windows(words.len()).any(|part| part == words)
    };
    eventually(&words.join(" "), || session.look(|it| it.contents().lines().any(has_words)));
}

/// Makes moves, and waits after each until the score has counted it.
fn walk(session: &mut Session, keys: &str, moves_before: usize) {
    for (key, moves) in keys.chars().zip(moves_before + 1..) {
        session.press(&key.to_string());
        wait_for_line(session, &["Score", &moves.to_string()]);
    }
}

fn wait_for_file(state: &TempDir, name: &str, text: &str) {
    eventually(text, || {
        fs::read_to_string(state.path().join(name)).is_ok_and(|it| it.contains(text))
    });
}

#[test]
#[ignore = "builds the example: run .ci/run"]
fn its_memory_its_level_and_its_unfinished_game_survive_a_kill() {
    let (program, state) = (build_example(), tempfile::tempdir().unwrap());
    // Dropping a session kills its process.
    let start = || {
        let mut command = Command::new(&program);
        command.args(["--terminal", "--state"]).arg(state.path());
        let mut session = Session::run(command, tempfile::tempdir().unwrap(), |_| {}).unwrap();
        session.wait_for("> Sokoban");
        session.press(" ");
        session
    };

    let mut first = start();
    wait_for_line(&first, &["Score", "0"]);
    walk(&mut first, "ddd", 0);
    first.wait_for("Win 1");
    wait_for_file(&state, "settings.toml", "level");
    drop(first);

    // Only in the second level is there a move upwards.
    let mut second = start();
    wait_for_line(&second, &["Score", "0"]);
    walk(&mut second, "wd", 0);
    wait_for_file(&state, "unfinished/sokoban.journal", "moves up right");
    drop(second);

    let mut third = start();
    third.wait_for("unfinished game");
    third.press(" ");
    wait_for_line(&third, &["Score", "2"]);
    walk(&mut third, "dwds", 2);
    third.wait_for("Win 2");
}
