//! One move, slowed down: a resident shivers at home, crosses the town and arrives.
//!
//! A town needs some sixty moves to split. So only the first few are shown in full, which explains
//! them. The later ones only arrive, and follow each other ever faster.

use super::rules::Relocation;
use crate::render::look::{Level, Look};
use dot64_core::Pos;

const FULL_TRIPS: u32 = 3;
const LEAVING_TICKS: u32 = 18;
const TICKS_PER_CELL: u32 = 3;
const ARRIVING_TICKS: u32 = 8;
const MIN_ARRIVING_TICKS: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) relocation: Relocation,
    /// Cells from the old home.
    gone: usize,
    arriving_ticks: u32,
}

impl Trip {
    /// For the move that comes after so many others.
    pub(super) fn new(relocation: Relocation, earlier_moves: u32) -> Self {
        let whole = Self { relocation, gone: 0, arriving_ticks: ARRIVING_TICKS };
        let Some(earlier_short_trips) = earlier_moves.checked_sub(FULL_TRIPS) else { return whole };
        let arriving_ticks =
            ARRIVING_TICKS.saturating_sub(earlier_short_trips).max(MIN_ARRIVING_TICKS);
        Self { gone: whole.length(), arriving_ticks, ..whole }
    }

    fn length(self) -> usize {
        let Relocation { from, to, .. } = self.relocation;
        from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
    }

    /// One cell further, unless the resident has arrived.
    pub(super) fn next(self) -> Option<Self> {
        (self.gone < self.length()).then_some(Self { gone: self.gone + 1, ..self })
    }

    /// On a straight line between the two homes.
    pub(super) fn place(self) -> Pos {
        let (Relocation { from, to, .. }, length) = (self.relocation, self.length());
        let along = |from, to| (from * (length - self.gone) + to * self.gone + length / 2) / length;
        Pos::new(along(from.row, to.row), along(from.col, to.col))
    }

    /// For how long it stays at this place.
    pub(super) fn ticks(self) -> u32 {
        match self.gone {
            0 => LEAVING_TICKS,
            gone if gone < self.length() => TICKS_PER_CELL,
            _ => self.arriving_ticks,
        }
    }

    /// Until it arrives it has a level that neither kind has, so it stands out from both.
    pub(super) fn look(self, own: Level) -> Look {
        match self.gone {
            0 => Look::Threat(Level::Medium),
            gone if gone < self.length() => Look::MEDIUM,
            _ => Look::Steady(own),
        }
    }
}
