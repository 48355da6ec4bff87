//! Thinking is counted, not timed, so that games repeat exactly.

/// Thinking that may still be done in this tick.
///
/// A unit is about 10 ns on a PC and 150 ns on a Pi 3.
#[derive(Debug)]
pub(crate) struct Work(u32);

impl Work {
    /// What strengths and limits are counted in. It is part of the rules: another value would give
    /// other games.
    pub(crate) const SEARCH_BUDGET: u32 = 50_000;

    /// Half of a Pi 3's tick.
    pub(super) const SLICE: u32 = 50_000;

    pub(crate) const fn new(units: u32) -> Self {
        Self(units)
    }

    /// The work of one tick on a Pi or a PC.
    pub(crate) const fn slice() -> Self {
        Self(Self::SLICE)
    }

    /// Pays for one piece of work, or says that it must wait. The last piece may overdraw, so any
    /// budget makes progress.
    pub(crate) fn spend(&mut self, units: u32) -> bool {
        let any_left = self.0 > 0;
        self.0 = self.0.saturating_sub(units);
        any_left
    }
}
