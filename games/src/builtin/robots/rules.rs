//! A fight. Each phase of a step first collects what every robot wants and only then changes
//! anything, and every tie is drawn by lot, so the order of the robots gives no advantage.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::instruction::{Order, Step, TEST_COST};
use super::robot::{Deed, Robot, State};
use super::terrain::Terrain;
use crate::builtin::kit::grid::{Grid, Topology, choose};
use crate::engine::{MAX_SIDES, Rng};
use dot64_core::{Dir, Pos, Size};

pub(super) const SHOT_DAMAGE: u32 = 20;
pub(super) const MINE_DAMAGE: u32 = 200;

/// Something for each of some robots.
type BySide<T> = ArrayVec<(usize, T), MAX_SIDES>;
/// An order, and where the nearest visible enemy stood when it was given.
type Decision = (Order, Option<Pos>);

/// What the latest step left to see on a cell.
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
    /// Empty until the fight is over.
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
        self.robots.iter().position(|robot| robot.state == State::Unplaced)
    }

    /// Puts the next robot down on a cell of the arena, or says why not.
    pub(super) fn place(&mut self, at: Pos) -> Result<(), &'static str> {
        match self.next_to_place() {
            _ if self.terrain[at] => Err("An obstacle is there"),
            _ if self.robot_at(at).is_some() => Err("Another robot is there"),
            None => Err("All robots are placed"),
            Some(side) => {
                (self.robots[side].at, self.robots[side].state) = (at, State::Running);
                Ok(())
            }
        }
    }

    /// Lifts the robot that was placed last, and says where it stood.
    pub(super) fn take_back(&mut self) -> Option<Pos> {
        let last = self.next_to_place()?.checked_sub(1)?;
        self.robots[last].state = State::Unplaced;
        Some(self.robots[last].at)
    }

    pub(super) fn running(&self) -> ArrayVec<usize, MAX_SIDES> {
        (0..self.robots.len()).filter(|&side| self.robots[side].state == State::Running).collect()
    }

    pub(super) fn robot_at(&self, at: Pos) -> Option<usize> {
        self.robots.iter().position(|robot| robot.at == at && robot.state == State::Running)
    }

    fn is_free(&self, at: Pos) -> bool {
        !self.terrain[at] && self.robot_at(at).is_none()
    }

    pub(super) fn step(&mut self) {
        let started = self.running();
        self.traces.fill(None);
        let orders = self.decide(&started);
        self.walk(&orders);
        self.lay_mines(&orders);
        self.shoot(&orders);
        for robot in self.robots.iter_mut().filter(|robot| robot.energy == 0) {
            robot.state = State::Stopped;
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
                robot.deed.map_or(0, |_| (robot.current + 1) % robot.program.steps.len());
            let step = robot.program.steps[robot.current];
            let sighting = enemy.map(|enemy| distance(robot.at, enemy));
            let (order, thought) = match step {
                Step::Do(order) => (order, 0),
                Step::Test { near, far } => {
                    let is_near = sighting.is_some_and(|away| away <= self.detection);
                    (if is_near { near } else { far }, TEST_COST)
                }
            };
            robot.lose(thought + order.cost());
            robot.deed = Some(Deed {
                step,
                order,
                sighting,
                succeeded: false,
                shots_taken: 0,
                hit_mine: false,
            });
            (side, (order, enemy))
        };
        enemies.into_iter().map(decide).collect()
    }

    fn nearest(&mut self, side: usize) -> Option<Pos> {
        let from = self.robots[side].at;
        let seen = (self.robots.iter())
            .filter(|other| other.state == State::Running && other.at != from && !other.is_hidden())
            .map(|other| other.at);
        let least = seen.clone().map(|at| distance(from, at)).min()?;
        choose(seen.filter(|&at| distance(from, at) == least), &mut self.rng)
    }

    fn walk(&mut self, orders: &BySide<Decision>) {
        let wish = |&(side, (order, enemy)): &(usize, Decision)| {
            let from = self.robots[side].at;
            let dir = match order {
                Order::Go(dir, _) => dir,
                Order::Wander => choose(Dir::FOUR.into_iter(), &mut self.rng)?,
                Order::Pursue => towards(from, enemy?),
                Order::Flee => towards(enemy?, from),
                _ => return None,
            };
            Some((side, self.terrain.size().step(from, dir).filter(|&to| self.is_free(to))?))
        };
        for (side, to) in uncontested(orders.iter().filter_map(wish).collect()) {
            let robot = &mut self.robots[side];
            robot.at = to;
            robot.note(|deed| deed.succeeded = true);
            if self.mines[to].take().is_some_and(|owner| owner != side) {
                robot.lose(MINE_DAMAGE);
                robot.program.steps[robot.current] = Step::Do(robot.program.emergency);
                robot.note(|deed| deed.hit_mine = true);
                self.floor().neighbours(to).for_each(|at| self.traces[at] = Some(Trace::Blast));
            }
        }
    }

    fn lay_mines(&mut self, orders: &BySide<Decision>) {
        let mut wishes = BySide::new();
        for &(side, _) in orders.iter().filter(|(_, (order, _))| *order == Order::Mine) {
            let around = self.floor().neighbours(self.robots[side].at);
            let clear: ArrayVec<_, 4> =
                around.filter(|&at| self.is_free(at) && self.mines[at].is_none()).collect();
            wishes.extend(choose(clear.into_iter(), &mut self.rng).map(|at| (side, at)));
        }
        for (side, at) in uncontested(wishes) {
            self.mines[at] = Some(side);
            self.robots[side].note(|deed| deed.succeeded = true);
        }
    }

    fn shoot(&mut self, orders: &BySide<Decision>) {
        let shot = |&(side, (order, _)): &(usize, Decision)| {
            let dir = choose(order.line_of_fire()?.into_iter(), &mut self.rng)?;
            for at in self.size().ray(self.robots[side].at, dir) {
                if !self.is_free(at) || self.mines[at].is_some() {
                    return Some((side, at));
                }
                self.traces[at] = Some(Trace::Shot { side, dir });
            }
            None
        };
        for (side, at) in orders.iter().filter_map(shot).collect::<BySide<_>>() {
            if let Some(victim) = self.robot_at(at) {
                self.robots[victim].lose(SHOT_DAMAGE);
                self.robots[victim].note(|deed| deed.shots_taken += 1);
                self.robots[side].note(|deed| deed.succeeded = true);
            } else if self.mines[at].take_if(|owner| *owner != side).is_some() {
                self.traces[at] = Some(Trace::Blast);
            }
        }
    }
}

/// The wishes for a cell that no other robot wants.
fn uncontested(wishes: BySide<Pos>) -> BySide<Pos> {
    let is_alone = |at| wishes.iter().filter(|&&(_, other)| other == at).count() == 1;
    wishes.iter().copied().filter(|&(_, at)| is_alone(at)).collect()
}

fn distance(from: Pos, to: Pos) -> usize {
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
}

fn towards(from: Pos, to: Pos) -> Dir {
    Dir::new(to.row.cmp(&from.row) as i8, to.col.cmp(&from.col) as i8)
}
