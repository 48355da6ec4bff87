//! How defaults, the panel's preset, saved values and this run's choices override each other.

use alloc::string::ToString;

use rand::RngExt;

use super::*;
use crate::platform::{CATALOGUE, PanelSpec, Saved, Settings, Size};
use crate::testing::rng;

fn every_panel() -> impl Iterator<Item = PanelSpec> {
    let in_colour = |panel| alloc::format!("{panel}-rgb").parse().unwrap();
    PanelSpec::every_size().flat_map(move |panel| [panel, in_colour(panel)])
}

fn values(settings: &Settings) -> Vec<String> {
    settings.iter().map(|(_, value)| value.to_string()).collect()
}

fn on(panel: &str, saved: &Saved) -> Console {
    let mut console = Console::new(Config { saved: saved.clone(), ..Config::built_in(1) });
    console.set_panel(panel.parse().unwrap());
    console
}

fn saved(game: &str, values: &[(&str, &str)]) -> Saved {
    let values = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Saved { settings: [(game.into(), values)].into(), ..Saved::default() }
}

/// The value that a setting has, its default, and those that some random presses reach.
fn some_values(settings: &Settings, index: usize, seed: u64) -> Vec<String> {
    let (setting, value) = settings.iter().nth(index).unwrap();
    let (mut walk, mut rng) = (settings.clone(), rng(seed));
    let mut press = |_| {
        walk.set(setting.name, &walk.nudged(setting, rng.random())).unwrap();
        values(&walk).swap_remove(index)
    };
    [value.to_string(), setting.default.to_string()]
        .into_iter()
        .chain((0..3).map(&mut press))
        .collect()
}

#[test]
fn setting_any_one_value_leaves_all_others_as_they_were_in_every_game_and_on_every_panel() {
    for (seed, panel) in (0..).zip(every_panel()) {
        for entry in CATALOGUE {
            let offered = entry.offered(panel);
            for (index, setting) in entry.settings.iter().enumerate() {
                for value in some_values(&offered, index, seed) {
                    let mut expected = values(&offered);
                    expected[index].clone_from(&value);
                    let case = (entry.name, setting.name, &value, panel);

                    let mut chosen = offered.clone();
                    chosen.set(setting.name, &value).unwrap();
                    assert_eq!(values(&chosen), expected, "{case:?}");

                    // A console restores its saves first, and learns of its panel afterwards.
                    let mut restored = entry.offered(PanelSpec::BARE);
                    restored.set_saved(setting.name, &value).unwrap();
                    restored.use_preset(&(entry.preset)(panel));
                    assert_eq!(values(&restored), expected, "{case:?}");
                }
            }
        }
    }
}

#[test]
fn a_change_on_screen_saves_that_value_alone_and_the_others_follow_the_panel() {
    for entry in CATALOGUE {
        for (row, setting) in entry.settings.iter().enumerate() {
            let mut console = restarted(&Console::new(Config::built_in(1)), entry.name);
            console.script(&["b ", &"down ".repeat(row), "right"].concat());
            let value = values(console.settings_mut(entry)).swap_remove(row);
            // An arrow cannot change a name, or a number that is at its end.
            let is_changed = value != values(&entry.offered(PanelSpec::BARE))[row];
            let expected = is_changed.then(|| saved(entry.name, &[(setting.name, &value)]));
            assert_eq!(console.saved(), &expected.unwrap_or_default());

            for panel in PanelSpec::USUAL.iter().filter(|_| is_changed) {
                let mut expected = values(&entry.offered(panel.parse().unwrap()));
                expected[row].clone_from(&value);
                assert_eq!(values(on(panel, console.saved()).settings_mut(entry)), expected);
            }
        }
    }
}

