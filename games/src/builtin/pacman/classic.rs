//! The report's strategy: of the cells that Pac-Man can reach before any ghost, make for the one
//! farthest from the ghosts, by A* over such cells only.

use core::cmp::Reverse;

use super::rules::World;
use super::survey::Survey;
use crate::builtin::kit::grid::PathFinder;
use dot64_core::Dir;

/// `None` when he is already there.
pub(super) fn flee(world: &World, survey: &Survey, paths: &mut PathFinder) -> Option<Dir> {
    let is_safe = |at| survey.difference(world, at).is_some_and(|lead| lead > 0);
    let safe = world.to_pacman.reached().iter().copied().filter(|&at| is_safe(at));
    // Of equals this takes the first, which is the nearest.
    let refuge = safe.min_by_key(|&at| Reverse(survey.to_ghosts.get(at)))?;
    let next = *paths.find(world.pacman, refuge, is_safe)?.first()?;
    world.map.exits(world.pacman).find_map(|(dir, to)| (to == next).then_some(dir))
}
