//! ComboColor: two sides take turns to colour the 24 zones of a board, and each side has two
//! colours. Every zone adds to its colour's score or multiplies it, and a side scores the product
//! of its two colours.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` keeps the score, `zone.rs` gives each zone its worth, and `tiling.rs` lays the
//!   zones out.
//! - `reader.rs` reads the board files, such as those in `boards/`.
//! - `play/` connects the rules to the console, and `cursor.rs` moves from zone to zone.
//! - `board_layout.rs` and `table_layout.rs` are the two ways to show the game on a panel.
//! - `computer.rs` evaluates positions for the computer player.

mod board_layout;
mod computer;
mod cursor;
mod play;
mod reader;
mod rules;
mod settings;
mod table_layout;
#[cfg(test)]
mod tests;
mod tiling;
mod zone;

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::PanelSpec;
use settings::{BOARD, LAYOUT, RULE, preset};

use crate::builtin::kit::duel;
use crate::engine::entry::{Entry, HUMAN, PlayerSettings};
use crate::engine::settings::Settings;
use crate::engine::tutorial::{ButtonDemo, Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Blink, Level, Look};

/// In the tutorial, red has +3 and +1, and blue has +3 and x2. Red takes an x3, and the matrix
/// shows how the score is calculated.
const TUTORIAL: Tutorial = Tutorial {
    settings: &[(&duel::B, HUMAN)],
    opening: "4,7 4,8 4,1 8,6 2,3 2,9 0,5 3,6",
    parts: &[Highlight::you(&[
        Look::InHand(Level::Full, Blink::Slow),
        Look::Glint(Level::Full),
        Look::FULL,
    ])],
    // The move is a click, because the cursor starts in different places in the two layouts.
    scenes: &[ButtonDemo { moves: "4,0", ..ButtonDemo::BUTTON_A }],
    uses_whole_panel: true,
    legend,
    ..Tutorial::WATCH
};

fn legend(settings: &Settings, panel: PanelSpec) -> Vec<&'static str> {
    let has_table = settings.word(&LAYOUT) == "values";
    let holds_board = board_layout::SIZE.times_in(panel.size()) > 0;
    let worth = match (has_table, holds_board) {
        (true, _) => {
            "On the left, each dot is a zone: first the x zones, then from +4 down to -6. The worth \
             of the blinking one stands on the right."
        }
        (false, true) => "The worth of the blinking zone stands beside the board.",
        (false, false) => "Rest on a zone to read its worth.",
    };
    let zones = if panel.is_colour() {
        ["Red and blue play against green and yellow.", "Free zones are faint."]
    } else if panel.is_on_off() {
        [duel::sides_in_words(panel), "Free zones are dark."]
    } else {
        [
            duel::sides_in_words(panel),
            "Free zones are faint, and those of the colour to play glint.",
        ]
    };
    vec![worth, zones[0], zones[1], "After your move, your score is worked out."]
}

pub(super) const ENTRY: Entry = Entry {
    name: "combocolor",
    title: "ComboColor",
    help: "The higher score wins. Take turns to colour a zone; each side has two colours, which it \
           uses in turn. A colour is worth its + and - zones times the sum of its x zones, so it \
           needs one of each. Your score is one of your colours times the other. A tie goes to the \
           higher sum of the two.",
    icon: Icon::new([
        "......++ ......++ ......++ ......++ .R...,,, .R...ggg .R...ggg",
        ".....+++ .....+++ .....+++ .....+++ RRR..,,, RRR..ggg RRR..ggg",
        "....+++. ....+++. ....+++. ....+++. .R...,,, .R...ggg .R...ggg",
        "...--+.. ...--+.. ...--+.. ...--+.. ........ ........ ........",
        "..RR-... ..GG-... ..BB-... ..YY-... ,,,..B.B ,,,..B.B yyy..B.B",
        ".RRR.... .GGG.... .BBB.... .YYY.... ,,,...B. ,,,...B. yyy...B.",
        "RRRr.... GGGgg... BBBbbbb. YYYyyyyy ,,,..B.B ,,,..B.B yyy..B.B",
        "........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("#", colours::YELLOW)
    .tinted("+", colours::ORANGE),
    tutorial: TUTORIAL,
    players: PlayerSettings::Two {
        players: [&duel::A, &duel::B],
        names: [&duel::NAME_A, &duel::NAME_B],
    },
    preset,
    settings: &[&duel::A, &duel::B, &RULE, &BOARD, &duel::NAME_A, &duel::NAME_B, &LAYOUT],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
