//! A set of cells, stored as one `u64` for each row.
//!
//! The search for a way out copies thousands of mazes and moves their chasers. With this form a
//! copy does not allocate, and a flood fill handles a whole row at once.

use dot64_core::{Pos, Size};

pub(super) const MAX_SIDE: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct BitRows([u64; MAX_SIDE]);

impl BitRows {
    pub(super) const EMPTY: Self = Self([0; MAX_SIDE]);

    pub(super) fn contains(&self, at: Pos) -> bool {
        self.0[at.row] >> at.col & 1 == 1
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(super) fn insert(&mut self, at: Pos) {
        self.0[at.row] |= 1 << at.col;
    }

    pub(super) fn remove(&mut self, at: Pos) {
        self.0[at.row] &= !(1 << at.col);
    }

    pub(super) fn flip(&mut self, at: Pos) {
        self.0[at.row] ^= 1 << at.col;
    }

    /// Returns the cells that are fewer steps from `goal` than `from` is, where the cells of this
    /// set are obstacles. Returns `None` if no path joins the two.
    pub(super) fn nearer_than(&self, from: Pos, goal: Pos, size: Size) -> Option<Self> {
        let on_board = u64::MAX >> (MAX_SIDE - size.cols);
        let (mut nearer, mut reached) = (&mut Self::EMPTY.clone(), &mut Self::EMPTY.clone());
        reached.insert(goal);
        while !reached.contains(from) {
            core::mem::swap(&mut nearer, &mut reached);
            let mut gained = 0;
            for row in 0..size.rows {
                let here = nearer.0[row];
                let (above, below) = (row.saturating_sub(1), (row + 1).min(size.rows - 1));
                let around = here << 1 | here >> 1 | nearer.0[above] | nearer.0[below];
                reached.0[row] = here | around & on_board & !self.0[row];
                gained |= reached.0[row] ^ here;
            }
            if gained == 0 {
                return None;
            }
        }
        Some(nearer.clone())
    }
}
