//! Connect-4: two players drop discs into columns, and the first with four in a line wins. This
//! module also holds the exact solver behind the `perfect` player.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` holds a position, built on the bit operations in `bitboard.rs`. `notation.rs`
//!   parses one.
//! - `play/` connects the rules to the console, and draws the board.
//! - `computer.rs` is the computer player. Its medium and hard skills use `heuristic.rs`.
//! - `solver/` finds the exact score of a position.
//! - `perfect/` plays by the solver and an opening book.

mod bitboard;
mod computer;
mod heuristic;
mod notation;
mod perfect;
mod play;
mod rules;
mod settings;
mod solver;
#[cfg(test)]
mod tests;

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::PanelSpec;
pub use notation::BadMove;
pub use perfect::make_book;
pub use rules::Position;
use settings::{A, B, SIZE};
pub use solver::{Solution, Solver};

use crate::builtin::kit::duel::{self, NAME_A, NAME_B};
use crate::engine::entry::{Entry, HUMAN, PlayerSettings};
use crate::engine::settings::{Preset, Settings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Blink, Level, Look};

const TUTORIAL: Tutorial = Tutorial {
    settings: &[(&B, HUMAN)],
    opening: "0,1 0,0 0,2 0,1 0,3 0,2",
    parts: &[
        Highlight::you(&[Look::InHand(Level::Full, Blink::Slow)]),
        Highlight::threat(&[Look::DIM, Look::Glint(Level::Dim)]),
        Highlight::goal(&[Look::FULL]),
    ],
    moves: "right a",
    legend,
    ..Tutorial::WATCH
};

fn legend(_: &Settings, panel: PanelSpec) -> Vec<&'static str> {
    if panel.is_colour() {
        vec!["Yellow plays first. The last disc shimmers."]
    } else if panel.is_on_off() {
        vec![duel::sides_in_words(panel)]
    } else {
        vec![duel::sides_in_words(panel), "The last disc glints."]
    }
}

pub(super) const ENTRY: Entry = Entry {
    name: "connect4",
    title: "Connect-4",
    help: "Move the blinking disc along the top and drop it. Four in a line wins: across, \
           upright or slanting.",
    icon: Icon::new([
        "..##.... ....##.. ......## ......## ....##.. ....##.. ....##..",
        "....##-- ....##-- ....##-- ....##.. ...###.. ...###.. ...###..",
        "....##-- ....##-- ....##-- ....##.. ..####.. ..####.. ..####..",
        "..##---- ..##---- ..##---- ..##.... .##.##.. .##.##.. .##.##..",
        "..##---- ..##---- ..##---- ..##.... ######## ######## ########",
        "##------ ##------ ##------ ##...... ######## ######## ########",
        "##------ ##------ ##------ ##...... ....##.. ....##.. ....##..",
        "........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("#", colours::YELLOW)
    .tinted("-", colours::RED),
    tutorial: TUTORIAL,
    players: PlayerSettings::Two { players: [&A, &B], names: [&NAME_A, &NAME_B] },
    preset: |_| Preset::NONE,
    settings: &[&SIZE, &A, &B, &NAME_A, &NAME_B],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
