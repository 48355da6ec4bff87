//! Connects Robots to the console. The user may first place the robots, and then follows one of
//! them through the fight.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::{Button, Dir, MATRIX, Pos};

use super::energy_bars::{EnergyBars, FOOTER_ROWS};
use super::instruction::Instruction;
use super::notes::{StepExplanation, notes};
use super::robot::{Robot, RobotState};
use super::rules::Fight;
use super::settings::ENERGY;
use super::{duel, lineup, view};
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, MAX_SIDES, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::on_off::OnOff;
use crate::render::text::{Caption, caption};
use crate::render::view::View;

const TICKS_PER_STEP: u32 = 15;
/// A pause before the fight, so that the last robot can be seen where it was placed.
const READY_TICKS: u32 = 45;
/// The pause after a hit. Together with the next step, it lasts for one whole period of a flash.
const HIT_TICKS: u32 = 12;
const STANDINGS_TICKS: u32 = 90;

const PLACING_KEYS: &[Hint] = &[
    Hint::new(Button::DIRECTIONS, "move"),
    Hint::new(&[Button::A], "place"),
    Hint::new(&[Button::B], "take back"),
];
const WATCHING_KEYS: &[Hint] = &[
    Hint::new(Button::DIRECTIONS, "follow another"),
    Hint::new(&[Button::A], "explain"),
    Hint::new(&[Button::B], "say who"),
];

struct RobotsGame {
    fight: Fight,
    full_energy: u32,
    /// The cursor for placing robots. It is `None` once the fight has begun.
    cursor: Option<Pos>,
    followed: usize,
    /// Whether the fight is paused to show a hit, or a robot that has stopped.
    is_paused: bool,
    /// The robots that have just stopped, while that is being shown.
    stopping: ArrayVec<usize, MAX_SIDES>,
    cue: Option<Cue>,
}

pub(super) fn start(settings: &Settings, rng: Rng) -> Started {
    let set_up = if duel::is_wanted(settings) { duel::fight } else { lineup::fight };
    let fight = set_up(settings, rng)?;
    let cursor = fight.next_to_place().map(|_| fight.size().centre());
    Ok(Box::new(RobotsGame {
        fight,
        full_energy: settings.number(&ENERGY) as u32,
        cursor,
        followed: 0,
        is_paused: false,
        stopping: ArrayVec::new(),
        cue: None,
    }))
}

impl RobotsGame {
    fn piece(&self, at: Pos) -> Cell {
        view::cell(&self.fight, self.cursor.is_none().then_some(self.followed), at)
    }

    fn place(&mut self, cursor: Pos, action: Action) -> Result<(), &'static str> {
        self.cursor = Some(match action {
            Action::Move(dir) => self.fight.size().step(cursor, dir).unwrap_or(cursor),
            Action::A => self.fight.place(cursor).map(|()| cursor)?,
            Action::Click(at) => self.fight.place(at).map(|()| at)?,
            Action::B => self.fight.take_back().ok_or("No robot is placed yet")?,
            Action::Step | Action::TimeUp | Action::Button(_) => cursor,
        });
        Ok(())
    }

    fn watch(&mut self, action: Action) -> Reply {
        let robot = &self.fight.robots[self.followed];
        match action {
            Action::Move(dir) => {
                self.follow_another(matches!(dir, Dir::DOWN | Dir::RIGHT));
                return Reply::Say(caption(self.followed + 1));
            }
            Action::Click(at) => self.followed = self.fight.robot_at(at).unwrap_or(self.followed),
            Action::A => return Reply::Say(caption(StepExplanation(robot))),
            Action::B => {
                let (name, energy, step) =
                    (&robot.name, robot.energy, robot.program.steps[robot.current]);
                return Reply::Say(caption(format_args!("{name:.20} {energy}: {step}")));
            }
            Action::Step | Action::TimeUp | Action::Button(_) => {}
        }
        Reply::Done
    }

    fn step(&mut self) -> Progress {
        let mut stopped = self.fight.running();
        self.fight.step();
        if self.fight.robots[self.followed].state == RobotState::Stopped {
            self.follow_another(true);
        }
        stopped.retain(|side| self.fight.robots[*side].state == RobotState::Stopped);
        let (cue, ticks) = if !self.fight.winners.is_empty() {
            return Progress::Stepped;
        } else if !stopped.is_empty() {
            (Cue::Hurt, STANDINGS_TICKS)
        } else if self.fight.robots.iter().any(Robot::is_hurt) {
            (Cue::Clear, HIT_TICKS)
        } else {
            self.cue = self.fight.robots.iter().filter_map(step_cue).max();
            return Progress::Stepped;
        };
        (self.is_paused, self.stopping, self.cue) = (true, stopped, Some(cue));
        Progress::Animating(ticks)
    }

    fn follow_another(&mut self, forwards: bool) {
        let count = self.fight.robots.len();
        let mut others = (1..count)
            .map(|offset| (self.followed + offset) % count)
            .filter(|&side| self.fight.robots[side].state == RobotState::Running);
        self.followed =
            if forwards { others.next() } else { others.next_back() }.unwrap_or(self.followed);
    }
}

