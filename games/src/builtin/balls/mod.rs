//! Balls: a simulation of balls that bounce off the walls of a box and off each other, like a gas.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` moves the balls, and `floor.rs` stores where they are.
//! - `play.rs` connects the rules to the console, and `trails.rs` keeps the trails that it draws.

mod floor;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod trails;

use settings::{ADD, COLS, COUNT, ROWS, preset};

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::tutorial::{ButtonDemo, Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::Look;

pub(super) const ENTRY: Entry = Entry {
    name: "balls",
    title: "Balls",
    help: "Balls fly in eight directions and bounce off the walls. Two that meet exchange \
           directions. A adds a ball. In the overview of a large box, more balls are brighter.",
    icon: Icon::new([
        "........ ..+#+... ..,,,... ........ ........ ........",
        "+#+..... ,,###... ..,,+#+. ....,,,. ........ ........",
        "###..... ,,+#+... ..,,###. ....,+#+ .....,,, ........",
        "+#+,.... ,,,..... ....+#+. ....,### .....,,, .+#+....",
        ".,,,.... ........ ........ .....+#+ ...+#+,, .###,,..",
        ".,,,.... ........ ........ ........ ...###.. .+#+,,..",
        "........ ........ ........ ........ ...+#+.. ...,,,..",
        "........ ........ ........ ........ ........ ........",
    ])
    .tinted("#+", colours::GREEN)
    .tinted(",", colours::BLUE),
    tutorial: Tutorial {
        settings: &[(&COUNT, "1")],
        seed: 21,
        opening: ". .",
        parts: &[Highlight { icon: BALL, looks: &[Look::FULL] }],
        scenes: &[ButtonDemo::BUTTON_A],
        steps: 20,
        ..Tutorial::WATCH
    },
    players: PlayerSettings::None,
    preset,
    settings: &[&ROWS, &COLS, &COUNT, &ADD],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};

#[rustfmt::skip]
const BALL: Icon = Icon::new([
    "........",
    "..####..",
    ".######.",
    ".######.",
    ".######.",
    ".######.",
    "..####..",
    "........",
]).tinted("#", colours::RED);
