//! The two sides of a game.

use core::cmp::Ordering;

/// One of the two sides. A moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::A, Self::B];

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// Returns the side for which `standing` is higher, or `None` for a tie.
    pub(crate) fn leader<T: Ord>(standing: impl Fn(Self) -> T) -> Option<Self> {
        match standing(Self::A).cmp(&standing(Self::B)) {
            Ordering::Greater => Some(Self::A),
            Ordering::Less => Some(Self::B),
            Ordering::Equal => None,
        }
    }
}
