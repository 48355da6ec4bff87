//! One robot, and the record of its latest step.

use alloc::string::String;

use super::instruction::{Order, Step};
use super::program::Program;
use dot64_core::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Unplaced,
    Running,
    /// Its wreck is no obstacle.
    Stopped,
}

/// What a robot did in its latest step, and what befell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Deed {
    /// As it was written when it ran.
    pub(super) step: Step,
    pub(super) order: Order,
    /// The distance to the nearest visible enemy.
    pub(super) sighting: Option<usize>,
    /// Whether it moved, laid its mine, or hit a robot.
    pub(super) succeeded: bool,
    pub(super) shots_taken: u32,
    pub(super) hit_mine: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Robot {
    pub(super) name: String,
    /// With the steps that mines have replaced.
    pub(super) program: Program,
    pub(super) energy: u32,
    pub(super) state: State,
    pub(super) at: Pos,
    /// The step that ran last, or the first before the fight.
    pub(super) current: usize,
    pub(super) deed: Option<Deed>,
}

impl Robot {
    pub(super) fn new(name: String, program: Program, energy: u32) -> Self {
        let (state, at) = (State::Unplaced, Pos::default());
        Self { name, program, energy, state, at, current: 0, deed: None }
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.deed.is_some_and(|deed| deed.order == Order::Hide)
    }

    /// Whether a shot or a mine hit it in the latest step.
    pub(super) fn is_hurt(&self) -> bool {
        self.state == State::Running
            && self.deed.is_some_and(|deed| deed.shots_taken > 0 || deed.hit_mine)
    }

    pub(super) fn lose(&mut self, energy: u32) {
        self.energy = self.energy.saturating_sub(energy);
    }

    /// Adds to the record of the step in progress.
    pub(super) fn note(&mut self, change: impl FnOnce(&mut Deed)) {
        self.deed.as_mut().map(change);
    }
}
