//! Drop: drop pairs of blocks into a well. Three or more touching blocks of the same rank merge
//! into one block of the next rank. The settings and the help call a rank a "level".
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` holds the well, where blocks fall and merge.
//! - `play.rs` connects the rules to the console, and `view.rs` draws the blocks.
//! - `computer.rs` plays the game by itself.

mod computer;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::PanelSpec;
use settings::{COLOURS, COLS, MODE, ROWS, TOP, preset};

use crate::engine::entry::{Entry, PLAYER, PlayerSettings};
use crate::engine::settings::Settings;
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};

/// The tutorial's picture of three blocks that merge into one of the next rank.
#[rustfmt::skip]
const MERGE: Icon = Icon::new([
    "--.--.--",
    "--.--.--",
    "........",
    "..,,,,..",
    "...,,...",
    "........",
    "...##...",
    "...##...",
]).tinted("-", colours::GREEN).tinted("#", colours::BLUE);

/// In the tutorial, the dim block of the pair completes a group, and the merged block completes
/// another.
const TUTORIAL: Tutorial = Tutorial {
    seed: 60,
    opening: "0,2 0,4 0,1 0,5 0,3 left*3",
    parts: &[
        Highlight::you(&[Look::Player(Level::Medium), Look::Player(Level::Dim)]),
        Highlight { icon: MERGE, looks: &[Look::DIM, Look::Player(Level::Dim)] },
    ],
    // The pair is swapped and swapped back. It then waits, to show that it blinks together with the
    // blocks that it will join.
    moves: "right*3 up up up+up*2 a",
    legend,
    ..Tutorial::WATCH
};

fn legend(settings: &Settings, panel: PanelSpec) -> Vec<&'static str> {
    if panel.is_colour() {
        return vec!["Each level has a colour: red, green, blue, yellow and so on."];
    }
    if panel.is_on_off() {
        return vec!["Level 1 is steady, and the next three blink ever faster."];
    }
    let mut legend =
        vec!["Levels 1 to 4 are ever brighter. A half blinks with the blocks that it would join."];
    if settings.number(&TOP) > view::RANK_LEVELS.len() {
        legend.push("That ends at level 5: levels 5 to 8 blink once a second, and 9 to 12 twice.");
    }
    legend
}

pub(super) const ENTRY: Entry = Entry {
    name: "drop",
    title: "Drop",
    help: "Drop pairs of blocks; up swaps the halves. Three or more of one level that touch \
           become one of the next, and score. A group of the top level vanishes. A block left above \
           the well ends the game.",
    icon: Icon::new([
        "...#.... ...#.... ...#.... ...#.... ........ ........ ........",
        "...#.... ...#.... ...#.... ..###... ........ ........ ........",
        "..###... ..###... ..###... ..###... ...#.... ........ ........",
        ".#####.. .#####.. .#####.. ........ ..###... ........ +.....+.",
        ".#+###.. .#+###.. .#+###.. ........ ..###... ...#.... .+...+..",
        ".##+##.. .##+##.. .##+##.. ........ ........ ..###... ........",
        "..###... ..###... ..###... ........ ........ .-###-.. --###--.",
        "........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("#-", colours::BLUE)
    .tinted("+", colours::CYAN),
    tutorial: TUTORIAL,
    players: PlayerSettings::One(&PLAYER),
    preset,
    settings: &[&ROWS, &COLS, &COLOURS, &MODE, &PLAYER, &TOP],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
