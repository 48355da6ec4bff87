//! Schelling's model of segregation: residents of two kinds move until they have enough neighbours
//! of their own kind.
//!
//! `rules` has the model, `animation` animates a single move, and `play` connects them to the console.

mod animation;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;

use settings::{COLS, COUNT_A, COUNT_B, MOVES, RATE_A, RATE_B, ROWS, preset};

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};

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
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};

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
