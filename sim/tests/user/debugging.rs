//! What the author of a game sees when it prints or panics, in the terminal and in batch.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::planted::{self, Report, failure_of, place_and_message, screen_after_panic, test_in};
use crate::terminal::Session;
use crate::waiting::eventually;

/// Plays the planted game in a terminal. `rest` is the end of a line for the shell.
fn play(rest: &str) -> (Session, TempDir) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().display();
    let rest = rest.replace("FOLDER", &format!("'{path}'"));
    (planted::shell(&format!("\"$planted\" planted --terminal --state '{path}' {rest}")), folder)
}

fn quit(session: &mut Session) {
    session.press("\x03");
    eventually("a clean exit", || session.has_ended_well() && session.is_restored());
}

fn batch(line: &str) -> (Option<i32>, Vec<u8>, String) {
    let output = planted::command(&line.split(' ').collect::<Vec<_>>()).output().expect("it runs");
    (output.status.code(), output.stdout, String::from_utf8_lossy(&output.stderr).into())
}

/// Returns the number that follows these words on the screen, where they appear last.
fn number_after(session: &Session, words: &str) -> Option<u32> {
    let contents = session.look(vt100::Screen::contents);
    contents.rsplit_once(words)?.1.split_whitespace().next()?.parse().ok()
}

#[test]
fn a_panic_reached_by_keys_prints_a_command_and_a_test_that_fail_at_the_same_line() {
    let (mut session, state) = play("");
    session.wait_for("│ tick");
    for score in 1..=2 {
        session.press("d");
        eventually("a move", || number_after(&session, "Score") == Some(score));
    }
    session.press("x");
    let screen = screen_after_panic(&mut session);
    assert!(screen.find("tick ") < screen.find("panicked at") && screen.contains("tick "));
    let memory = fs::read_to_string(state.path().join("memory/planted.txt")).unwrap();
    assert!(memory.contains("column=2"), "{memory}");
    Report::of_panic(&screen).assert_reproduces("planted in update");
}

#[test]
fn a_panic_in_start_or_in_draw_is_reported_too() {
    for method in ["start", "draw"] {
        let (mut session, _state) = play(&format!("--set bug={method}"));
        let report = Report::of_panic(&screen_after_panic(&mut session));
        report.assert_reproduces(&format!("planted in {method}"));
    }
}

#[test]
fn a_panic_of_a_batch_is_reported_with_its_own_seed_and_settings() {
    let batches = [
        ("run planted --seed 7 --set bug=start", "planted in start"),
        ("sweep planted --vary bug=keys,draw --seed 5 --runs 1 --steps 99", "planted in draw"),
    ];
    for (line, words) in batches {
        let (status, _, stderr) = batch(line);
        assert_eq!(status, Some(101), "{stderr}");
        Report::of_panic(&stderr).assert_reproduces(words);
    }
}

#[test]
fn a_panic_under_random_buttons_prints_a_test_that_fails_in_the_same_way() {
    let found = failure_of("#[test] fn check() { Tester::check::<Planted>() }");
    assert!(found.contains("planted in update"), "{found}");
    assert_eq!(place_and_message(&failure_of(test_in(&found))), place_and_message(&found));
}

#[test]
fn a_long_script_and_its_test_go_into_files() {
    let (folder, script) =
        (tempfile::tempdir().unwrap(), "up down ".repeat(600) + "right . right b");
    let mut run = planted::command(&["run", "planted", "--keys", &script]);
    let stderr = run.env("TMPDIR", folder.path()).output().unwrap().stderr;
    let report = Report::of_panic(&String::from_utf8_lossy(&stderr));
    assert!(report.command.len() < 500, "{}", report.command);
    report.assert_reproduces("planted in update");
}

#[test]
fn in_batch_what_a_game_prints_goes_to_standard_error() {
    let prints = |line: &str| {
        let (status, stdout, stderr) = batch(line);
        assert!(status == Some(0) && stderr.contains("tick 2\n"), "{line}: {stderr}");
        assert!(!String::from_utf8_lossy(&stdout).contains("tick "), "{line}");
        stdout
    };
    let json: Value = serde_json::from_slice(&prints("run planted --steps 3")).unwrap();
    assert_eq!(json["steps"], 3);
    assert!(prints("run planted --steps 3 --gif -").starts_with(b"GIF89a"));
    assert!(prints("run planted --steps 3 --csv -").starts_with(b"seed,step"));
    assert!(prints("run planted --steps 3 --csv /dev/stdout").starts_with(b"seed,step"));
    assert!(prints("sweep planted --vary bug=keys,draw --steps 3").starts_with(b"bug,"));
}

#[test]
fn printing_leaves_the_picture_whole_and_is_written_out_afterwards() {
    let (mut session, _state) = play("");
    eventually("a second of play", || number_after(&session, "│ tick") > Some(60));
    session.press("k");
    session.wait_for("Step ");
    // The game clears the screen with each line, so the title would be gone if one had got through.
    let screen = session.look(vt100::Screen::contents);
    assert!(screen.contains("Planted") && screen.contains("Ctrl-C quit"), "{screen}");
    let step = number_after(&session, "Step").unwrap();
    quit(&mut session);
    eventually("the last line", || number_after(&session, "tick") == Some(step));
    let screen = session.look(vt100::Screen::contents);
    let last = (step - 60..=step).map(|tick| format!("tick {tick}"));
    assert!(screen.lines().rev().take(61).eq(last.rev()), "{screen}");
}

#[test]
fn a_redirected_standard_error_gets_every_line_as_it_is() {
    let (mut session, folder) = play("--keys '.*99 right' 2>FOLDER/log");
    let log = || fs::read_to_string(folder.path().join("log")).unwrap_or_default();
    eventually("the script and more", || log().contains("tick 130\n"));
    assert!(log().starts_with("\x1b[2J\x1b[31mtick 1\n") && log().contains("moved to 1\n"));
    let screen = session.look(vt100::Screen::contents);
    assert!(screen.contains("Planted") && !screen.contains("tick"), "{screen}");
    quit(&mut session);
}

#[test]
fn the_terminal_goes_back_without_printing_again_and_reports_when_it_is_left() {
    let (mut session, _state) = play("--keys '.*600'");
    session.wait_for("K freeze");
    session.press("k");
    session.wait_for("K go on");
    let newest = number_after(&session, "Step").unwrap();
    session.press("jjjl");
    session.wait_for(&format!("Step {} of {newest}  0:", newest - 2));
    session.press("r");
    session.wait_for(&format!("A report of step {}", newest - 2));
    quit(&mut session);
    session.wait_for("#[test]");
    let screen = session.look(vt100::Screen::contents);
    assert!(screen.contains(&format!("--keys '.*{}' --terminal", newest - 2)), "{screen}");
    assert!(screen.matches(&format!("tick {}\n", newest - 3)).count() == 1, "{screen}");
}
