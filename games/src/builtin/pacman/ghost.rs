//! The habits of ghosts: when they move, and when they attack.

use dot64_core::Pos;

const ATTACK_STEPS: u8 = 20;
const REST_STEPS: u8 = 6;
const CYCLE: u8 = ATTACK_STEPS + REST_STEPS;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ghost {
    pub(super) at: Pos,
    pub(super) mood: Mood,
}

/// How far a ghost is through its cycle of attack and rest, in its own steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mood(u8);

impl Mood {
    /// Spreads `count` ghosts evenly over the cycle.
    pub(super) fn staggered(index: usize, count: usize) -> Self {
        Self((index * usize::from(CYCLE) / count) as u8)
    }

    pub(super) fn attacks(self) -> bool {
        self.0 < ATTACK_STEPS
    }

    pub(super) fn next(self) -> Self {
        Self((self.0 + 1) % CYCLE)
    }
}

/// On which of Pac-Man's steps the ghosts move too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gait {
    /// In sixteenths of Pac-Man's.
    speed: u8,
    saved_up: u8,
}

impl Gait {
    const WHOLE: u8 = 16;
    pub(super) const FULL: Self = Self { speed: Self::WHOLE, saved_up: 0 };
    pub(super) const HALF: Self = Self { speed: Self::WHOLE / 2, saved_up: 0 };

    pub(super) fn faster(self) -> Self {
        Self { speed: (self.speed + 1).min(Self::WHOLE), saved_up: 0 }
    }

    /// Counts a step of Pac-Man's. True if the ghosts take one.
    pub(super) fn tick(&mut self) -> bool {
        let total = self.saved_up + self.speed;
        self.saved_up = total % Self::WHOLE;
        total >= Self::WHOLE
    }
}
