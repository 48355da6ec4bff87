//! Snake: steer a snake to the apples that make it longer, without running into its body.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` moves the snake and places the apples.
//! - `play.rs` connects the rules to the console, and `view.rs` draws the snake.
//! - `computer/` plays the game by itself.

mod computer;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use settings::{COLS, EDGES, LENGTH, ROWS, SPEED, preset};
use view::{APPLE, BODY, HEAD};

use crate::engine::entry::{Entry, PLAYER, PlayerSettings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;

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
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
