//! Connect-4, and the exact solver behind its `perfect` player.

mod cells;
mod computer;
mod guess;
mod perfect;
mod play;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

use alloc::vec;
use alloc::vec::Vec;

use crate::builtin::kit::duel::{self, NAME_A, NAME_B, Player};
use crate::engine::entry::{Entry, HUMAN, Players};
use crate::engine::lesson::{Lesson, Part};
use crate::engine::settings::{Preset, Setting, Settings};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::{Blink, Level, Look};
use dot64_core::PanelSpec;
pub use perfect::make_book;
pub use rules::{BadMove, Position};
pub use solver::{Solution, Solver};

const SIZE: Setting =
    Setting::choice("size", &["7x6", "8x7"], "7x6", "Columns by rows").labelled("Board size");
const A: Setting = duel::side_a(Player::WORDS).small_without(&["perfect"]);
const B: Setting = duel::side_b(Player::WORDS).small_without(&["perfect"]);

const LESSON: Lesson = Lesson {
    settings: &[(&B, HUMAN)],
    opening: "0,1 0,0 0,2 0,1 0,3 0,2",
    parts: &[
        Part::you(&[Look::InHand(Level::Full, Blink::Slow)]),
        Part::threat(&[Look::DIM, Look::Glint(Level::Dim)]),
        Part::goal(&[Look::FULL]),
    ],
    moves: "right a",
    legend,
    ..Lesson::WATCH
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
    lesson: LESSON,
    players: Players::Two { players: [&A, &B], names: [&NAME_A, &NAME_B] },
    preset: |_| Preset::NONE,
    settings: &[&SIZE, &A, &B, &NAME_A, &NAME_B],
    start: play::start,
};
