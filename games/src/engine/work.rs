//! Computing is limited by counting it and not by a clock, so that a game is the same on every
//! machine.

/// The amount of computing that a game may still do in this tick.
///
/// A unit is about 10 ns on a PC and 150 ns on a Pi 3.
#[derive(Debug)]
pub(crate) struct Work(u32);

impl Work {
    /// The unit in which the budgets of searches are stated. Changing it would change the
    /// computer's moves, and so the results of seeded games.
    pub(crate) const SEARCH_BUDGET: u32 = 50_000;

    /// The work that a Pi 3 does in half a tick.
    pub(super) const SLICE: u32 = 50_000;

    pub(crate) const fn new(units: u32) -> Self {
        Self(units)
    }

    /// The work of one tick on a Pi or a PC.
    pub(crate) const fn slice() -> Self {
        Self(Self::SLICE)
    }

    /// Deducts the cost of one piece of work. Returns false if nothing was left, and the piece must
    /// then wait for the next tick. The last piece may cost more than is left, so that any budget
    /// makes progress.
    pub(crate) fn spend(&mut self, units: u32) -> bool {
        let any_left = self.0 > 0;
        self.0 = self.0.saturating_sub(units);
        any_left
    }
}
