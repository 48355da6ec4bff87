//! OSCAR: a language for worlds of agents that attract and repel each other.
//!
//! `reader` parses a world's file into a `program`. `rules` says what one agent does, `simulation`
//! takes all agents through a step, and `play` shows the result on the console.

mod agents;
mod brightness;
mod fading;
mod field;
mod fixed;
mod led_colours;
mod legend;
mod memory;
mod pass;
mod play;
mod program;
mod reader;
mod rules;
mod settings;
mod simulation;
#[cfg(test)]
mod tests;

use settings::{WORLD, preset};

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::Look;

pub(super) const ENTRY: Entry = Entry {
    name: "oscar",
    title: "OSCAR",
    help: "Watch minerals, plants and animals follow the rules of a text file. Choose a world in \
           the settings, or write your own. Trails fade, and otherwise rarer states are brighter. \
           A lights one state alone and names it. B shows a graph of their numbers.",
    // A tree grows, catches fire and burns down.
    icon: Icon::new([
        "........ ........ ...++... ...++... ...++... ...++... ...#.... ....#... ...#.... ........",
        "........ ...++... ..++++.. ..++++.. ..++++.. ..++++.. ..##..#. .#.##... ..##..#. ........",
        "........ ..++++.. .++++++. .++++++. .++++++. .#+++++. ..###.#. .#.###.. ..###.#. ........",
        "...++... .++++++. ++++++++ ++++++++ ++++++++ ###+++++ .######. .######. .######. ........",
        "..++++.. ...--... ++++++++ ++++++++ ++++++++ ####++++ .##--##. .##--##. .##--##. ...#....",
        "...--... ...--... ...--... ...--... ...--... .##--... .#----#. .#----#. .#----#. ..###...",
        "...--... ...--... ...--... ...--... ...--... ...--... ..#--#.. ..#--#.. ..#--#.. ..#-##..",
        "........ ........ ........ ........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("+", colours::GREEN)
    .tinted("#", colours::ORANGE)
    .tinted("-", colours::YELLOW),
    tutorial: Tutorial {
        opening: ". . . . . .",
        parts: &[
            Highlight { icon: TREE, looks: &[Look::DIM] },
            Highlight { icon: FLAME, looks: &[Look::FULL] },
        ],
        steps: 30,
        ..Tutorial::WATCH
    },
    players: PlayerSettings::None,
    preset,
    settings: &[&WORLD],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};

#[rustfmt::skip]
const TREE: Icon = Icon::new([
    "...++...",
    "..++++..",
    ".++++++.",
    "..++++..",
    ".++++++.",
    "++++++++",
    "...--...",
    "...--...",
]).tinted("+", colours::GREEN).tinted("-", colours::BROWN);

#[rustfmt::skip]
const FLAME: Icon = Icon::new([
    "...#.... ....#...",
    "...##... ...##...",
    "..###.#. .#.###..",
    ".######. .######.",
    ".##-###. .###-##.",
    ".#---##. .##---#.",
    ".#----#. .#----#.",
    "..#--#.. ..#--#..",
]).tinted("#", colours::ORANGE).tinted("-", colours::YELLOW);
