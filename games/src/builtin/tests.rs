//! Tests that every built-in game must pass. They cover a new game as soon as it is in the
//! catalogue.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::CATALOGUE;
use crate::engine::settings::source::Source;
use crate::platform::{BoardView, Entry, PanelSpec, Run};
use crate::sketch::checks::{self, RandomPlayer};
use crate::testing::{assert_symbols_told_apart, every_panel, sketch};

#[test]
fn defaults_and_built_in_levels_are_valid() {
    for entry in CATALOGUE {
        for setting in entry.settings {
            let mut settings = entry.settings();
            settings.set(setting.name, &setting.default.to_string()).unwrap();
            for &(path, text) in setting.format.iter().flat_map(|format| format.built_in) {
                assert_eq!((setting.format.unwrap().check)(Source { path, text }), Ok(1));
                settings.set(setting.name, path).unwrap();
                Run::new(entry, &settings, 1).unwrap();
            }
        }
    }
}

#[test]
fn every_game_passes_the_checks_that_users_games_get() {
    // These games refuse a few combinations, such as more fish than the sea has cells.
    let may_conflict = |game| -> &[&str] {
        match game {
            "snake" => &["length", "player", "rows", "cols"],
            "drop" => &["colours", "top"],
            "maze" => &["size", "obstacles", "exits", "chasers", "wider"],
            "robots" => &["terrain", "robot-1", "robot-2", "positions"],
            "balls" => &["rows", "cols", "count"],
            "schelling" => &["rows", "cols", "count-a", "count-b"],
            "wator" => &["rows", "cols", "fish", "sharks"],
            _ => &[],
        }
    };
    let faults = CATALOGUE.iter().filter_map(|entry| {
        Some((entry.name, checks::all(entry, may_conflict(entry.name)).err()?))
    });
    assert_eq!(faults.collect::<Vec<_>>(), []);
}

#[test]
fn nothing_is_allocated_during_play() {
    for entry in CATALOGUE {
        for settings in [entry.settings(), entry.automated(PanelSpec::BARE)] {
            let (mut run, mut player) =
                (Run::new(entry, &settings, 4).unwrap(), RandomPlayer::new(4));
            let size = run.board().size();
            let counted = allocation_counter::measure(|| {
                player.play(&mut run, 1000);
                run.frame();
            });
            assert_eq!(run.board().size(), size, "{}", entry.name);
            assert_eq!(counted.count_total, 0, "{}", entry.name);
        }
    }
}

#[test]
fn a_game_does_not_depend_on_how_its_work_is_sliced() {
    for entry in CATALOGUE {
        let history = |seed, work| {
            let mut boards = Vec::new();
            let mut run =
                Run::new(entry, &entry.automated(PanelSpec::BARE), seed).unwrap().sliced(work);
            run.play(None, Some(12), &mut |run, moment| {
                let summary = |board: BoardView<'_>| (board.symbols(), board.stats());
                boards.extend(moment.is_step.then(|| summary(run.board())));
            });
            boards
        };
        assert_eq!(history(5, 37), history(5, u32::MAX), "{}", entry.name);
        assert!(history(5, u32::MAX).len() > 2, "{} does not play by itself", entry.name);
    }
}

#[test]
fn these_games_are_offered_whole_on_every_larger_panel() {
    let sides = || (8..=64).step_by(8);
    let panels = sides().flat_map(|width| sides().map(move |height| (width, height)));
    for panel in panels.filter_map(|(width, height)| PanelSpec::new(width, height, true)).skip(1) {
        for game in ["snake", "maze", "pacman", "robots", "lines", "drop"] {
            let entry = Entry::find(game).unwrap();
            let mut run = Run::new(entry, &entry.automated(panel), 1).unwrap().on_panel(panel);
            let status = run.game().status();
            assert!(!run.camera().has_overview(&status), "{game} on {panel}");
            let counted = allocation_counter::measure(|| {
                RandomPlayer::new(1).play(&mut run, 3);
                run.lights();
            });
            assert_eq!(counted.count_total, 0, "{game} on {panel}");
        }
    }
}

/// This test is here because the sketches' own tests use only the public API. A sketch's symbols
/// stand for its brightness levels, and each level is checked in every hue that the game draws it
/// in.
#[test]
fn the_levels_of_the_built_in_sketches_are_told_apart_in_all_their_hues() {
    let games = [
        ("blocks", "speed", "9", &["#", "-", ","][..], 420),
        ("bricks", "level", "3", &["#", "+", "-", ","], 40),
        ("cycles", "speed", "9", &["#", "+", "-"], 2),
    ];
    for (name, setting, value, kinds, steps) in games {
        let entry = Entry::find(name).unwrap();
        for panel in every_panel() {
            let mut settings = entry.automated(panel);
            settings.set(setting, value).unwrap();
            let run = Run::new(entry, &settings, 1).unwrap().on_panel(panel);
            // Only the 8x8 colour panel is played for long enough to deal each piece twice.
            let steps = if panel.is_small() && panel.is_colour() { steps } else { steps.min(50) };
            assert_symbols_told_apart(run, "", steps, kinds);
        }
    }
}

#[test]
fn a_lost_life_shows_the_same_large_heart_in_every_game_that_has_lives() {
    #[rustfmt::skip]
    let two_left = [
        ".++..++.", "++++++++", ".++++++.", "..++++..", "...++...", "........", "##.##.,,", "##.##.,,",
    ];
    for (name, script, ticks) in [
        ("pacman", "left*30", 54),
        ("blocks", &*".*9 a ".repeat(30), 60),
        ("bricks", "a left*300", 72),
    ] {
        let entry = Entry::find(name).unwrap();
        let (mut run, mut shown) = (Run::new(entry, &entry.settings(), 1).unwrap(), 0);
        run.play(Some(&script.parse().unwrap()), None, &mut |run, moment| {
            shown += if sketch(&run.frame()) == two_left { moment.ticks } else { 0 };
        });
        assert_eq!(shown, ticks, "{name}");
    }
}
