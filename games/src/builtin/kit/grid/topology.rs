//! Which cells of a board are neighbours.

use dot64_core::{Dir, Pos, Size};

/// The shape of a board: its size, whether its edges wrap around, and whether a cell has four
/// neighbours or eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub(crate) size: Size,
    wraps: bool,
    dirs: &'static [Dir],
}

impl Topology {
    pub(crate) const fn bounded(size: Size) -> Self {
        Self { size, wraps: false, dirs: &Dir::FOUR }
    }

    pub(crate) const fn torus(size: Size) -> Self {
        Self { size, wraps: true, dirs: &Dir::FOUR }
    }

    pub(crate) const fn with_diagonals(self) -> Self {
        Self { dirs: &Dir::EIGHT, ..self }
    }

    pub(crate) fn step(self, from: Pos, dir: Dir) -> Option<Pos> {
        if !self.wraps {
            return self.size.step(from, dir);
        }
        let around = |at: usize, by: i8, length: usize| match at.checked_add_signed(by.into()) {
            None => length - 1,
            Some(to) if to == length => 0,
            Some(to) => to,
        };
        let row = around(from.row, dir.down, self.size.rows);
        Some(Pos::new(row, around(from.col, dir.right, self.size.cols)))
    }

    /// Iterates over the directions in which one can leave a cell, each with the cell that it leads
    /// to.
    pub(crate) fn exits(self, from: Pos) -> impl Iterator<Item = (Dir, Pos)> + Clone {
        self.dirs.iter().filter_map(move |&dir| Some((dir, self.step(from, dir)?)))
    }

    pub(crate) fn neighbours(self, of: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.exits(of).map(|(_, to)| to)
    }

    /// Returns the direction of the step from `from` to `to`, or `None` if they are not neighbours.
    pub(crate) fn direction(self, from: Pos, to: Pos) -> Option<Dir> {
        self.exits(from).find_map(|(dir, next)| (next == to).then_some(dir))
    }

    /// Returns the number of steps between two cells, if nothing is in the way.
    pub(crate) fn distance(self, from: Pos, to: Pos) -> usize {
        let along = |from: usize, to: usize, length: usize| {
            let direct = from.abs_diff(to);
            if self.wraps { direct.min(length - direct) } else { direct }
        };
        let rows = along(from.row, to.row, self.size.rows);
        let cols = along(from.col, to.col, self.size.cols);
        if self.dirs.len() == Dir::EIGHT.len() { rows.max(cols) } else { rows + cols }
    }
}
