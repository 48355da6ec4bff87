//! Tests every game on panels whose LEDs can only be on or off.

use alloc::format;
use alloc::string::String;

use crate::platform::{CATALOGUE, Entry, PanelSpec, Pos, Run};
use crate::render::look::Look;
use crate::testing::{assert_told_apart, offered_on, on_off_panels};

/// The symbol that these tests give to a cursor, or to a piece that waits for a key.
const CURSOR: &str = "@";

/// A game's name, its settings, a script, a number of further steps, and the groups of symbols that
/// must differ in rhythm. Symbols share a group if the player tells them apart by shape or motion,
/// or if they are hints that these panels leave out.
type Case = (&'static str, &'static str, &'static str, u64, &'static [&'static str]);

/// ComboColor is missing because its LEDs do not correspond to its cells. Its own tests cover these
/// panels.
const CASES: [Case; 15] = [
    ("snake", "player=auto", "", 60, &["Ho", "*", "."]),
    ("connect4", "b=human", "0,3 0,4 0,3 0,2", 0, &["A", "B", CURSOR, "."]),
    ("pente", "b=human", "3,3 1,6 6,1 6,6 up+up", 0, &["A", "B", CURSOR, ".x"]),
    ("drop", "player=auto colours=4", "", 40, &["1", "2", "3", "4", "."]),
    ("maze", "", "left b a", 3, &["P", "C", "E", "#", "."]),
    ("lines", "", "b b up up left", 0, &["1", "2", "3", CURSOR, "."]),
    ("pacman", "player=auto", "", 40, &["P", "G", ".", "#", " "]),
    ("robots", "terrain=pillars", "", 40, &["1", "2", "#"]),
    ("oscar", "world=campfire", "", 200, &["ab", "c", "de."]),
    ("balls", "", "", 20, &["o", "."]),
    ("schelling", "", "", 0, &["A", "B."]),
    ("wator", "", "", 20, &["f", "S", "."]),
    ("blocks", "player=auto speed=9", "", 200, &["#-", "."]),
    ("bricks", "player=auto level=3", "", 100, &["#+-", ",."]),
    ("cycles", "a=easy speed=9", "", 60, &["#+-", "."]),
];

/// Returns the symbol that an LED shows, or `None` if it flashes or the camera has drawn over it.
fn symbol(run: &mut Run, led: Pos) -> Option<char> {
    let (at, shown) = (run.cell_at(led)?, run.lights()[led]);
    let cell = run.game().cell(at);
    match shown.look {
        _ if cell.is_flashing() || shown != run.game().light(at, run.view()) => None,
        // Connect-4's falling disc is lit whichever side it belongs to.
        Look::FULL if cell.look != Look::FULL => None,
        Look::InHand(..) | Look::Cursor(..) | Look::Hovering(..) => CURSOR.chars().next(),
        _ => Some(cell.symbol),
    }
}

#[test]
fn what_a_player_must_tell_apart_differs_in_rhythm_in_every_game() {
    let names = CATALOGUE.iter().map(|entry| entry.name).filter(|&name| name != "combocolor");
    assert!(CASES.iter().map(|case| case.0).eq(names), "a game has no case");
    for (name, changes, script, steps, kinds) in CASES {
        for panel in on_off_panels() {
            // A failure names only the symbols, so this says which game they are from.
            std::println!("{name} on {panel}");
            let mut run = offered_on(Entry::find(name).unwrap(), panel, changes, 8);
            if run.view().is_overview {
                run.camera().toggle();
            }
            assert_told_apart(run, script, steps, kinds, |run, led| {
                let symbol = symbol(run, led)?;
                kinds.iter().position(|symbols| symbols.contains(symbol))
            });
        }
    }
}

#[test]
fn presets_and_so_records_are_those_of_a_red_panel_of_the_same_size() {
    for entry in CATALOGUE {
        for red in PanelSpec::every_size() {
            let values = |panel| {
                let settings = entry.offered(panel);
                settings.iter().map(|(_, value)| format!("{value} ")).collect::<String>()
            };
            assert_eq!(values(red.on_off()), values(red), "{} on {red}", entry.name);
        }
    }
}
