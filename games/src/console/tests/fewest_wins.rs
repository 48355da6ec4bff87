//! Games in which the lowest score of a win is the record.

use alloc::string::ToString;

use super::*;
use crate::platform::Catalogue;
use crate::prelude::{Canvas, Play, Sketch};

/// Up is a move that costs 1, Right wins and Down loses.
#[derive(Default)]
struct Golf<const FEWEST_WINS: bool, const PLAYERS: usize = 1>;

impl<const FEWEST_WINS: bool, const PLAYERS: usize> Sketch for Golf<FEWEST_WINS, PLAYERS> {
    const FEWEST_WINS: bool = FEWEST_WINS;
    const PLAYERS: usize = PLAYERS;

    fn update(&mut self, play: &mut Play) {
        play.score(play.pressed(Button::Up).into());
        if play.pressed(Button::Right) {
            play.win(0);
        } else if play.pressed(Button::Down) {
            play.game_over();
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn games<S: Sketch>() -> Catalogue {
    let mut games = Catalogue::empty();
    games.add::<S>("golf").unwrap();
    games
}

/// A console in its menu, with these tables.
fn menu<S: Sketch>(tables: &[(&str, &str)]) -> Console {
    let mut saved = Saved::default();
    tables.iter().for_each(|(key, table)| saved.insert(Slot::Record("golf", key), table));
    Console::new(Config { saved, ..Config::new(games::<S>(), 1) })
}

fn played(table: &str, script: &str) -> Console {
    let mut console = menu::<Golf<true>>(&[("fewest: standard", table)]);
    console.script(&["a 150", script, "5"].join(" "));
    console
}

#[test]
fn only_a_win_is_entered_and_the_lowest_ranks_first() {
    for (before, script, after, is_record) in [
        ("", "up up", None, false),
        ("", "up up down", None, false),
        ("", "up right", Some("1"), true),
        ("", "right", Some("0"), true),
        ("BO 4; AL 2", "up down", Some("AL 2; BO 4"), false),
        ("BO 4; AL 2", "up right", Some("1; AL 2; BO 4"), true),
        ("BO 4; AL 2", "up up right", Some("AL 2; 2; BO 4"), false),
        ("AL 0", "right", Some("AL 0; 0"), false),
        ("AL 0", "up right", Some("AL 0; 1"), false),
        ("1; 1; 1; 1; 2", "up up right", Some("1; 1; 1; 1; 2"), false),
        ("1; 1; 1; 1; 9", "up up right", Some("1; 1; 1; 1; 2"), false),
    ] {
        let console = played(before, script);
        let expected = Vec::from_iter(after.map(|it| ["fewest: standard: ", it].concat()));
        assert_eq!(console.tables("golf"), expected, "{before}, {script}");
        assert_eq!(console.has_record(), is_record, "{before}, {script}");
    }
}

#[test]
fn the_pages_show_the_lowest_score_as_the_best() {
    assert!(played("BO 4; AL 2", "up").says("Lowest score 2"));
    let mut console = played("BO 4; AL 2", "up right");
    assert!(console.says("You win") && console.says("Lowest scores"));
    console.script("600 back up a");
    assert_eq!(console.tables("golf"), ["fewest: standard: A 1; AL 2; BO 4"]);
    assert_eq!(console.lines()[0], "Golf best 1");
    console.script("view");
    assert_eq!(console.lines(), ["Standard", "Lowest scores", "A 1", "AL 2", "BO 4"]);
}

#[test]
fn a_move_does_not_sound_like_a_point() {
    fn beeps<S: Sketch>() -> bool {
        let mut console = menu::<S>(&[]);
        console.script("a 200 up");
        console.scene().tone().is_some()
    }
    assert!(beeps::<Golf<false>>() && !beeps::<Golf<true>>());
}

#[test]
fn a_game_that_changes_its_ranking_keeps_both_tables_apart() {
    let mut console = menu::<Golf<true>>(&[("standard", "AL 9; 1")]);
    assert_eq!(console.lines()[0], "Golf");
    console.script("a 150 up up right 5");
    assert_eq!(console.tables("golf"), ["fewest: standard: 2", "standard: AL 9; 1"]);
    let both = [("standard", "AL 9; 1"), ("fewest: standard", "2; 3")];
    assert_eq!(menu::<Golf<false>>(&both).lines()[0], "Golf best 9");

    let console = menu::<Golf<true>>(&both);
    let listed = |games| -> Vec<_> {
        console.saved().ranked_scores(&games).into_iter().map(|it| it.words).collect()
    };
    let words = ["1st 2 (fewest wins)", "2nd 3 (fewest wins)", "1st AL 9", "2nd 1"];
    assert_eq!(listed(games::<Golf<true>>()), words.map(|it| ["Golf ", it].concat()));
    assert!(listed(Catalogue::empty()).contains(&"golf 1st 2 (fewest wins)".into()));
}

/// Golf in turns. With `CHANCE`, it draws a random number at its start.
#[derive(Default)]
struct Puzzle<const CHANCE: bool>(Golf<true>);

impl<const CHANCE: bool> Sketch for Puzzle<CHANCE> {
    const FEWEST_WINS: bool = true;
    const TURNS: bool = true;

    fn start(&mut self, play: &mut Play) {
        if CHANCE {
            play.random(0..2);
        }
    }

    fn update(&mut self, play: &mut Play) {
        self.0.update(play);
    }

    fn draw(&self, _: &mut Canvas) {}
}

/// Presses each key of a script, with time for its move or its ending.
fn puzzled<S: Sketch>(script: &str) -> Console {
    let mut console = menu::<S>(&[]);
    script.split(' ').for_each(|word| _ = console.script(&[word, "200"].join(" ")));
    console
}

#[test]
fn undo_is_ordinary_play_unless_the_game_uses_chance() {
    let console = puzzled::<Puzzle<false>>("a up up undo right");
    assert!(console.tables("golf") == ["fewest: standard: 1"] && console.has_record());
    let console = puzzled::<Puzzle<true>>("a up up undo right");
    assert!(console.tables("golf").is_empty() && console.says("No record after an undo"));
}

#[test]
fn a_game_that_is_won_again_after_an_undo_keeps_only_its_best_win() {
    for (again, best, is_record) in [("undo undo right", 1, true), ("undo up right", 2, false)] {
        let console = puzzled::<Puzzle<false>>(&["a up up right", again].join(" "));
        assert_eq!(console.tables("golf"), [alloc::format!("fewest: standard: {best}")]);
        assert_eq!(console.has_record(), is_record);
    }
}

#[test]
fn a_resumed_game_counts_all_its_moves() {
    let saved = puzzled::<Puzzle<false>>("a up up up undo").saved().clone();
    let mut console = Console::new(Config { saved, ..Config::new(games::<Puzzle<false>>(), 2) });
    console.script("a 5 a 60 up 60 right 60");
    assert_eq!(console.tables("golf"), ["fewest: standard: 3"]);
}

#[test]
fn it_is_refused_for_two_players() {
    let error = Catalogue::empty().add::<Golf<true, 2>>("golf").unwrap_err();
    assert!(error.to_string().contains("FEWEST_WINS needs PLAYERS = 1"), "{error}");
}
