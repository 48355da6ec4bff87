//! The rules of a fight.
//!
//! Each phase of a step first collects what every robot wants to do, and only then changes
//! anything. Ties are broken at random. So the order of the robots gives no advantage.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::{Dir, Pos, Size};

use super::instruction::{Instruction, ProgramStep, TEST_COST};
use super::robot::{Robot, RobotState, StepRecord};
use super::terrain::Terrain;
use crate::builtin::kit::grid::{Grid, Topology, choose};
use crate::engine::{MAX_SIDES, Rng};

pub(super) const SHOT_DAMAGE: u32 = 20;
pub(super) const MINE_DAMAGE: u32 = 200;

/// A list of robots, by index, with a value for each.
type BySide<T> = ArrayVec<(usize, T), MAX_SIDES>;
/// The instruction that a robot chose, and where its nearest visible enemy stood at the time.
type Decision = (Instruction, Option<Pos>);

/// A visible effect of the last step on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trace {
    Shot { side: usize, dir: Dir },
    Blast,
}

pub(super) struct Fight {
    pub(super) terrain: Terrain,
    /// The side that laid each mine.
    pub(super) mines: Grid<Option<usize>>,
    pub(super) traces: Grid<Option<Trace>>,
    pub(super) robots: Vec<Robot>,
    pub(super) detection: usize,
    /// The list is empty until the fight is over.
    pub(super) winners: ArrayVec<usize, MAX_SIDES>,
    rng: Rng,
}

impl Fight {
    pub(super) fn new(terrain: Terrain, robots: Vec<Robot>, detection: usize, rng: Rng) -> Self {
        let (mines, traces) = (Grid::new(terrain.size(), None), Grid::new(terrain.size(), None));
        Self { terrain, mines, traces, robots, detection, winners: ArrayVec::new(), rng }
    }

    pub(super) fn size(&self) -> Size {
        self.terrain.size()
    }

    pub(super) fn floor(&self) -> Topology {
        Topology::bounded(self.size())
    }

    pub(super) fn next_to_place(&self) -> Option<usize> {
        self.robots.iter().position(|robot| robot.state == RobotState::Unplaced)
    }

