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
mod simulation;
#[cfg(test)]
mod tests;

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::{LevelFormat, MAX_FILE_BYTES, Preset, Setting};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::Look;
use dot64_core::PanelSpec;

macro_rules! worlds {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("worlds/", $name, ".txt")))),*] };
}

const FORMAT: LevelFormat = LevelFormat {
    noun: "world",
    extension: "txt",
    keeps_tabs: false,
    max_bytes: MAX_FILE_BYTES,
    built_in: worlds![
        "comets",
        "rain",
        "spiral",
        "life",
        "wireworld",
        "forest-fire",
        "phototropism",
        "segregation",
        "sheep",
        "fireflies",
        "surf",
        "wildfire",
        "campfire"
    ],
    reserved: 9,
    claims: |_| true,
    typical_lines: reader::typical_lines,
    check: |source| reader::read(source).map(|_| 1),
    warnings: reader::warnings,
};

const WORLD: Setting = Setting::level(
    "world",
    &FORMAT,
    &[],
    "comets",
    "The world to run; campfire and the first three are 8x8",
)
.with_parameters(reader::parameters);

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
    start: play::start,
};

/// Chooses the largest built-in world that fits the panel.
fn preset(panel: PanelSpec) -> Preset {
    match (panel.width(), panel.height()) {
        (32.., 32..) => Preset::NONE.with(&WORLD, "phototropism"),
        (16.., 16..) => Preset::NONE.with(&WORLD, "fireflies"),
        (32.., _) => Preset::NONE.with(&WORLD, "surf"),
        _ => Preset::NONE.with(&WORLD, "campfire"),
    }
}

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
