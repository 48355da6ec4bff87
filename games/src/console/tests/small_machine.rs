//! The console within a microcontroller's limits.

use alloc::format;

use super::*;
use crate::platform::{CATALOGUE, Limits, PanelSpec, Run, Saved, Slot};

const SMALL: Limits = Limits::microcontroller(3_000);

fn small(game: &str, changes: &str) -> Console {
    let (mut console, entry) =
        (Console::new(Config { limits: SMALL, ..Config::built_in(2) }), Entry::find(game).unwrap());
    *console.settings_mut(entry) = testing::settings(entry, changes).within(SMALL);
    console.play(entry).unwrap();
    console
}

#[test]
fn what_cannot_fit_is_not_offered_and_is_not_taken_from_the_saves() {
    let refusal = |game, name, value| {
        let mut settings = Entry::find(game).unwrap().settings().within(SMALL);
        format!("{}", settings.set(name, value).unwrap_err())
    };
    assert_eq!(refusal("wator", "rows", "49"), "rows cannot be '49'; it takes 4-48");
    assert_eq!(refusal("maze", "size", "33"), "size cannot be '33'; it takes 4-32");
    assert!(refusal("connect4", "b", "perfect").ends_with("easy|medium|hard"));

    let mut saved = Saved::default();
    saved.insert(Slot::Setting("connect4", "b"), "perfect");
    let mut console = Console::new(Config { limits: SMALL, saved, ..Config::built_in(1) });
    console.script("down a a");
    assert_eq!(console.lines()[2..], ["Random", "Easy", "Medium", "Hard"]);
    assert_eq!(console.selected(), "Medium");
}

#[test]
fn every_default_and_every_preset_is_offered() {
    let panels = ["8x8", "32x8", "16x16-rgb"].map(|name| name.parse::<PanelSpec>().unwrap());
    for entry in CATALOGUE {
        let offered = panels.map(|panel| entry.offered(panel));
        for settings in offered.into_iter().chain([entry.settings()]) {
            let kept = settings.clone().within(SMALL);
            assert!(
                kept.iter().map(|it| it.1).eq(settings.iter().map(|it| it.1)),
                "{}",
                entry.name
            );
        }
    }
}

#[test]
fn a_long_start_shows_an_hourglass_and_gives_the_same_maze() {
    let changes = "size=32 chase=astar chasers=4";
    let mut console = small("maze", changes);
    console.script("21");
    assert_eq!(console.picture()[..4], [".------.", ".-.##.-.", "..-##-..", "...--..."]);
    console.script("1000");
    let entry = Entry::find("maze").unwrap();
    let run = Run::new(entry, &testing::settings(entry, changes), 2).unwrap();
    assert_eq!(console.symbols(), run.board().symbols());
}

#[test]
fn the_hardest_players_think_and_show_a_move_within_five_seconds() {
    for game in ["connect4", "pente", "combocolor"] {
        let mut console = small(game, "a=hard b=hard");
        for steps in 1..=4 {
            assert!((0..300).any(|_| (console.tick(), console.steps() >= steps).1), "{game}");
        }
    }
}

#[test]
fn another_game_ends_a_real_time_one_but_not_a_turn_based_one() {
    let [snake, connect4] = ["snake", "connect4"].map(|name| Entry::find(name).unwrap());
    let mut console = small("connect4", "b=human");
    console.script("a 60 back");
    console.play(snake).unwrap();
    console.script("200 back");
    assert!(console.has_unfinished(snake) && console.has_unfinished(connect4));
    console.resume(connect4).unwrap();
    console.script("10");
    assert!(console.steps() == 1 && !console.has_unfinished(snake));
}

#[test]
fn a_game_goes_on_past_the_moves_that_are_kept() {
    // The chaser is stuck behind an obstacle, so waiting is safe.
    let mut console = small("maze", "size=16 breakout=0");
    console.script("100");
    console.script(&"step 20 ".repeat(1_030));
    console.script("undo 300");
    assert_eq!(console.steps(), 1_030);
    let mut next = restarted(&console, "maze");
    next.script("a a 600");
    assert_eq!(next.steps(), 1_024);
}
