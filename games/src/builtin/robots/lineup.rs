//! Sets up a fight from the settings: which robots take part, and where they start.

use alloc::format;
use alloc::vec::Vec;

use dot64_core::{Error, Pos, Size};

use super::robot::Robot;
use super::rules::Fight;
use super::settings::{COLS, DETECTION, ENERGY, POSITIONS, ROBOTS, ROWS, TERRAIN, parse_positions};
use super::{program, terrain};
use crate::builtin::kit::grid::{GroupFinder, Topology, choose};
use crate::engine::Rng;
use crate::engine::settings::Settings;

/// Creates the fight. With `positions=pick`, its robots are not placed yet.
pub(super) fn fight(settings: &Settings, mut rng: Rng) -> Result<Fight, Error> {
    let level = settings.level(&TERRAIN).ok_or_else(|| Error::new("there is no terrain"))?;
    let size = Size::new(settings.number(&ROWS), settings.number(&COLS));
    let (terrain, robots) =
        (terrain::middle(&terrain::read(level.source)?, size), robots(settings)?);
    if size.positions().filter(|&at| !terrain[at]).count() < robots.len() {
        return Err(no_room());
    }
    let starts = match settings.word(&POSITIONS) {
        "pick" => Vec::new(),
        "random" => scatter(&terrain, robots.len(), &mut rng).ok_or_else(no_room)?,
        typed => one_each(parse_positions(typed).unwrap_or_default(), robots.len())?,
    };
    let mut fight = Fight::new(terrain, robots, settings.number(&DETECTION), rng);
    for (number, at) in (1..).zip(starts) {
        let refuse = |why: &str| {
            let Pos { row, col } = at;
            Error::new(format_args!("positions: robot {number} cannot start at {row},{col}. {why}"))
        };
        if !size.contains(at) {
            return Err(refuse(&format!(
                "Rows are 0-{} and columns 0-{}",
                size.rows - 1,
                size.cols - 1
            )));
        }
        fight.place(at).map_err(refuse)?;
    }
    Ok(fight)
}

fn no_room() -> Error {
    Error::new("the middle of this terrain has no room for the robots; raise rows or cols")
}

fn robots(settings: &Settings) -> Result<Vec<Robot>, Error> {
    let levels: Vec<_> = ROBOTS.iter().filter_map(|slot| settings.level(slot)).collect();
    if levels.len() < 2 {
        return Err(Error::new(format_args!(
            "a fight takes 2 to {} programs, not {}; give another file, or set robot-1 and robot-2",
            ROBOTS.len(),
            levels.len()
        )));
    }
    let energy = settings.number(&ENERGY) as u32;
    let mut robots = Vec::new();
    for (number, level) in (1..).zip(&levels) {
        let is_duplicate = levels.iter().filter(|other| other.name == level.name).count() > 1;
        let name =
            if is_duplicate { format!("{} ({number})", level.name) } else { level.name.into() };
        robots.push(Robot::new(name, program::read(level.source)?, energy));
    }
    Ok(robots)
}

fn one_each(starts: Vec<Pos>, robots: usize) -> Result<Vec<Pos>, Error> {
    if starts.len() == robots {
        return Ok(starts);
    }
    Err(Error::new(format_args!(
        "positions has {} for {robots} robots; give one ROW,COL for each, or set a robot to none",
        starts.len()
    )))
}

/// Picks random starting cells within the largest connected open area, so that no robot starts
/// walled in.
fn scatter(terrain: &terrain::Terrain, robots: usize, rng: &mut Rng) -> Option<Vec<Pos>> {
    let mut finder = GroupFinder::new(Topology::bounded(terrain.size()));
    let (mut closed, mut largest) = (terrain.clone(), Vec::new());
    for from in terrain.size().positions() {
        if !closed[from] {
            let space = finder.find(from, |at| !terrain[at]);
            space.iter().for_each(|&at| closed[at] = true);
            if space.len() > largest.len() {
                largest = space.into();
            }
        }
    }
    (0..robots).map(|_| Some(largest.swap_remove(choose(0..largest.len(), rng)?))).collect()
}
