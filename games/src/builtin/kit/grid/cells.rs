//! A two-dimensional array, with a value for each cell of a board.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use dot64_core::{Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn new(size: Size, value: T) -> Self {
        Self { size, cells: vec![value; size.area()] }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn fill(&mut self, value: T) {
        self.cells.fill(value);
    }

    /// Copies the cells of another grid of the same size, without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
    }

    /// Iterates over every position and its value, in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Pos, T)> + Clone {
        self.size.positions().zip(self.cells.iter().copied())
    }
}

impl<T: Copy> Grid<Option<T>> {
    /// Applies one step of gravity: every piece with a gap anywhere below it drops by one row.
    /// Returns whether anything moved.
    pub(crate) fn fall(&mut self) -> bool {
        let mut fell = false;
        for below in (self.size.cols..self.cells.len()).rev() {
            if self.cells[below].is_none() {
                self.cells[below] = self.cells[below - self.size.cols].take();
                fell |= self.cells[below].is_some();
            }
        }
        fell
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, at: Pos) -> &T {
        debug_assert!(self.size.contains(at));
        &self.cells[self.size.index(at)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, at: Pos) -> &mut T {
        debug_assert!(self.size.contains(at));
        &mut self.cells[self.size.index(at)]
    }
}
