//! The report's three maps: the distance from the ghosts, the distance from Pac-Man, and the first
//! minus the second. Where that is positive, he can get there before any ghost.

use super::rules::World;
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::stat::{Measure, Stat};
use dot64_core::Pos;

pub(super) struct Survey {
    pub(super) to_ghosts: DistanceMap,
}

impl Survey {
    pub(super) fn new(world: &World) -> Self {
        let mut survey = Self { to_ghosts: DistanceMap::new(world.map.topology()) };
        survey.update(world);
        survey
    }

    pub(super) fn update(&mut self, world: &World) {
        let ghosts = world.ghosts.iter().map(|ghost| ghost.at);
        self.to_ghosts.fill(ghosts, |at| world.map.is_open(at));
    }

    /// `None` where either side cannot get to.
    pub(super) fn difference(&self, world: &World, at: Pos) -> Option<i32> {
        Some(self.to_ghosts.get(at)? as i32 - world.to_pacman.get(at)? as i32)
    }

    pub(super) fn stats(&self, world: &World) -> [Stat; 3] {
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
