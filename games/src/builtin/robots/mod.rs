//! Robots: programs that people write fight in an arena with shots and mines. Every instruction
//! costs energy, and the last robot running wins.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `instruction.rs` is the instruction set, `robot.rs` is one robot, and `rules.rs` plays a step
//!   of the fight.
//! - `program.rs` and `terrain.rs` read the two kinds of file, such as those in `levels/`.
//! - `lineup.rs` sets up a fight from the settings, and `duel.rs` the one for the smallest panel.
//! - `play.rs` connects the fight to the console. `view.rs` draws the arena, `energy_bars.rs` the
//!   bars, and `notes.rs` the text beside them.

mod duel;
mod energy_bars;
mod instruction;
mod lineup;
mod notes;
mod play;
mod program;
mod robot;
mod rules;
mod settings;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

use settings::{COLS, DETECTION, DUEL, ENERGY, POSITIONS, ROBOTS, ROWS, TERRAIN, preset};
use view::{FOLLOWED, RIVAL};

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::Look;

#[rustfmt::skip]
const ROBOT: Icon = Icon::new([
    "...##...",
    ".######.",
    ".#.##.#.",
    "########",
    "########",
    ".#....#.",
    ".######.",
    "........",
])
.tinted("#", colours::CYAN);

#[rustfmt::skip]
const BATTERY: Icon = Icon::new([
    "........",
    "+++++++.",
    "+####.+.",
    "+####.++",
    "+####.++",
    "+####.+.",
    "+++++++.",
    "........",
])
.tinted("#", colours::GREEN);

pub(super) const ENTRY: Entry = Entry {
    name: "robots",
    title: "Robots",
    help: "Watch programs fight: the keys do not steer them. Every step costs energy; a shot takes \
           20 and a mine 200, and the last robot running wins. One robot is steady, and the others \
           shimmer. The bars are their energy. Shots and mines are dim.",
    icon: Icon::new([
        "...##... ...--... ...##... ...--...",
        ".++++++. .++++++. .++++++. .++++++.",
        ".+#++#+. .+#++#+. .+.++.+. .+#++#+.",
        "++++++++ ++++++++ ++++++++ ++++++++",
        "++++++++ ++++++++ ++++++++ ++++++++",
        ".+....+. .++..++. .+....+. .++..++.",
        ".++++++. .++++++. .++++++. .++++++.",
        "........ ........ ........ ........",
    ])
    .tinted("+", colours::CYAN)
    .tinted("#-", colours::RED),
    tutorial: Tutorial {
        parts: &[
            Highlight { icon: ROBOT, looks: &[FOLLOWED, RIVAL] },
            Highlight { icon: BATTERY, looks: &[Look::FULL, Look::MEDIUM] },
        ],
        steps: 9,
        ..Tutorial::WATCH
    },
    players: PlayerSettings::None,
    preset,
    settings: &[
        &TERRAIN, &ROBOTS[0], &ROBOTS[1], &ROBOTS[2], &ROBOTS[3], &ROBOTS[4], &ROBOTS[5], &ENERGY,
        &DETECTION, &POSITIONS, &ROWS, &COLS, &DUEL,
    ],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
