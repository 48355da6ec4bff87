//! The timing of the ghosts: on which steps they move, and when they attack.

use dot64_core::Pos;

const ATTACK_STEPS: u8 = 20;
const REST_STEPS: u8 = 6;
const CYCLE: u8 = ATTACK_STEPS + REST_STEPS;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ghost {
    pub(super) at: Pos,
    pub(super) phase: AttackPhase,
}

/// How far a ghost is through its cycle of attacking and resting, counted in its own steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AttackPhase(u8);

impl AttackPhase {
    /// Returns the starting phase of ghost number `index`, so that `count` ghosts are spread evenly
    /// over the cycle.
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

/// The ghosts' speed, which decides on which of Pac-Man's steps they also move.
#[derive(Clone, Copy, Debug)]
pub(super) struct GhostSpeed {
    /// The speed in sixteenths of Pac-Man's.
    speed: u8,
    remainder: u8,
}

impl GhostSpeed {
    const WHOLE: u8 = 16;
    pub(super) const FULL: Self = Self { speed: Self::WHOLE, remainder: 0 };
    pub(super) const HALF: Self = Self { speed: Self::WHOLE / 2, remainder: 0 };

    pub(super) fn faster(self) -> Self {
        Self { speed: (self.speed + 1).min(Self::WHOLE), remainder: 0 }
    }

    /// Counts one of Pac-Man's steps, and returns whether the ghosts move in it.
    pub(super) fn tick(&mut self) -> bool {
        let total = self.remainder + self.speed;
        self.remainder = total % Self::WHOLE;
        total >= Self::WHOLE
    }
}
