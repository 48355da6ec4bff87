use super::*;
use crate::platform::{CATALOGUE, PanelSpec};
use crate::testing::{every_panel, hues, rows};

fn panel(name: &str) -> PanelSpec {
    name.parse().unwrap()
}

fn on(name: &str) -> Console {
    let mut console = Console::new(Config::built_in(1));
    console.set_panel(panel(name));
    console
}

#[test]
fn a_wide_panel_shows_a_choice_and_its_name_at_once() {
    let mut console = on("32x8-rgb");
    console.offer_power_off();
    console.script("up a right");
    assert_eq!(
        hues(console.canvas()),
        [
            ".............G...G..............",
            ".......G.....G...G..............",
            "......GG......G.G...GG...GGG....",
            "G....GG........G...G..G.G.......",
            "GG..GG.........G...GGGG..GG.....",
            ".GGGG..........G...G.......G....",
            "..GG...........G....GGG.GGG.....",
            "...wW...........................",
        ]
    );
}

#[test]
fn a_wide_panel_shows_who_won_beside_the_score() {
    let mut console = playing("connect4", "b=human", 1);
    console.set_panel(panel("32x8"));
    console.script(FOUR_ACROSS);
    console.play_to_the_end();
    console.script("130");
    assert_eq!(
        rows(console.canvas()),
        [
            "................................",
            "#.#.#..........#.......###......",
            ".###..........##.......#.#......",
            "..#............#...##..#.#......",
            "..#............#.......#.#......",
            ".#.#..........###......###......",
            ".#.#............................",
            ".#.#.---........................",
        ]
    );
}

#[test]
fn a_game_goes_on_across_panels() {
    let mut console = on("16x16");
    console.script("a 200");
    let (size, steps) = (console.board().unwrap().size(), console.steps());
    console.set_panel(panel("8x8-rgb"));
    console.script("20");
    assert!(console.steps() > steps && console.board().unwrap().size() == size);
}

#[test]
fn only_a_simulator_remembers_its_panel() {
    let on = |panel, saved| Console::new(Config { panel, saved, ..Config::built_in(1) });
    let simulator =
        on(PanelSource::Simulated(Some(panel("32x8"))), crate::platform::Saved::default());
    let sources = [PanelSource::Simulated(None), PanelSource::Hardware(panel("8x8"))];
    for (source, expected) in sources.into_iter().zip(["32x8", "8x8"]) {
        let next = on(source, simulator.saved().clone());
        assert_eq!((next.canvas().panel(), next.page().notices.len()), (panel(expected), 0));
    }
}

#[test]
fn every_screen_lights_something_on_every_panel() {
    for panel in every_panel().into_iter().chain(["8x64", "64x16-rgb", "24x8"].map(panel)) {
        let mut console = Console::new(Config::built_in(1));
        console.set_panel(panel);
        for keys in ["1", "b", "back view", "back help", "back a", "pause", "back back down a"] {
            console.script(keys);
            console.script("3");
            assert!(console.canvas().levels().any(|level| level > 0), "{keys} on {panel}");
        }
    }
}

#[test]
fn a_tick_of_play_allocates_nothing_on_the_largest_panel() {
    for entry in CATALOGUE {
        let mut console = on("32x32-rgb");
        *console.settings_mut(entry) = entry.automated(console.canvas().panel());
        console.play(entry).unwrap();
        let counted = allocation_counter::measure(|| {
            for _ in 0..150 {
                if console.board().unwrap().ending().is_none() {
                    console.tick();
                }
            }
        });
        assert_eq!(counted.count_total, 0, "{}", entry.name);
    }
}
