//! Drop: drop pairs of blocks into a well. Three or more touching blocks of the same rank merge
//! into one block of the next rank. The settings and the help call a rank a "level".
//!
//! - `rules.rs` holds the well, where blocks fall and merge.
//! - `play.rs` connects the rules to the console's buttons and cells.
//! - `computer.rs` plays the game by itself.

mod computer;
mod play;
mod rules;
#[cfg(test)]
mod tests;

use alloc::vec;
use alloc::vec::Vec;

use crate::engine::entry::{Entry, PLAYER, PlayerSettings};
use crate::engine::settings::{Preset, Setting, Settings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};
use dot64_core::PanelSpec;

const ROWS: Setting = Setting::number("rows", 6..=12, 7, "The depth of the well").labelled("Depth");
const COLS: Setting = Setting::number("cols", 6..=12, 8, "The width of the well").labelled("Width");
const COLOURS: Setting =
    Setting::number("colours", 1..=12, 3, "The levels that are drawn from the start")
        .labelled("Levels at the start");
const TOP: Setting =
    Setting::number("top", 4..=12, 12, "The last level, whose groups vanish").labelled("Top level");
const MODE: Setting =
    Setting::choice("mode", &["calm", "timed"], "calm", "Whether the pair drops by itself");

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
    if settings.number(&TOP) > play::RANK_LEVELS.len() {
        legend.push("That ends at level 5: levels 5 to 8 blink once a second, and 9 to 12 twice.");
    }
    legend
}

fn preset(panel: PanelSpec) -> Preset {
    // A single-colour panel has four brightness levels, so it gets four ranks.
    let levels =
        if panel.is_colour() { Preset::NONE } else { Preset::NONE.with(&COLOURS, 3).with(&TOP, 4) };
    // This is the deepest well that fits below the score on 16 rows.
    if panel.height() == 16 && panel.width() == 16 {
        levels.with(&ROWS, 8).with(&COLS, 10)
    } else {
        levels
    }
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
    start: play::start,
};
