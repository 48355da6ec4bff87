//! A Life pattern as it is read from either notation.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Error, Pos};

use super::rule::LifeRule;
use crate::builtin::oscar::program::MAX_SIDE;

#[derive(Default)]
pub(super) struct Pattern {
    /// The rule, and the line that gave it.
    pub(super) rule: Option<(LifeRule, usize)>,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The start and the length of each run of live cells in a row.
    pub(super) live: Vec<(Pos, usize)>,
    pub(super) warnings: Vec<Error>,
}

impl Pattern {
    /// Makes the pattern at least this large.
    pub(super) fn cover(&mut self, rows: usize, cols: usize) -> Result<(), String> {
        (self.rows, self.cols) = (self.rows.max(rows), self.cols.max(cols));
        if self.rows.max(self.cols) > MAX_SIDE {
            return Err(format!("the pattern is too large; the limit is {MAX_SIDE}x{MAX_SIDE}"));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, at: Pos, length: usize) -> Result<(), String> {
        self.cover(at.row.saturating_add(1), at.col.saturating_add(length))?;
        match self.live.last_mut() {
            Some((last, run)) if Pos::new(last.row, last.col + *run) == at => *run += length,
            _ => self.live.push((at, length)),
        }
        Ok(())
    }
}
