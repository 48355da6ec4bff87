//! Wa-Tor: a predator-prey simulation of sharks and fish, in a sea whose edges wrap around.
//!
//! `rules` has the model, `half_step` splits a small sea's step into two pictures, and `play` connects
//! them to the console.

mod half_step;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;

use settings::{COLS, FISH, FISH_BREED, RESTOCK, ROWS, SHARK_BREED, SHARKS, STARVE, preset};

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};

pub(super) const ENTRY: Entry = Entry {
    name: "wator",
    title: "Wa-Tor",
    help: "Fish breed, and sharks eat them or starve, in a sea without edges. Sharks are bright \
           and fish dim; in a small sea, a fish lights up just before it is eaten. A lights one \
           kind alone. B shows a graph, with bars for the fish and a line for the sharks.",
    icon: Icon::new([
        "........ ........ ........ .......-",
        "...##... #..##... ...##..- #..##...",
        "#.####.. #.####.- #.####.. #.####..",
        "#####.#. .####.#. #####.#. .####.#.",
        "######## .####### ######## .#######",
        "#.####.. #.####.. #.####.. #.####..",
        "...##... #..##... ...##... #..##...",
        "........ ........ ........ ........",
    ])
    .tinted("#", colours::CYAN)
    .tinted("-", colours::BLUE),
    tutorial: Tutorial {
        // Nothing breeds or starves during the tutorial, so that it shows only the hunt.
        settings: &[(&FISH, "9"), (&FISH_BREED, "99"), (&SHARK_BREED, "99"), (&STARVE, "99")],
        parts: &[
            Highlight { icon: FISH_ICON, looks: &[Look::DIM] },
            Highlight { icon: SHARK_ICON, looks: &[Look::Threat(Level::Full)] },
        ],
        steps: 8,
        ..Tutorial::WATCH
    },
    players: PlayerSettings::None,
    preset,
    settings: &[&ROWS, &COLS, &FISH, &SHARKS, &FISH_BREED, &SHARK_BREED, &STARVE, &RESTOCK],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};

#[rustfmt::skip]
const FISH_ICON: Icon = Icon::new([
    "........",
    "...++...",
    "+.++++..",
    "+++++.+.",
    "++++++++",
    "+.++++..",
    "...++...",
    "........",
]).tinted("+", colours::CYAN);

/// A fin above the waves.
#[rustfmt::skip]
const SHARK_ICON: Icon = Icon::new([
    "....##..",
    "...###..",
    "..####..",
    ".#####..",
    ".######.",
    "########",
    "-,--,--,",
    ",-,,-,,-",
]).tinted("#", colours::RED).tinted("-,", colours::BLUE);
