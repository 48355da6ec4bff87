//! Wa-Tor: a predator-prey simulation of sharks and fish, in a sea whose edges wrap around.
//!
//! `rules` has the model, `half_step` splits a small sea's step into two pictures, and `play` connects
//! them to the console.

mod half_step;
mod play;
mod rules;
#[cfg(test)]
mod tests;

use core::ops::RangeInclusive;

use crate::builtin::kit::world;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::{Preset, Setting};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};
use dot64_core::PanelSpec;

const STEPS: RangeInclusive<usize> = 1..=1000;

const ROWS: Setting = world::rows(30);
const COLS: Setting = world::cols(30);
const FISH: Setting = Setting::number("fish", world::COUNTS, 100, "Fish at the start");
const SHARKS: Setting = Setting::number("sharks", world::COUNTS, 80, "Sharks at the start");
const FISH_BREED: Setting = Setting::number("fish-breed", STEPS, 2, "Steps until a fish breeds")
    .labelled("Fish breed after");
const SHARK_BREED: Setting =
    Setting::number("shark-breed", STEPS, 10, "Steps until a shark breeds")
        .labelled("Sharks breed after");
const STARVE: Setting =
    Setting::number("starve", STEPS, 3, "Steps without a fish that kill a shark")
        .labelled("Sharks starve after");
const RESTOCK: Setting =
    Setting::choice("restock", &["off", "on"], "off", "Whether a kind that dies out comes back");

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
    start: play::start,
};

/// The sea fills the panel. On 8x8 it is slow and sparse, and survives only by restocking. In a
/// larger sea the fish breed faster and the sharks live longer, so restocking is seldom needed.
fn preset(panel: PanelSpec) -> Preset {
    let cells = panel.size().area();
    let (fish_breed, shark_breed, starve) = if panel.is_small() { (6, 8, 2) } else { (3, 12, 11) };
    Preset::NONE
        .with(&ROWS, panel.height())
        .with(&COLS, panel.width())
        .with(&FISH, cells * 3 / 16)
        .with(&SHARKS, cells / 32)
        .with(&FISH_BREED, fish_breed)
        .with(&SHARK_BREED, shark_breed)
        .with(&STARVE, starve)
        .with(&RESTOCK, "on")
}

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
