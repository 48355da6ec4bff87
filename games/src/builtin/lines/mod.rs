//! Lines: move one ball each turn, along a free path, to line up five of one colour and clear them.
//! Three new balls arrive after each move.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` holds the board, adds balls and finds lines.
//! - `play.rs` connects the rules to the console, and `view.rs` draws the balls.
//! - `computer.rs` plays the game by itself.

mod computer;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::PanelSpec;
use settings::{COLOURS, SIZE, preset};

use crate::engine::entry::{Entry, PLAYER, PlayerSettings};
use crate::engine::settings::Settings;
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};

/// In the tutorial, a ball is picked up and sent to the gap in a line of four.
const TUTORIAL: Tutorial = Tutorial {
    seed: 713,
    opening: "1,5 5,1 7,0 5,2 1,4 1,4",
    parts: &[
        Highlight::you(&[Look::Cursor(Level::Full, Level::Medium)]),
        Highlight::goal(&[Look::Matching(Level::Medium, Level::Full)]),
    ],
    moves: "a down+down down+down left a",
    legend,
    ..Tutorial::WATCH
};

fn legend(settings: &Settings, panel: PanelSpec) -> Vec<&'static str> {
    let held = "The ball that you hold flickers.";
    if panel.is_colour() {
        return vec!["The cursor is white.", held];
    }
    if panel.is_on_off() {
        return vec!["Each colour has a rhythm of its own. The cursor blinks fastest."];
    }
    let mut legend = vec![
        "The cursor is the brightest light, and takes turns with the balls that match the one \
         under it.",
        held,
    ];
    if settings.number(&COLOURS) > view::COLOUR_LEVELS.len() {
        legend.push("Colours 4 to 6 blink once a second, and 7 twice.");
    }
    legend
}

pub(super) const ENTRY: Entry = Entry {
    name: "lines",
    title: "Lines",
    help: "Choose a ball, then a free cell that it can reach; three more arrive. Five alike in a \
           line vanish, for a point each. A full board ends the game.",
    icon: Icon::new([
        "........ ........ ........ .#.+.-.. .#.+.-.. ...#..+. ...#..+.",
        "######## ######## ######## .#.+.-.. .#.+.-.. ..#..+.. ..#..+..",
        "........ ........ ........ .#.+.-.. .#.+.-.. .#..+..- .#..+..-",
        "++++++++ ++++++++ ++++++++ .#.+.-.. .#.+.-.. #..+..-. #..+..-.",
        "........ ........ ........ .#.+.-.. .#.+.-.. ..+..-.. ..+..-..",
        "-------- -------- -------- .#.+.-.. .#.+.-.. .+..-... .+..-...",
        "........ ........ ........ .#.+.-.. .#.+.-.. +..-.... +..-....",
        "........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("#", colours::GREEN)
    .tinted("+", colours::BLUE)
    .tinted("-", colours::RED),
    tutorial: TUTORIAL,
    players: PlayerSettings::One(&PLAYER),
    preset,
    settings: &[&SIZE, &COLOURS, &PLAYER],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
