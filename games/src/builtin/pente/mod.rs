//! Pente: two players place stones, and score for five in a line and for captured pairs.
//!
//! `rules` has the rules, on the bitboards of `cell_set`. `computer` evaluates positions for the
//! shared search. `play` connects the rules to the console.

mod cell_set;
mod computer;
mod play;
mod rules;
mod settings;
#[cfg(test)]
mod tests;

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::PanelSpec;
use settings::{SIZE, TARGET, preset};

use crate::builtin::kit::duel;
use crate::engine::entry::{Entry, HUMAN, PlayerSettings};
use crate::engine::settings::Settings;
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Level, Look};

/// The tutorial shows a stone that is refused for being beside the last one, then a stone that
/// captures a pair, and then one that makes five in a line.
const TUTORIAL: Tutorial = Tutorial {
    settings: &[(&duel::B, HUMAN)],
    opening: "2,1 5,3 2,3 0,7 5,2 5,4 2,4 7,0 2,2 7,7 up*4 left*4 a",
    parts: &[
        Highlight::you(&[Look::FULL]),
        Highlight::threat(&[Look::DIM, Look::Glint(Level::Dim)]),
        Highlight::barred(&[Look::Flash(Level::Medium)]),
    ],
    moves: "5,5+0,4+2,5",
    legend,
    ..Tutorial::WATCH
};

fn legend(_: &Settings, panel: PanelSpec) -> Vec<&'static str> {
    if panel.is_colour() {
        return vec![
            "Yellow plays first. The cursor blinks in the colour to play, and faint red cells are \
             barred.",
        ];
    }
    let cursor = if panel.is_on_off() {
        "The cursor blinks fast."
    } else {
        "The cursor blinks in the middle of a faint cross, or among the faint cells that are barred."
    };
    vec![duel::sides_in_words(panel), cursor]
}

pub(super) const ENTRY: Entry = Entry {
    name: "pente",
    title: "Pente",
    help: "Place stones in turn, never next to your last one. Five in a line is 5 points. \
           Enclosing two enemy stones takes them for 1 point. The first to the target wins.",
    icon: Icon::new([
        ".######. .######. .######. ........ ........ ........ ........",
        ".##..... .##..... .##..... ...-.... ...-.... ...-.... ...,....",
        ".#####.. .#####.. .#####.. ....-... ....-... ....-... ....,...",
        ".....##. .....##. .....##. .###.... .####... .#####.. .#####..",
        ".....##. .....##. .....##. ...-.... ...-.... ...-.... ...,....",
        ".##..##. .##..##. .##..##. ..-..... ..-..... ..-..... ..,.....",
        "..####.. ..####.. ..####.. ........ ........ ........ ........",
        "........ ........ ........ ........ ........ ........ ........",
    ])
    .tinted("#", colours::YELLOW)
    .tinted("-,", colours::BLUE),
    tutorial: TUTORIAL,
    players: PlayerSettings::Two {
        players: [&duel::A, &duel::B],
        names: [&duel::NAME_A, &duel::NAME_B],
    },
    preset,
    settings: &[&duel::A, &duel::B, &SIZE, &TARGET, &duel::NAME_A, &duel::NAME_B],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
