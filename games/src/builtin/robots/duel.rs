//! The fight that the smallest panel starts with: two robots that shoot across a small ring.
//!
//! On that panel, the full arena has twenty cells for each LED, and the shots of robots that come
//! close to each other cannot be seen.

use alloc::vec::Vec;

use dot64_core::{Error, Pos, SIDE, Size};

use super::energy_bars::FOOTER_ROWS;
use super::program;
use super::robot::Robot;
use super::rules::Fight;
use super::settings::{DETECTION, DUEL, ENERGY};
use crate::builtin::kit::grid::Grid;
use crate::engine::Rng;
use crate::engine::settings::Settings;
use crate::engine::settings::source::Source;

/// The part of the panel above the energy bars, with one cell for each LED.
const RING: Size = Size::new(SIDE - FOOTER_ROWS, SIDE);

/// The two programs and their starting cells. They keep apart and fire in turn, so it is always
/// clear who fired a shot.
const DUELLISTS: [(Source<'_>, Pos); 2] = [
    (Source { path: "gunner", text: include_str!("levels/gunner.rbt") }, Pos::new(1, 0)),
    (Source { path: "sniper", text: include_str!("levels/sniper.rbt") }, Pos::new(3, 7)),
];

/// Whether to play the duel. It is only an introduction, so a user who has set up a fight gets that
/// fight instead, as in a batch run.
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
