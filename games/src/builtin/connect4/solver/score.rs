//! Scores, as Pascal Pons's benchmark counts them: the sooner the win, the higher.

use crate::builtin::connect4::rules::Position;

/// For the side to move: 0 is a draw, 1 a win with its last disc, 2 a win with the one before, and
/// so on. Losses are negative.
pub(crate) type Score = i8;

pub(crate) const DRAW: Score = 0;
pub(crate) const SLOWEST_WIN: Score = 1;

const QUICK_PLIES: u8 = 13;

/// The score of a win that leaves so many cells free.
pub(super) const fn win_leaving(free: u8) -> Score {
    (free / 2) as Score + SLOWEST_WIN
}

/// The score of a win so many plies from now, or a draw if the board is full by then.
pub(super) const fn win_in(position: Position, plies: u8) -> Score {
    match position.free_count().checked_sub(plies) {
        Some(free) => win_leaving(free),
        None => DRAW,
    }
}

/// What is known of a score. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) lower: Score,
    pub(crate) upper: Score,
}

impl Bounds {
    /// Wider than the scores of the largest board.
    pub(crate) const UNKNOWN: Self = Self { lower: -31, upper: 31 };

    pub(super) const fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    /// The same, as the other side sees it.
    pub(crate) const fn negated(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Whether they tell if the score reaches the target.
    pub(crate) const fn settle(self, target: Score) -> bool {
        self.lower >= target || self.upper < target
    }

    /// The next target to try, unless the score is known. A quick end is cheap to rule out; most
    /// other scores are near a draw, so it goes outwards from there.
    pub(crate) fn next_target(self, position: Position) -> Option<Score> {
        let quick = [win_in(position, QUICK_PLIES), 1 - win_in(position, QUICK_PLIES + 1)];
        let is_early = position.free_count() >= 2 * (QUICK_PLIES + 1);
        let quick = quick.into_iter().find(|&target| is_early && !self.settle(target));
        (self.lower < self.upper)
            .then(|| quick.unwrap_or(SLOWEST_WIN).clamp(self.lower + 1, self.upper))
    }
}
