//! Scores, and bounds on them. As in Pascal Pons's benchmark, an earlier win has a higher score.

use crate::builtin::connect4::rules::Position;

/// The score for the side to move: 0 is a draw, 1 is a win with its last disc, 2 is a win with the
/// disc before that, and so on. Losses are negative.
pub(crate) type SolverScore = i8;

pub(crate) const DRAW: SolverScore = 0;
pub(crate) const SLOWEST_WIN: SolverScore = 1;

const QUICK_PLIES: u8 = 13;

/// Returns the score of a win that leaves `free` cells empty.
pub(super) const fn win_leaving(free: u8) -> SolverScore {
    (free / 2) as SolverScore + SLOWEST_WIN
}

/// Returns the score of a win `plies` moves from now, or of a draw if the board is full before
/// then.
pub(super) const fn win_in(position: Position, plies: u8) -> SolverScore {
    match position.free_count().checked_sub(plies) {
        Some(free) => win_leaving(free),
        None => DRAW,
    }
}

/// Inclusive lower and upper bounds on a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) lower: SolverScore,
    pub(crate) upper: SolverScore,
}

impl Bounds {
    /// These bounds include every score of the larger board.
    pub(crate) const UNKNOWN: Self = Self { lower: -31, upper: 31 };

    pub(super) const fn exactly(score: SolverScore) -> Self {
        Self { lower: score, upper: score }
    }

    /// Returns the same bounds from the opponent's point of view.
    pub(crate) const fn negated(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Whether the bounds are tight enough to tell if the score reaches `target`.
    pub(crate) const fn decides(self, target: SolverScore) -> bool {
        self.lower >= target || self.upper < target
    }

    /// Returns the target of the next null-window search, or `None` if the score is known. A quick
    /// win or loss is cheap to rule out, so those come first. Most other scores are close to a
    /// draw, so the targets then move outwards from there.
    pub(crate) fn next_target(self, position: Position) -> Option<SolverScore> {
        let quick = [win_in(position, QUICK_PLIES), 1 - win_in(position, QUICK_PLIES + 1)];
        let is_early = position.free_count() >= 2 * (QUICK_PLIES + 1);
        let quick = quick.into_iter().find(|&target| is_early && !self.decides(target));
        (self.lower < self.upper)
            .then(|| quick.unwrap_or(SLOWEST_WIN).clamp(self.lower + 1, self.upper))
    }
}
