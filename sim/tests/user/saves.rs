//! Nothing is lost when simulators share a state folder, lose their display or are killed.

use std::{fs, thread};

use rustix::process::Signal;
use tempfile::TempDir;

use crate::terminal::Session;
use crate::waiting::eventually;

/// With one colour, the second pair that falls in Drop makes a group and scores.
const DROP: [&str; 3] = ["drop", "--set", "colours=1"];

fn records(state: &TempDir) -> String {
    fs::read_to_string(state.path().join("records.toml")).unwrap_or_default()
}

fn has_scored(session: &Session) -> bool {
    let is_score = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| *word != "Score");
        words.nth(1).is_some_and(|score| score.parse().is_ok_and(|score: u32| score > 0))
    };
    session.look(|screen| screen.contents().lines().any(is_score))
}

/// Two simulators each set a record of their own, then quit at the same moment.
fn quit_together(state: &TempDir) {
    let sizes = ["rows=6", "cols=6"];
    let start = |size| Session::on(state, &[&DROP[..], &["--set", size]].concat());
    let mut pair = sizes.map(|size| start(size).expect("a terminal"));
    pair.iter().for_each(|session| session.wait_for("Score"));
    pair.iter_mut().for_each(|session| session.press("ss"));
    eventually("two scores", || pair.iter().all(has_scored));
    pair.iter().for_each(|session| session.signal(Signal::TERM));
    eventually("two clean exits", || pair.iter_mut().all(Session::has_ended_well));
    assert!(sizes.iter().all(|size| records(state).contains(size)), "{}", records(state));
}

#[test]
fn a_hundred_simultaneous_quits_of_two_simulators_lose_no_record() {
    thread::scope(|scope| {
        for _ in 0..10 {
            scope.spawn(|| (0..10).for_each(|_| quit_together(&tempfile::tempdir().unwrap())));
        }
    });
}

/// Xlib ends the process as abruptly as a kill does when it loses its connection.
#[test]
fn a_score_in_progress_is_saved_without_a_clean_exit() {
    let state = tempfile::tempdir().unwrap();
    let mut session = Session::on(&state, &DROP).unwrap();
    session.wait_for("Score");
    session.press("ss");
    eventually("the record", || records(&state).contains("colours=1"));
    assert!(!session.has_ended_well());
}

/// Returns the number of moves in the stored game of Connect-4.
fn stored_moves(state: &TempDir) -> usize {
    let path = state.path().join("unfinished/connect4.journal");
    let journal = fs::read_to_string(path).unwrap_or_default();
    let moves = journal.lines().find_map(|line| line.strip_prefix("moves"));
    moves.map_or(0, |moves| moves.split_whitespace().count())
}

fn wait_for_turn_after(moves: usize, session: &Session) {
    let player = format!("Player {}", moves % 2 + 1);
    let is_marked = |line: &str| line.split_once('>').is_some_and(|(_, it)| it.contains(&player));
    eventually(&player, || session.look(|screen| screen.contents().lines().any(is_marked)));
}

fn kill_and_resume_after(moves: usize) {
    let state = tempfile::tempdir().expect("a folder");
    let mut killed = Session::on(&state, &["connect4", "--set", "b=human"]).expect("a terminal");
    for played in 0..moves {
        wait_for_turn_after(played, &killed);
        // A person plays more slowly than the disk saves. On a busy machine this test might not, so
        // it waits.
        eventually("the move before", || stored_moves(&state) == played);
        killed.press(" ");
    }
    wait_for_turn_after(moves, &killed);
    killed.signal(Signal::KILL);
    drop(killed);
    let stored = stored_moves(&state);
    assert!(stored == moves || stored == moves - 1, "{stored} of {moves} moves");
    if stored == 0 {
        return;
    }

    // The game is offered from the menu, and also when the command names it.
    let is_named = moves.is_multiple_of(2);
    let arguments: &[&str] = if is_named { &["connect4"] } else { &[] };
    let mut resumed = Session::on(&state, arguments).expect("a terminal");
    resumed.wait_for("Connect-4");
    resumed.press(if is_named { "" } else { "s " });
    resumed.wait_for("unfinished game");
    resumed.press(" ");
    wait_for_turn_after(stored, &resumed);
    resumed.press("d ");
    eventually("the game to go on from there", || stored_moves(&state) == stored + 1);
}

#[test]
fn a_game_killed_after_any_move_resumes_at_that_move_or_the_one_before() {
    thread::scope(|scope| {
        (1..=6).for_each(|moves| _ = scope.spawn(move || kill_and_resume_after(moves)))
    });
}

#[test]
fn a_damaged_journal_costs_its_own_game_with_a_notice() {
    let state = tempfile::tempdir().unwrap();
    let mut first = Session::on(&state, &["connect4", "--set", "b=human"]).unwrap();
    wait_for_turn_after(0, &first);
    first.press(" ");
    eventually("the move", || stored_moves(&state) == 1);
    drop(first);
    let damaged = state.path().join("unfinished/pente.journal");
    fs::write(&damaged, b"dot64 journal 1\ngame pen\xff\0\0").unwrap();

    let second = Session::on(&state, &[]).unwrap();
    second.wait_for("game of Pente");
    eventually("its file to go", || !damaged.exists());
    assert_eq!(stored_moves(&state), 1);
}