/// The values of the game that starts, and what the console says about them.
fn started(mut console: Console, game: &str, changes: &[(&str, &str)]) -> (String, String) {
    let entry = Entry::find(game).unwrap();
    changes.iter().for_each(|(name, value)| console.settings_mut(entry).set(name, value).unwrap());
    let before = console.saved().clone();
    console.play(entry).unwrap();
    assert_eq!(console.saved(), &before);
    (values(console.game_in_play().unwrap().1).join(" "), console.page().notices.concat())
}

#[test]
fn lower_layers_give_way_only_as_far_as_the_game_needs_and_say_so() {
    let (rows, cols) = (("rows", "4"), ("cols", "4"));
    for (stored, chosen, played, notice) in [
        (&[][..], &[("starve", "2")][..], "8 8 12 2 6 8 2 on", ""),
        (&[("fish", "20")], &[("fish", "30")], "8 8 30 2 6 8 2 on", ""),
        (
            &[],
            &[("fish", "500")],
            "30 30 500 2 6 8 2 on",
            "the preset's rows=8 cols=8, so it has rows=30 cols=30",
        ),
        (
            &[("fish", "500")],
            &[],
            "30 30 500 2 6 8 2 on",
            "the preset's rows=8 cols=8, so it has rows=30 cols=30",
        ),
        (
            &[("fish", "1000"), ("starve", "9")],
            &[],
            "8 8 12 2 6 8 9 on",
            "the saved fish=1000, so it has fish=12",
        ),
        (
            &[("fish", "50")],
            &[rows, cols],
            "4 4 12 2 6 8 2 on",
            "the saved fish=50, so it has fish=12",
        ),
    ] {
        let (values, said) = started(on("8x8", &saved("wator", stored)), "wator", chosen);
        assert_eq!(
            (&*values, said.trim_start_matches("The game cannot start with ")),
            (played, notice)
        );
    }
}

#[test]
fn what_was_chosen_in_this_run_never_gives_way() {
    let (mut console, wator) = (Console::new(Config::built_in(1)), Entry::find("wator").unwrap());
    console.change_setting(wator, "fish", "1000").unwrap();
    let error = console.play(wator).unwrap_err().to_string();
    assert!(error.contains("64 cells, too few for fish=1000 and sharks=2"), "{error}");
}

#[test]
fn restart_and_play_again_take_the_new_panels_board_and_keep_the_users_values() {
    let snake = Entry::find("snake").unwrap();
    for is_over in [false, true] {
        let mut console = on("16x16", &saved("snake", &[("edges", "walls")]));
        console.settings_mut(snake).set("cols", "12").unwrap();
        console.play(snake).unwrap();
        console.script("5");
        console.set_panel(PanelSpec::BARE);
        assert_eq!(console.board().unwrap().size(), Size { rows: 16, cols: 12 });
        if is_over {
            console.play_to_the_end();
            console.script("200 a");
        } else {
            console.script("pause");
            console.choose("Restart");
        }
        assert_eq!(values(console.game_in_play().unwrap().1).join(" "), "walls 3 5 human 8 12");
    }
}

#[test]
fn a_saved_value_that_gave_way_is_replaced_by_the_new_panels_at_a_restart() {
    let mut console = on("8x8", &saved("wator", &[("fish", "1000")]));
    console.play(Entry::find("wator").unwrap()).unwrap();
    console.set_panel("16x16".parse().unwrap());
    console.script("pause a");
    console.choose("Restart");
    assert_eq!(values(console.game_in_play().unwrap().1).join(" "), "16 16 48 8 3 12 11 on");
}

#[test]
fn a_stored_game_goes_on_with_its_board_and_restarts_with_the_panels() {
    let (mut console, pente) = (on("16x16", &Saved::default()), Entry::find("pente").unwrap());
    console.settings_mut(pente).set("target", "9").unwrap();
    console.play(pente).unwrap();
    console.script("a 200");
    let mut next = restarted(&console, "pente");
    next.script("a a 5");
    assert_eq!(next.symbols().len(), 15);
    next.script("pause");
    next.choose("Restart");
    assert_eq!(values(next.game_in_play().unwrap().1).join(" "), "human medium 8 9 A B");
}
