//! Schelling's model of segregation: residents of two kinds move until they have enough neighbours
//! of their own kind.
//!
//! `rules` has the model, `animation` animates a single move, and `play` connects them to the console.

mod animation;
mod play;
mod rules;
#[cfg(test)]
mod tests;

use crate::builtin::kit::world;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::{Preset, Setting};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};
use dot64_core::PanelSpec;

const ROWS: Setting = world::rows(40);
const COLS: Setting = world::cols(40);
const COUNT_A: Setting = Setting::number("count-a", world::COUNTS, 200, "How many are of kind A")
    .labelled("People of kind A");
const COUNT_B: Setting = Setting::number("count-b", world::COUNTS, 250, "How many are of kind B")
    .labelled("People of kind B");
const RATE_A: Setting =
    Setting::fraction("rate-a", 0.3, "The share of like neighbours that an A wants")
        .labelled("A wants alike");
const RATE_B: Setting =
    Setting::fraction("rate-b", 0.3, "The share of like neighbours that a B wants")
        .labelled("B wants alike");
const ONE_BY_ONE: &str = "one-by-one";
const MOVES: Setting = Setting::choice(
    "moves",
    &["together", ONE_BY_ONE],
    "together",
    "How moves are shown in a town of up to 8x8",
)
.cosmetic();

const UNHAPPY_A: Look = Look::Threat(Level::Full);
const UNHAPPY_B: Look = Look::Threat(Level::Dim);

pub(super) const ENTRY: Entry = Entry {
    name: "schelling",
    title: "Schelling",
    help: "Whoever has too few neighbours of their own kind moves away, until all are content. \
           Mild wishes are enough to split a town. AgentKind A is bright and kind B dim. A lights one \
           kind alone. B shows a graph, with a line for the unhappy and bars for like neighbours.",
    // The icon shows a mixed crowd sorting itself. Its halves then become two people who stand
    // apart.
    icon: Icon::new([
        "#-#-#-#- #-#-#-#- ##-#-#-- ###-#--- ####---- ###..--- .#....-. .#....-. .#....-. .#....-.",
        "-#-#-#-# -#-#-#-# #-#-#-#- ##-#-#-- ####---- ###..--- ........ ........ ........ ........",
        "#-#-#-#- #-#-#-#- ##-#-#-- ###-#--- ####---- ###..--- ###..--- ###..--- ###..--- ###..---",
        "-#-#-#-# -#-#-#-# #-#-#-#- ##-#-#-- ####---- ###..--- ###..--- ###..--- ###..--- ###..---",
        "#-#-#-#- #-#-#-#- ##-#-#-- ###-#--- ####---- ###..--- .#....-. .#....-. .#....-. .#....-.",
        "-#-#-#-# -#-#-#-# #-#-#-#- ##-#-#-- ####---- ###..--- #.#..-.- #.#..-.- #.#..-.- #.#..-.-",
        "#-#-#-#- #-#-#-#- ##-#-#-- ###-#--- ####---- ###..--- #.#..-.- #.#..-.- #.#..-.- #.#..-.-",
        "........ ........ ........ ........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("#", colours::ORANGE)
    .tinted("-", colours::BLUE),
    tutorial: Tutorial {
        // This seed gives a sparse town with three unhappy residents, each of whom moves next to
        // its own kind.
        settings: &[(&COUNT_A, "10"), (&COUNT_B, "10"), (&RATE_A, "0.5"), (&RATE_B, "0.5")],
        seed: 25695,
        parts: &[
            Highlight { icon: PEOPLE, looks: &[Look::FULL, Look::DIM, UNHAPPY_A, UNHAPPY_B] },
            Highlight { icon: UNHAPPY, looks: &[UNHAPPY_A, UNHAPPY_B] },
        ],
        steps: 1,
        ..Tutorial::WATCH
    },
    players: PlayerSettings::None,
    preset,
    settings: &[&ROWS, &COLS, &COUNT_A, &COUNT_B, &RATE_A, &RATE_B, &MOVES],
    start: play::start,
};

/// The town fills the panel. Its residents want three in five of their neighbours alike, which
/// leaves a clear border between the kinds.
fn preset(panel: PanelSpec) -> Preset {
    let count = if panel.is_small() { 20 } else { panel.size().area() * 2 / 5 };
    Preset::NONE
        .with(&ROWS, panel.height())
        .with(&COLS, panel.width())
        .with(&COUNT_A, count)
        .with(&COUNT_B, count)
        .with(&RATE_A, 0.6)
        .with(&RATE_B, 0.6)
        .with(&MOVES, ONE_BY_ONE)
}

#[rustfmt::skip]
const PEOPLE: Icon = Icon::new([
    ".#....-.",
    "........",
    "###..---",
    "###..---",
    ".#....-.",
    "#.#..-.-",
    "#.#..-.-",
    "........",
]).tinted("#", colours::ORANGE).tinted("-", colours::BLUE);

#[rustfmt::skip]
const UNHAPPY: Icon = Icon::new([
    "........",
    ".##..##.",
    ".##..##.",
    "........",
    "..####..",
    ".#....#.",
    "#......#",
    "........",
]).tinted("#", colours::ORANGE);
