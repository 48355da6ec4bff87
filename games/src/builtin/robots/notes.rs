//! A fight in words: energy bars, the followed robot's program, and what its step did.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::instruction::{Order, Step};
use super::picture;
use super::robot::{Deed, Robot, State};
use super::rules::{Fight, MINE_DAMAGE, SHOT_DAMAGE};
use crate::engine::page::PageLine;
use dot64_core::Dir;

/// Twenty steps then take three columns, and six robots fit 24 lines of 40 characters.
const STEPS_PER_COLUMN: usize = 7;
const NAME_WIDTH: usize = 14;
const DESCRIPTION_WIDTH: usize = 70;

pub(super) fn notes(fight: &Fight, followed: usize, full_energy: u32) -> Vec<PageLine> {
    let standing = |(side, robot): (usize, &Robot)| {
        let doing = match robot.state {
            State::Unplaced => "to place".into(),
            State::Running => robot.program.steps[robot.current].to_string(),
            State::Stopped => "stopped".into(),
        };
        let line =
            PageLine::new(format_args!("{:NAME_WIDTH$} {doing}", cut(&robot.name, NAME_WIDTH)));
        PageLine {
            gauge: Some(robot.energy as f32 / full_energy as f32),
            selected: side == followed,
            ..line.with_pieces([picture::robot(fight, side)]).with_value(robot.energy)
        }
    };
    let robot = &fight.robots[followed];
    let mut lines: Vec<_> = fight.robots.iter().enumerate().map(standing).collect();
    lines.push(PageLine::new(cut(&robot.program.description, DESCRIPTION_WIDTH)));
    lines.extend(listing(robot).map(PageLine::new));
    lines.push(PageLine::new("Emergency").with_value(robot.program.emergency));
    // Last, because its length changes at every step.
    lines.push(PageLine::new(Account(robot)));
    lines
}

fn cut(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.into();
    }
    text.chars().take(width - "..".len()).chain("..".chars()).collect()
}

/// The program in columns, with `>` at the current step.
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

/// A robot's latest step, explained.
pub(super) struct Account<'a>(pub(super) &'a Robot);

impl Display for Account<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(deed) = self.0.deed else {
            return f.write_str(if self.0.state == State::Unplaced {
                "Place it."
            } else {
                "Ready."
            });
        };
        match (deed.step, deed.sighting) {
            (Step::Do(_), _) => {}
            (Step::Test { .. }, None) => f.write_str("None seen. ")?,
            (Step::Test { .. }, Some(away)) => write!(f, "Enemy {away} away. ")?,
        }
        write!(f, "{}.", act(deed))?;
        if deed.hit_mine {
            write!(f, " Mine! -{MINE_DAMAGE}.")?;
        }
        if deed.shots_taken > 0 {
            write!(f, " Shot! -{}.", deed.shots_taken * SHOT_DAMAGE)?;
        }
        Ok(())
    }
}

fn act(Deed { order, sighting, succeeded, .. }: Deed) -> &'static str {
    match (order, succeeded) {
        (Order::Go(Dir::UP, _), true) => "Goes up",
        (Order::Go(Dir::DOWN, _), true) => "Goes down",
        (Order::Go(Dir::LEFT, _), true) => "Goes left",
        (Order::Go(..), true) => "Goes right",
        (Order::Go(..), false) => "Its way is blocked",
        (Order::Wander, true) => "Moves at random",
        (Order::Wander, false) => "Wanders, blocked",
        (Order::Pursue, false) if sighting.is_none() => "Nobody to pursue",
        (Order::Pursue, true) => "Pursues",
        (Order::Pursue, false) => "Pursues, blocked",
        (Order::Flee, false) if sighting.is_none() => "Nobody to flee",
        (Order::Flee, true) => "Flees",
        (Order::Flee, false) => "Flees, blocked",
        (Order::Mine, true) => "Lays a mine",
        (Order::Mine, false) => "No room for a mine",
        (Order::Hide, _) => "Hides for a step",
        (Order::ShootAcross, true) => "Shoots across, hits",
        (Order::ShootAcross, false) => "Shoots across",
        (Order::ShootUpOrDown, true) => "Shoots up or down, hits",
        (Order::ShootUpOrDown, false) => "Shoots up or down",
    }
}
