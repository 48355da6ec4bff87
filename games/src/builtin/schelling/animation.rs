//! The animation of one move: a resident shimmers at home, crosses the town and arrives.
//!
//! A town needs about sixty moves to split, so only the first few are shown in full. For the later
//! ones only the arrival is shown, each for a shorter time.

use dot64_core::Pos;

use super::rules::Relocation;
use crate::render::look::{Level, Look};

const FULL_ANIMATIONS: u32 = 3;
const LEAVING_TICKS: u32 = 18;
const TICKS_PER_CELL: u32 = 3;
const ARRIVING_TICKS: u32 = 8;
const MIN_ARRIVING_TICKS: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct MoveAnimation {
    pub(super) relocation: Relocation,
    /// How many cells the resident is from the old home.
    travelled: usize,
    arriving_ticks: u32,
}

impl MoveAnimation {
    /// Starts the animation of a move that follows `earlier_moves` others.
    pub(super) fn new(relocation: Relocation, earlier_moves: u32) -> Self {
        let whole = Self { relocation, travelled: 0, arriving_ticks: ARRIVING_TICKS };
        let Some(earlier_short_ones) = earlier_moves.checked_sub(FULL_ANIMATIONS) else {
            return whole;
        };
        let arriving_ticks =
            ARRIVING_TICKS.saturating_sub(earlier_short_ones).max(MIN_ARRIVING_TICKS);
        Self { travelled: whole.length(), arriving_ticks, ..whole }
    }

    fn length(self) -> usize {
        let Relocation { from, to, .. } = self.relocation;
        from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
    }

    /// Moves one cell further. It returns `None` once the resident has arrived.
    pub(super) fn next(self) -> Option<Self> {
        (self.travelled < self.length()).then_some(Self { travelled: self.travelled + 1, ..self })
    }

    /// The resident's cell, on a straight line between the two homes.
    pub(super) fn place(self) -> Pos {
        let (Relocation { from, to, .. }, length) = (self.relocation, self.length());
        let along = |from, to| {
            (from * (length - self.travelled) + to * self.travelled + length / 2) / length
        };
        Pos::new(along(from.row, to.row), along(from.col, to.col))
    }

    /// How long the resident stays on this cell.
    pub(super) fn ticks(self) -> u32 {
        match self.travelled {
            0 => LEAVING_TICKS,
            travelled if travelled < self.length() => TICKS_PER_CELL,
            _ => self.arriving_ticks,
        }
    }

    /// Until it arrives, the resident has a level that neither kind has, so that it stands out from
    /// both.
    pub(super) fn look(self, own: Level) -> Look {
        match self.travelled {
            0 => Look::Threat(Level::Medium),
            travelled if travelled < self.length() => Look::MEDIUM,
            _ => Look::Steady(own),
        }
    }
}
