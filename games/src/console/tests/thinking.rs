//! What the console shows while a computer thinks.

use super::playing;
use crate::platform::{Config, Console, Entry, Limits};
use crate::testing::{settings, sketch};

fn says_thinking(console: &Console) -> bool {
    console.lines().iter().any(|line| line.contains("Thinking"))
}

/// The person has placed a stone in the top row, and the computer needs over two seconds to answer.
fn pente_on_a_slow_machine() -> Console {
    let (limits, pente) = (Limits::microcontroller(10_000), Entry::find("pente").unwrap());
    let mut console = Console::new(Config { limits, ..Config::built_in(1) });
    *console.settings_mut(pente) = settings(pente, "b=hard").within(limits);
    console.play(pente).unwrap();
    console.script("up up up up a 38");
    console
}

#[test]
fn after_a_second_a_dot_runs_round_the_edge_behind_the_pieces_and_the_page_says_why() {
    let mut console = pente_on_a_slow_machine();
    let is_only_the_stone = |frame| sketch(frame).concat().replace('.', "").len() == 1;
    assert!(console.script("55").iter().all(is_only_the_stone));
    assert!(!says_thinking(&console));

    let shown = console.script("40");
    assert_eq!(console.lines()[..2], ["You 0", "Thinking... 0"]);
    let top_row = |tick: usize| sketch(&shown[tick])[0].clone();
    assert_eq!([12, 20, 24].map(top_row), [",,+.#...", "..,,#...", "...,#+.."]);

    console.script("120");
    assert_eq!((console.steps(), says_thinking(&console)), (2, false));
}

#[test]
fn quick_computers_and_slow_people_are_never_said_to_think() {
    for game in ["connect4", "pente", "combocolor", "drop", "lines"] {
        let mut console = playing(game, "", 1);
        console.script("a");
        for _ in 0..400 {
            console.tick();
            assert!(!says_thinking(&console), "{game}");
        }
    }
}