/// Returns the sound of a robot's last step, if it has one.
fn step_cue(robot: &Robot) -> Option<Cue> {
    let record = robot.last_step.filter(|_| robot.state == RobotState::Running)?;
    match record.instruction {
        Instruction::ShootAcross | Instruction::ShootUpOrDown => Some(Cue::Shot),
        Instruction::Mine if record.succeeded => Some(Cue::Place),
        _ => None,
    }
}

impl Game for RobotsGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        match self.cursor {
            Some(cursor) => {
                self.place(cursor, action).map_or_else(Reply::Refused, |()| Reply::Done)
            }
            None => self.watch(action),
        }
    }

    /// A step takes only a few microseconds, so it is never spread over several ticks.
    fn advance(&mut self, _: &mut Work) -> Progress {
        self.cue = None;
        if self.fight.next_to_place().is_some() {
            return Progress::NeedsInput;
        }
        if self.cursor.take().is_some() {
            return Progress::Animating(READY_TICKS);
        }
        if core::mem::take(&mut self.is_paused) {
            self.stopping.clear();
            return Progress::Stepped;
        }
        if !self.fight.winners.is_empty() {
            return Progress::Over;
        }
        self.step()
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::WITHOUT_FAINT.marking_player()
    }

    fn cell(&self, at: Pos) -> Cell {
        let cell = self.piece(at);
        if self.stopping.iter().any(|&side| self.fight.robots[side].at == at)
            && cell.look == Look::OFF
        {
            return cell.with_look(Look::Flash(Level::Full));
        }
        if self.cursor == Some(at) { cell.with_look(cell.look.under_cursor()) } else { cell }
    }

    fn status(&self) -> Status {
        let (robots, winners) = (&self.fight.robots, &self.fight.winners);
        let scores = robots.iter().map(|robot| robot.energy.into());
        let placing = Status {
            has_points: false,
            has_gauges: true,
            outside: Look::FAINT.white(),
            cursor: self.cursor,
            ..Status::new(self.fight.size(), Pace::Turns, scores)
        };
        if self.cursor.is_some() {
            return placing;
        }
        let reason = if winners.len() == 1 { "The last robot running" } else { "Stopped together" };
        Status {
            footer_rows: FOOTER_ROWS,
            focus: Some(robots[self.followed].at),
            outcome: (!winners.is_empty()).then(|| Outcome::new(winners.clone(), reason)),
            pace: Pace::Simulation(TICKS_PER_STEP),
            ..placing
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        let cell = self.cell(at);
        if view.is_colour {
            view::in_colour(&self.fight, cell, at, view)
        } else if view.is_on_off && cell == Cell::WALL {
            // An on/off panel leaves out everything faint, such as the empty part of a bar.
            // Obstacles must stay visible, so they are made brighter.
            cell.light().with_look(Look::DIM)
        } else {
            cell.light()
        }
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        let Self { ref fight, followed, full_energy, ref stopping, .. } = *self;
        let bars = EnergyBars { fight, followed, full_energy, stopping, view };
        if view.size != MATRIX {
            bars.gauges(led)
        } else if self.cursor.is_some() {
            None
        } else if !stopping.is_empty() || view.is_overview && !fight.winners.is_empty() {
            Some(bars.standings(led))
        } else {
            bars.footer(led)
        }
    }

    fn side_light(&self, side: usize) -> Light {
        view::hue(side).with_look(Look::FULL)
    }

    fn cue(&self) -> Option<Cue> {
        self.cue
    }

    fn keys(&self) -> &'static [Hint] {
        if self.cursor.is_some() { PLACING_KEYS } else { WATCHING_KEYS }
    }

    fn tip(&self, _: View) -> Option<Caption> {
        let robot = &self.fight.robots[self.fight.next_to_place()?];
        Some(caption(format_args!("{:.20}?", robot.name)))
    }

    fn stats(&self) -> Vec<Stat> {
        let energies = self.fight.robots.iter().enumerate().map(|(side, robot)| {
            let name = format!("energy-{}", side + 1);
            Stat::count(&name, robot.energy as usize).charted(view::colour(side))
        });
        energies.chain([Stat::count("running", self.fight.running().len())]).collect()
    }

    fn notes(&self) -> Vec<PageLine> {
        notes(&self.fight, self.fight.next_to_place().unwrap_or(self.followed), self.full_energy)
    }

    fn side_name(&self, side: usize) -> Option<&str> {
        self.fight.robots.get(side).map(|robot| robot.name.as_str())
    }
}
