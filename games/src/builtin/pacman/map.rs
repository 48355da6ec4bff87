//! A maze: its walls, and where everyone starts. Its edges wrap around.

use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};

use crate::builtin::kit::grid::{Grid, Topology};

pub(super) const MAX_GHOSTS: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct PacmanMap {
    pub(super) walls: Grid<bool>,
    pub(super) pacman: Pos,
    pub(super) ghosts: Vec<Pos>,
}

impl PacmanMap {
    pub(super) fn size(&self) -> Size {
        self.walls.size()
    }

    pub(super) fn topology(&self) -> Topology {
        Topology::torus(self.size())
    }

    pub(super) fn is_open(&self, at: Pos) -> bool {
        !self.walls[at]
    }

    /// Returns the next cell in this direction, unless it is a wall.
    pub(super) fn step(&self, from: Pos, dir: Dir) -> Option<Pos> {
        self.topology().step(from, dir).filter(|&to| self.is_open(to))
    }

    pub(super) fn exits(&self, from: Pos) -> impl Iterator<Item = (Dir, Pos)> + Clone {
        self.topology().exits(from).filter(move |&(_, to)| self.is_open(to) && to != from)
    }
}
