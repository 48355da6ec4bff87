//! The `classic` player, which follows the strategy of Libersat's report. Among the cells that
//! Pac-Man can reach before any ghost, it heads for the one farthest from the ghosts, by an A*
//! search through such cells only.

use core::cmp::Reverse;

use dot64_core::Dir;

use super::distances::GhostDistances;
use super::rules::PacmanWorld;
use crate::builtin::kit::grid::PathFinder;

/// Returns the next direction, or `None` if Pac-Man is already on the best cell.
pub(super) fn flee(
    world: &PacmanWorld,
    ghost_distances: &GhostDistances,
    paths: &mut PathFinder,
) -> Option<Dir> {
    let is_safe = |at| ghost_distances.difference(world, at).is_some_and(|lead| lead > 0);
    let safe = world.to_pacman.reached().iter().copied().filter(|&at| is_safe(at));
    // A tie goes to the first cell, which is the nearest to Pac-Man.
    let safest = safe.min_by_key(|&at| Reverse(ghost_distances.to_ghosts.get(at)))?;
    let next = *paths.find(world.pacman, safest, is_safe)?.first()?;
    world.map.topology().direction(world.pacman, next)
}
