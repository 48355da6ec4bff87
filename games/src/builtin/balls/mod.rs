//! Balls: a simulation of balls that bounce off the walls of a box and off each other, like a gas.
//!
//! - `rules.rs` moves the balls, and `floor.rs` stores where they are.
//! - `play.rs` connects the rules to the console, and `trails.rs` keeps the trails that it draws.

mod floor;
mod play;
mod rules;
#[cfg(test)]
mod tests;
mod trails;

use crate::builtin::kit::world;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::{Preset, Setting};
use crate::engine::tutorial::{ButtonDemo, Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::Look;
use dot64_core::PanelSpec;

const ROWS: Setting = world::rows(8);
const COLS: Setting = world::cols(8);
const COUNT: Setting =
    Setting::number("count", world::COUNTS, 4, "How many balls there are").labelled("Balls");
const ADD: Setting =
    Setting::choice("add", &["off", "on"], "off", "Whether A, or a click, adds a ball")
        .cosmetic()
        .labelled("A adds a ball");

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
    start: play::start,
};

fn preset(panel: PanelSpec) -> Preset {
    let (preset, rows, cols) = (Preset::NONE.with(&ADD, "on"), panel.height(), panel.width());
    if panel.is_small() {
        // On the smallest panel, more than two balls with trails are hard to follow. The player can
        // add more with A.
        return preset.with(&COUNT, 2);
    }
    preset.with(&ROWS, rows).with(&COLS, cols).with(&COUNT, (rows * cols).isqrt() / 2)
}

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
