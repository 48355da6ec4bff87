//! The notes beside the board: each robot's energy, the followed robot's program, and what its last
//! step did.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use dot64_core::Dir;

use super::instruction::{Instruction, ProgramStep};
use super::robot::{Robot, RobotState, StepRecord};
use super::rules::{Fight, MINE_DAMAGE, SHOT_DAMAGE};
use super::view;
use crate::engine::page::PageLine;

/// With this many, twenty steps take three columns, and the notes for six robots fit into 24 lines
/// of 40 characters.
const STEPS_PER_COLUMN: usize = 7;
const NAME_WIDTH: usize = 14;
const DESCRIPTION_WIDTH: usize = 70;

pub(super) fn notes(fight: &Fight, followed: usize, full_energy: u32) -> Vec<PageLine> {
    let standing = |(side, robot): (usize, &Robot)| {
        let doing = match robot.state {
            RobotState::Unplaced => "to place".into(),
            RobotState::Running => robot.program.steps[robot.current].to_string(),
            RobotState::Stopped => "stopped".into(),
        };
        let line = PageLine::new(format_args!(
            "{:NAME_WIDTH$} {doing}",
            truncated(&robot.name, NAME_WIDTH)
        ));
        PageLine {
            gauge: Some(robot.energy as f32 / full_energy as f32),
            selected: side == followed,
            ..line.with_pieces([view::robot(fight, side)]).with_value(robot.energy)
        }
    };
    let robot = &fight.robots[followed];
    let mut lines: Vec<_> = fight.robots.iter().enumerate().map(standing).collect();
    lines.push(PageLine::new(truncated(&robot.program.description, DESCRIPTION_WIDTH)));
    lines.extend(listing(robot).map(PageLine::new));
    lines.push(PageLine::new("Emergency").with_value(robot.program.emergency));
    // This line comes last, because its length changes at every step.
    lines.push(PageLine::new(StepExplanation(robot)));
    lines
}

fn truncated(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.into();
    }
    text.chars().take(width - "..".len()).chain("..".chars()).collect()
}

/// Lists the program in columns, with `>` at the current step.
fn listing(robot: &Robot) -> impl Iterator<Item = String> {
    let steps = &robot.program.steps;
    let rows = steps.len().div_ceil(steps.len().div_ceil(STEPS_PER_COLUMN));
    (0..rows).map(move |row| {
        let entry = |index: usize| {
            let mark = if index == robot.current { '>' } else { ' ' };
            format!("{:2}{mark}{:9}", index + 1, steps[index].to_string())
        };
        (row..steps.len()).step_by(rows).map(entry).collect::<String>().trim_end().into()
    })
}

/// Displays a sentence that explains a robot's last step.
pub(super) struct StepExplanation<'a>(pub(super) &'a Robot);

impl Display for StepExplanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(record) = self.0.last_step else {
            return f.write_str(if self.0.state == RobotState::Unplaced {
                "Place it."
            } else {
                "Ready."
            });
        };
        match (record.step, record.enemy_distance) {
            (ProgramStep::Do(_), _) => {}
            (ProgramStep::Test { .. }, None) => f.write_str("None seen. ")?,
            (ProgramStep::Test { .. }, Some(away)) => write!(f, "Enemy {away} away. ")?,
        }
        write!(f, "{}.", describe_action(record))?;
        if record.hit_mine {
            write!(f, " Mine! -{MINE_DAMAGE}.")?;
        }
        if record.shots_taken > 0 {
            write!(f, " Shot! -{}.", record.shots_taken * SHOT_DAMAGE)?;
        }
        Ok(())
    }
}

fn describe_action(
    StepRecord { instruction, enemy_distance, succeeded, .. }: StepRecord,
) -> &'static str {
    match (instruction, succeeded) {
        (Instruction::Go(Dir::UP, _), true) => "Goes up",
        (Instruction::Go(Dir::DOWN, _), true) => "Goes down",
        (Instruction::Go(Dir::LEFT, _), true) => "Goes left",
        (Instruction::Go(..), true) => "Goes right",
        (Instruction::Go(..), false) => "Its way is blocked",
        (Instruction::Wander, true) => "Moves at random",
        (Instruction::Wander, false) => "Wanders, blocked",
        (Instruction::Pursue, false) if enemy_distance.is_none() => "Nobody to pursue",
        (Instruction::Pursue, true) => "Pursues",
        (Instruction::Pursue, false) => "Pursues, blocked",
        (Instruction::Flee, false) if enemy_distance.is_none() => "Nobody to flee",
        (Instruction::Flee, true) => "Flees",
        (Instruction::Flee, false) => "Flees, blocked",
        (Instruction::Mine, true) => "Lays a mine",
        (Instruction::Mine, false) => "No room for a mine",
        (Instruction::Hide, _) => "Hides for a step",
        (Instruction::ShootAcross, true) => "Shoots across, hits",
        (Instruction::ShootAcross, false) => "Shoots across",
        (Instruction::ShootUpOrDown, true) => "Shoots up or down, hits",
        (Instruction::ShootUpOrDown, false) => "Shoots up or down",
    }
}
