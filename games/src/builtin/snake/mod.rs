//! Snake: steer a snake to the apples that make it longer, without running into its body.
//!
//! - `rules.rs` moves the snake and places the apples.
//! - `play.rs` connects the rules to the console's buttons and cells.
//! - `computer/` plays the game by itself.

mod computer;
mod play;
mod rules;
#[cfg(test)]
mod tests;

use crate::engine::entry::{Entry, PLAYER, PlayerSettings};
use crate::engine::settings::{Preset, Setting};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use dot64_core::PanelSpec;
use play::{APPLE, BODY, HEAD};

const EDGES: Setting = Setting::choice(
    "edges",
    &["wrap", "walls"],
    "wrap",
    "Whether the edges lead to the other side",
);
const LENGTH: Setting = Setting::number("length", 1..=4, 3, "The snake's length at the start");
const SPEED: Setting = Setting::number("speed", 1..=9, 5, "5 is a step every 150 ms");
const ROWS: Setting =
    Setting::number("rows", 8..=64, 8, "The height of the board").labelled("Height");
const COLS: Setting =
    Setting::number("cols", 8..=64, 8, "The width of the board").labelled("Width");

fn preset(panel: PanelSpec) -> Preset {
    let board = panel.playing_area();
    Preset::NONE.with(&ROWS, board.rows).with(&COLS, board.cols)
}

pub(super) const ENTRY: Entry = Entry {
    name: "snake",
    title: "Snake",
    help: "Steer the bright head to the pulsing apple. Each apple makes you longer. \
           Do not bite your body. Fill the board to win.",
    icon: Icon::new([
        "+++##.-- ++++##-- +++++### ++++##..",
        "+++##.-- ++++##-- +++++### ++++##..",
        "++...... ++...... ++...... ++......",
        "+++++++. +++++++. +++++++. +++++++.",
        ".....++. .....++. .....++. .....++.",
        "+++++++. .++++++. ..+++++. .++++++.",
        "+++++++. .++++++. ..+++++. .++++++.",
        "........ ........ ........ ........",
    ])
    .tinted("#", colours::LIME)
    .tinted("+", colours::GREEN)
    .tinted("-", colours::RED),
    tutorial: Tutorial {
        settings: &[(&EDGES, "walls"), (&LENGTH, "4"), (&SPEED, "4"), (&PLAYER, "auto")],
        seed: 2,
        parts: &[Highlight::you(&[HEAD]), Highlight::goal(&[APPLE]), Highlight::threat(&[BODY])],
        steps: 11,
        ..Tutorial::WATCH
    },
    players: PlayerSettings::One(&PLAYER),
    preset,
    settings: &[&EDGES, &LENGTH, &SPEED, &PLAYER, &ROWS, &COLS],
    start: play::start,
};
