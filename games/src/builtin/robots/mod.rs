//! Robots: programs that people write fight in an arena with shots and mines. Every instruction
//! costs energy, and the last robot running wins.
//!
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
mod terrain;
#[cfg(test)]
mod tests;
mod view;

use crate::engine::MAX_SIDES;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::{LevelFormat, Preset, Setting, TextRule};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use crate::render::look::Look;
use crate::render::view::View;
use dot64_core::PanelSpec;
use terrain::ARENA;
use view::{FOLLOWED, RIVAL};

const MAX_FILE_BYTES: usize = 16 * 1024;

const TERRAINS: LevelFormat = LevelFormat {
    noun: "terrain",
    extension: "txt",
    keeps_tabs: false,
    max_bytes: MAX_FILE_BYTES,
    built_in: &[
        ("open", include_str!("levels/open.txt")),
        ("pillars", include_str!("levels/pillars.txt")),
        ("rooms", include_str!("levels/rooms.txt")),
        ("fort", include_str!("levels/fort.txt")),
    ],
    reserved: 4,
    claims: terrain::claims,
    typical_lines: terrain::typical_lines,
    check: |source| terrain::read(source).map(|_| 1),
    warnings: |_| alloc::vec::Vec::new(),
};

const PROGRAMS: LevelFormat = LevelFormat {
    noun: "program",
    extension: "rbt",
    keeps_tabs: false,
    max_bytes: MAX_FILE_BYTES,
    built_in: &[
        ("hunter", include_str!("levels/hunter.rbt")),
        ("sapper", include_str!("levels/sapper.rbt")),
        ("turret", include_str!("levels/turret.rbt")),
        ("hare", include_str!("levels/hare.rbt")),
        ("ghost", include_str!("levels/ghost.rbt")),
        ("patrol", include_str!("levels/patrol.rbt")),
        ("wanderer", include_str!("levels/wanderer.rbt")),
        ("bronze", include_str!("levels/bronze.rbt")),
        ("silver", include_str!("levels/silver.rbt")),
        ("gold", include_str!("levels/gold.rbt")),
    ],
    reserved: 6,
    claims: |source| !terrain::claims(source),
    typical_lines: program::typical_lines,
    check: |source| program::read(source).map(|_| 1),
    warnings: program::warnings,
};

const fn robot(name: &'static str, default: &'static str) -> Setting {
    Setting::level(name, &PROGRAMS, &["none"], default, "The program of this robot")
}

const TERRAIN: Setting = Setting::level("terrain", &TERRAINS, &[], "open", "Where they fight");
const ROBOTS: [Setting; MAX_SIDES] = [
    robot("robot-1", "hunter"),
    robot("robot-2", "sapper"),
    robot("robot-3", "turret"),
    robot("robot-4", "hare"),
    robot("robot-5", "none"),
    robot("robot-6", "none"),
];
const ENERGY: Setting = Setting::number("energy", 500..=3000, 1000, "What each robot starts with");
const DETECTION: Setting =
    Setting::number("detection", 2..=6, 4, "The distance within which TT finds an enemy near")
        .labelled("Detection range");
const POSITIONS: Setting = Setting::text(
    "positions",
    &TextRule {
        allowed: "random|pick|ROW,COL;ROW,COL...",
        accepts: |text| lineup::positions(text).is_some(),
    },
    &["random", "pick"],
    "Where the robots start; pick places them on screen",
);
const ROWS: Setting = Setting::number(
    "rows",
    8..=ARENA.rows,
    ARENA.rows,
    "The arena's height; a smaller one is the terrain's middle",
)
.labelled("Height");
const COLS: Setting = Setting::number(
    "cols",
    8..=ARENA.cols,
    ARENA.cols,
    "The arena's width; a smaller one is the terrain's middle",
)
.labelled("Width");
const DUEL: Setting = Setting::choice(
    "duel",
    &["off", "on"],
    "off",
    "A duel in a small ring, until you choose robots, a terrain, positions or a size",
)
.labelled("Small duel");

/// Offers an arena that fits on the panel. The smallest panel gets the duel.
fn preset(panel: PanelSpec) -> Preset {
    let room = View::beside_gauges(panel.size());
    if panel.is_small() {
        return Preset::NONE.with(&DUEL, "on");
    }
    if ARENA.times_in(room) > 0 {
        return Preset::NONE;
    }
    Preset::NONE.with(&ROWS, room.rows.min(ARENA.rows)).with(&COLS, room.cols.min(ARENA.cols))
}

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
    start: play::start,
};
