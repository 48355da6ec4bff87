//! The fight that the smallest panel opens on: two robots that shoot across a ring.
//!
//! The full arena has twenty cells for each LED there, and robots that close in hide their shots.

use alloc::vec::Vec;

use super::energy::FOOTER_ROWS;
use super::robot::Robot;
use super::rules::Fight;
use super::{DETECTION, DUEL, ENERGY, program};
use crate::builtin::kit::grid::Grid;
use crate::engine::Rng;
use crate::engine::settings::Settings;
use crate::engine::settings::source::Source;
use dot64_core::Error;
use dot64_core::SIDE;
use dot64_core::{Pos, Size};

/// What the bars leave of the panel, with a cell for each LED.
const RING: Size = Size::new(SIDE - FOOTER_ROWS, SIDE);

/// Each with its start. They keep apart, and fire in turn, so that every shot has a plain source.
const DUELLISTS: [(Source<'_>, Pos); 2] = [
    (Source { path: "gunner", text: include_str!("levels/gunner.rbt") }, Pos::new(1, 0)),
    (Source { path: "sniper", text: include_str!("levels/sniper.rbt") }, Pos::new(3, 7)),
];

/// The duel is only an introduction. Whoever sets up a fight gets that one, as a batch run would.
pub(super) fn is_wanted(settings: &Settings) -> bool {
    let apply_to_the_duel = [ENERGY.name, DETECTION.name, DUEL.name];
    let mut others = settings.iter().filter(|(it, _)| !apply_to_the_duel.contains(&it.name));
    settings.word(&DUEL) == "on" && others.all(|(setting, value)| *value == setting.default)
}

pub(super) fn fight(settings: &Settings, rng: Rng) -> Result<Fight, Error> {
    let mut robots = Vec::new();
    for (source, _) in DUELLISTS {
        let energy = settings.number(&ENERGY) as u32;
        robots.push(Robot::new(source.path.into(), program::read(source)?, energy));
    }
    let mut fight = Fight::new(Grid::new(RING, false), robots, settings.number(&DETECTION), rng);
    for (_, start) in DUELLISTS {
        fight.place(start).map_err(Error::new)?;
    }
    Ok(fight)
}
