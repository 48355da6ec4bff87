use rand::RngExt;

use super::*;
use crate::PanelSpec;
use crate::engine::Rng;
use crate::engine::entry::PlayerSettings;
use crate::platform::{CATALOGUE, Pos, Saved};
use crate::testing::rng;

/// An input that is usually one a player would make, so that games progress, and now and then
/// anything at all.
fn random_input(keys: &mut Rng, wildness: u32) -> Input {
    let any_button = BUTTONS[keys.random_range(0..BUTTONS.len())];
    if !keys.random_ratio(wildness, 1000) {
        return match keys.random_range(0..10) {
            0..7 => Input::Press(BUTTONS[keys.random_range(0..5)]),
            7 => [Input::Repeat, Input::Release][keys.random_range(0..2)](any_button),
            _ => Input::Click(Pos::new(keys.random_range(0..12), keys.random_range(0..12))),
        };
    }
    match keys.random_range(0..10) {
        0..6 => Input::Press(any_button),
        6 => Input::Click(Pos::new(keys.random_range(0..22), keys.random_range(0..32))),
        7 => Input::Pick(keys.random_range(0..16)),
        8 => Input::Char(char::from(keys.random_range(b' '..=b'9'))),
        _ => Input::Char(keys.random()),
    }
}

/// How far random play has got in one game.
#[derive(Clone, Copy, Debug, Default)]
struct Depth {
    steps: u64,
    has_ended: bool,
}

#[test]
fn a_million_random_inputs_go_deep_and_never_panic() {
    const ROUNDS: u64 = 200;
    let (mut keys, mut saved) = (rng(6), Saved::default());
    let mut depths = [Depth::default(); CATALOGUE.len()];
    let (mut games, mut ticks_of_play, mut demo_steps) = (0, 0, 0);
    for round in 0..ROUNDS {
        // Each round is a new run. Its settings start afresh, or the time would go to huge worlds.
        saved.settings.clear();
        let mut console = Console::new(Config { saved, ..Config::built_in(round) });
        console.script(&"down ".repeat(round as usize % CATALOGUE.len()));
        console.script("a");
        let (wildness, mut last_steps) = ([2, 2, 2, 20, 500][round as usize % 5], None);
        for count in 0..1_000_000 / ROUNDS {
            let input = random_input(&mut keys, wildness);
            if keys.random_ratio(1, 10) {
                console.handle(crate::platform::Event::Input {
                    input,
                    side: Some(keys.random_range(0..3)),
                })
            } else {
                console.handle(input)
            }
            // An ending ignores keys until there is a pause in them.
            for _ in 0..if keys.random_ratio(1, 200) { 90 } else { keys.random_range(0..2) } {
                console.tick();
                let board = console.board();
                if let Some(board) = &board {
                    let depth = &mut depths[console.menu.line()];
                    depth.steps = depth.steps.max(board.steps());
                    depth.has_ended |= board.ending().is_some();
                    games += u64::from(last_steps.is_none_or(|last| last > board.steps()));
                    ticks_of_play += u64::from(board.ending().is_none());
                }
                last_steps = board.map(|board| board.steps());
            }
            if count % 200 == 0 {
                console.page();
            }
        }
        if round % 25 == 0 {
            console.leave();
            console.script("2400");
            demo_steps += console.board().map_or(0, |board| board.steps());
            console.handle(random_input(&mut keys, 1000));
        }
        saved = console.saved().clone();
    }
    assert!(ticks_of_play / games > 200, "{ticks_of_play} ticks in {games} games");
    assert!(demo_steps > 0 && !saved.records.is_empty());
    for (entry, depth) in CATALOGUE.iter().zip(depths) {
        let is_played = !matches!(entry.players, PlayerSettings::None);
        assert!(depth.steps >= 10 && (depth.has_ended || !is_played), "{}: {depth:?}", entry.name);
    }
}

#[test]
fn a_tick_of_play_allocates_nothing() {
    for entry in CATALOGUE {
        let mut console = Console::new(Config::built_in(1));
        *console.settings_mut(entry) = entry.automated(PanelSpec::BARE);
        console.play(entry).unwrap();
        let counted = allocation_counter::measure(|| {
            for _ in 0..600 {
                if console.board().unwrap().ending().is_none() {
                    console.tick();
                }
            }
        });
        assert_eq!(counted.count_total, 0, "{}", entry.name);
    }
}

#[test]
fn the_same_seed_and_inputs_give_the_same_pictures() {
    let shown = |seed| {
        Console::new(Config::built_in(seed))
            .script("a 200 up 50 left 300 back down a 5 a 200 a 200")
    };
    assert!(shown(7) == shown(7) && shown(7) != shown(8));
}
