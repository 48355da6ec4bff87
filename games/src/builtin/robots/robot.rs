//! One robot, and the record of its last step.

use alloc::string::String;

use dot64_core::Pos;

use super::instruction::{Instruction, ProgramStep};
use super::program::RobotProgram;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RobotState {
    Unplaced,
    Running,
    /// The robot has run out of energy. It no longer blocks its cell.
    Stopped,
}

/// What a robot did in its last step, and what happened to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StepRecord {
    /// The step as it was when it ran. A mine may have replaced it in the program since.
    pub(super) step: ProgramStep,
    pub(super) instruction: Instruction,
    /// The distance to the nearest visible enemy, if there was one.
    pub(super) enemy_distance: Option<usize>,
    /// Whether the robot moved, laid its mine, or hit another robot.
    pub(super) succeeded: bool,
    pub(super) shots_taken: u32,
    pub(super) hit_mine: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Robot {
    pub(super) name: String,
    /// The robot's own copy of its program, because stepping on a mine replaces a step.
    pub(super) program: RobotProgram,
    pub(super) energy: u32,
    pub(super) state: RobotState,
    pub(super) at: Pos,
    /// The index of the step that ran last, or 0 before the fight.
    pub(super) current: usize,
    pub(super) last_step: Option<StepRecord>,
}

impl Robot {
    pub(super) fn new(name: String, program: RobotProgram, energy: u32) -> Self {
        let (state, at) = (RobotState::Unplaced, Pos::default());
        Self { name, program, energy, state, at, current: 0, last_step: None }
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.last_step.is_some_and(|record| record.instruction == Instruction::Hide)
    }

    /// Whether a shot or a mine hit the robot in the last step.
    pub(super) fn is_hurt(&self) -> bool {
        self.state == RobotState::Running
            && self.last_step.is_some_and(|record| record.shots_taken > 0 || record.hit_mine)
    }

    pub(super) fn lose(&mut self, energy: u32) {
        self.energy = self.energy.saturating_sub(energy);
    }

    /// Updates the record of the step in progress.
    pub(super) fn update_record(&mut self, change: impl FnOnce(&mut StepRecord)) {
        self.last_step.as_mut().map(change);
    }
}