    /// Places the next robot on a cell of the arena, or returns the reason why it cannot stand
    /// there.
    pub(super) fn place(&mut self, at: Pos) -> Result<(), &'static str> {
        match self.next_to_place() {
            _ if self.terrain[at] => Err("An obstacle is there"),
            _ if self.robot_at(at).is_some() => Err("Another robot is there"),
            None => Err("All robots are placed"),
            Some(side) => {
                (self.robots[side].at, self.robots[side].state) = (at, RobotState::Running);
                Ok(())
            }
        }
    }

    /// Removes the robot that was placed last, and returns where it stood.
    pub(super) fn take_back(&mut self) -> Option<Pos> {
        let last = self.next_to_place()?.checked_sub(1)?;
        self.robots[last].state = RobotState::Unplaced;
        Some(self.robots[last].at)
    }

    pub(super) fn running(&self) -> ArrayVec<usize, MAX_SIDES> {
        (0..self.robots.len())
            .filter(|&side| self.robots[side].state == RobotState::Running)
            .collect()
    }

    pub(super) fn robot_at(&self, at: Pos) -> Option<usize> {
        self.robots.iter().position(|robot| robot.at == at && robot.state == RobotState::Running)
    }

    fn is_free(&self, at: Pos) -> bool {
        !self.terrain[at] && self.robot_at(at).is_none()
    }

    pub(super) fn step(&mut self) {
        let started = self.running();
        self.traces.fill(None);
        let decisions = self.decide(&started);
        self.walk(&decisions);
        self.lay_mines(&decisions);
        self.shoot(&decisions);
        for robot in self.robots.iter_mut().filter(|robot| robot.energy == 0) {
            robot.state = RobotState::Stopped;
        }
        match self.running() {
            left if left.is_empty() => self.winners = started,
            left if left.len() == 1 => self.winners = left,
            _ => {}
        }
    }

    fn decide(&mut self, sides: &[usize]) -> BySide<Decision> {
        let enemies: BySide<_> = sides.iter().map(|&side| (side, self.nearest(side))).collect();
        let decide = |(side, enemy): (usize, Option<Pos>)| {
            let robot = &mut self.robots[side];
            robot.current =
                robot.last_step.map_or(0, |_| (robot.current + 1) % robot.program.steps.len());
            let step = robot.program.steps[robot.current];
            let enemy_distance = enemy.map(|enemy| distance(robot.at, enemy));
            let (instruction, test_cost) = match step {
                ProgramStep::Do(instruction) => (instruction, 0),
                ProgramStep::Test { near, far } => {
                    let is_near = enemy_distance.is_some_and(|away| away <= self.detection);
                    (if is_near { near } else { far }, TEST_COST)
                }
            };
            robot.lose(test_cost + instruction.cost());
            robot.last_step = Some(StepRecord {
                step,
                instruction,
                enemy_distance,
                succeeded: false,
                shots_taken: 0,
                hit_mine: false,
            });
            (side, (instruction, enemy))
        };
        enemies.into_iter().map(decide).collect()
    }

    fn nearest(&mut self, side: usize) -> Option<Pos> {
        let from = self.robots[side].at;
        let seen = (self.robots.iter())
            .filter(|other| {
                other.state == RobotState::Running && other.at != from && !other.is_hidden()
            })
            .map(|other| other.at);
        let min_distance = seen.clone().map(|at| distance(from, at)).min()?;
        choose(seen.filter(|&at| distance(from, at) == min_distance), &mut self.rng)
    }

    fn walk(&mut self, decisions: &BySide<Decision>) {
        let request = |&(side, (instruction, enemy)): &(usize, Decision)| {
            let from = self.robots[side].at;
            let dir = match instruction {
                Instruction::Go(dir, _) => dir,
                Instruction::Wander => choose(Dir::FOUR.into_iter(), &mut self.rng)?,
                Instruction::Pursue => towards(from, enemy?),
                Instruction::Flee => towards(enemy?, from),
                _ => return None,
            };
            Some((side, self.terrain.size().step(from, dir).filter(|&to| self.is_free(to))?))
        };
        for (side, to) in uncontested(decisions.iter().filter_map(request).collect()) {
            let robot = &mut self.robots[side];
            robot.at = to;
            robot.update_record(|record| record.succeeded = true);
            if self.mines[to].take().is_some_and(|owner| owner != side) {
                robot.lose(MINE_DAMAGE);
                robot.program.steps[robot.current] = ProgramStep::Do(robot.program.emergency);
                robot.update_record(|record| record.hit_mine = true);
                self.floor().neighbours(to).for_each(|at| self.traces[at] = Some(Trace::Blast));
            }
        }
    }

    fn lay_mines(&mut self, decisions: &BySide<Decision>) {
        let mut requests = BySide::new();
        for &(side, _) in
            decisions.iter().filter(|(_, (instruction, _))| *instruction == Instruction::Mine)
        {
            let around = self.floor().neighbours(self.robots[side].at);
            let clear: ArrayVec<_, 4> =
                around.filter(|&at| self.is_free(at) && self.mines[at].is_none()).collect();
            requests.extend(choose(clear.into_iter(), &mut self.rng).map(|at| (side, at)));
        }
        for (side, at) in uncontested(requests) {
            self.mines[at] = Some(side);
            self.robots[side].update_record(|record| record.succeeded = true);
        }
    }

    fn shoot(&mut self, decisions: &BySide<Decision>) {
        let shot = |&(side, (instruction, _)): &(usize, Decision)| {
            let dir = choose(instruction.line_of_fire()?.into_iter(), &mut self.rng)?;
            for at in self.size().ray(self.robots[side].at, dir) {
                if !self.is_free(at) || self.mines[at].is_some() {
                    return Some((side, at));
                }
                self.traces[at] = Some(Trace::Shot { side, dir });
            }
            None
        };
        for (side, at) in decisions.iter().filter_map(shot).collect::<BySide<_>>() {
            if let Some(victim) = self.robot_at(at) {
                self.robots[victim].lose(SHOT_DAMAGE);
                self.robots[victim].update_record(|record| record.shots_taken += 1);
                self.robots[side].update_record(|record| record.succeeded = true);
            } else if self.mines[at].take_if(|owner| *owner != side).is_some() {
                self.traces[at] = Some(Trace::Blast);
            }
        }
    }
}

/// Keeps only the requests for cells that no other robot wants.
fn uncontested(requests: BySide<Pos>) -> BySide<Pos> {
    let is_alone = |at| requests.iter().filter(|&&(_, other)| other == at).count() == 1;
    requests.iter().copied().filter(|&(_, at)| is_alone(at)).collect()
}

/// Returns the Chebyshev distance, in which a diagonal step counts as one.
fn distance(from: Pos, to: Pos) -> usize {
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
}

fn towards(from: Pos, to: Pos) -> Dir {
    Dir::new(to.row.cmp(&from.row) as i8, to.col.cmp(&from.col) as i8)
}
