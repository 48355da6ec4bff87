//! The three maps of Libersat's report: the distance from the ghosts, the distance from Pac-Man,
//! and the first minus the second. Where that difference is positive, Pac-Man can arrive before any
//! ghost.

use dot64_core::Pos;

use super::rules::PacmanWorld;
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::stat::{Measure, Stat};

pub(super) struct GhostDistances {
    pub(super) to_ghosts: DistanceMap,
}

impl GhostDistances {
    pub(super) fn new(world: &PacmanWorld) -> Self {
        let mut ghost_distances = Self { to_ghosts: DistanceMap::new(world.map.topology()) };
        ghost_distances.update(world);
        ghost_distances
    }

    pub(super) fn update(&mut self, world: &PacmanWorld) {
        let ghosts = world.ghosts.iter().map(|ghost| ghost.at);
        self.to_ghosts.fill(ghosts, |at| world.map.is_open(at));
    }

    /// Returns how many steps before the nearest ghost Pac-Man can reach a cell, or `None` if
    /// either cannot reach it.
    pub(super) fn difference(&self, world: &PacmanWorld, at: Pos) -> Option<i32> {
        Some(self.to_ghosts.get(at)? as i32 - world.to_pacman.get(at)? as i32)
    }

    pub(super) fn stats(&self, world: &PacmanWorld) -> [Stat; 3] {
        let size = world.map.size();
        let table = |name, value: &dyn Fn(Pos) -> Option<i32>| {
            let row = |row| (0..size.cols).map(|col| value(Pos::new(row, col))).collect();
            Stat::new(name, Measure::Map((0..size.rows).map(row).collect()))
        };
        [
            table("ghost_map", &|at| Some(self.to_ghosts.get(at)? as i32)),
            table("pacman_map", &|at| Some(world.to_pacman.get(at)? as i32)),
            table("difference_map", &|at| self.difference(world, at)),
        ]
    }
}
