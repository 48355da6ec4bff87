//! The settings of Robots, and the values that it offers on each panel.

use alloc::vec::Vec;

use dot64_core::{PanelSpec, Pos};

use super::terrain::ARENA;
use super::{program, terrain};
use crate::engine::MAX_SIDES;
use crate::engine::settings::{LevelFormat, Preset, Setting, TextRule};
use crate::render::view::View;

const MAX_FILE_BYTES: usize = 16 * 1024;

pub(super) const TERRAINS: LevelFormat = LevelFormat {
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
    numbered: None,
    claims: terrain::claims,
    typical_lines: terrain::typical_lines,
    check: |source| terrain::read(source).map(|_| 1),
    warnings: |_| Vec::new(),
};

pub(super) const PROGRAMS: LevelFormat = LevelFormat {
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
    numbered: None,
    claims: |source| !terrain::claims(source),
    typical_lines: program::typical_lines,
    check: |source| program::read(source).map(|_| 1),
    warnings: program::warnings,
};

const fn robot(name: &'static str, default: &'static str) -> Setting {
    Setting::level(name, &PROGRAMS, &["none"], default, "The program of this robot")
}

pub(super) const TERRAIN: Setting =
    Setting::level("terrain", &TERRAINS, &[], "open", "Where they fight");
pub(super) const ROBOTS: [Setting; MAX_SIDES] = [
    robot("robot-1", "hunter"),
    robot("robot-2", "sapper"),
    robot("robot-3", "turret"),
    robot("robot-4", "hare"),
    robot("robot-5", "none"),
    robot("robot-6", "none"),
];
pub(super) const ENERGY: Setting =
    Setting::number("energy", 500..=3000, 1000, "What each robot starts with");
pub(super) const DETECTION: Setting =
    Setting::number("detection", 2..=6, 4, "The distance within which TT finds an enemy near")
        .labelled("Detection range");
pub(super) const POSITIONS: Setting = Setting::text(
    "positions",
    &TextRule {
        allowed: "random|pick|ROW,COL;ROW,COL...",
        accepts: |text| parse_positions(text).is_some(),
    },
    &["random", "pick"],
    "Where the robots start; pick places them on screen",
);
pub(super) const ROWS: Setting = Setting::number(
    "rows",
    8..=ARENA.rows,
    ARENA.rows,
    "The arena's height; a smaller one is the terrain's middle",
)
.labelled("Height");
pub(super) const COLS: Setting = Setting::number(
    "cols",
    8..=ARENA.cols,
    ARENA.cols,
    "The arena's width; a smaller one is the terrain's middle",
)
.labelled("Width");
pub(super) const DUEL: Setting = Setting::choice(
    "duel",
    &["off", "on"],
    "off",
    "A duel in a small ring, until you choose robots, a terrain, positions or a size",
)
.labelled("Small duel");

/// Offers an arena that fits on the panel. The smallest panel gets the duel.
pub(super) fn preset(panel: PanelSpec) -> Preset {
    let room = View::beside_gauges(panel.size());
    if panel.is_small() {
        return Preset::NONE.with(&DUEL, "on");
    }
    if ARENA.times_in(room) > 0 {
        return Preset::NONE;
    }
    Preset::NONE.with(&ROWS, room.rows.min(ARENA.rows)).with(&COLS, room.cols.min(ARENA.cols))
}

/// Parses `ROW,COL;ROW,COL...`.
pub(super) fn parse_positions(text: &str) -> Option<Vec<Pos>> {
    let position = |pair: &str| {
        let (row, col) = pair.split_once(',')?;
        Some(Pos::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    text.trim_end_matches(';').split(';').map(position).collect()
}
