//! The rules of Balls. Balls move one at a time and only onto free cells, so none can be lost.

use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};
use rand::RngExt;

use super::floor::{Ball, COLOURS, Floor};
use crate::builtin::kit::world::{AgentRules, Population, Scheduler, SmallPos, find_cell};
use crate::engine::{Rng, Work};

pub(super) struct Container {
    pub(super) floor: Floor,
    pub(super) bounces: u64,
}

impl AgentRules for Container {
    type Agent = SmallPos;
    const TURN_COST: u32 = 12;

    fn prefetch(&self, places: &[SmallPos]) {
        self.floor.prefetch(places);
    }

    fn act(&mut self, place: &mut SmallPos, _: &mut Rng) -> Option<SmallPos> {
        let (from, size) = (Pos::from(*place), self.floor.size());
        let ball = self.floor.get(from)?;
        let heading = rebound(from, ball.heading, size);
        let to = size.step(from, heading)?;
        self.bounces += u64::from(heading != ball.heading);
        if let Some(other) = self.floor.get(to) {
            self.floor.set(from, Some(Ball { heading: other.heading, ..ball }));
            self.floor.set(to, Some(Ball { heading, ..other }));
            self.bounces += 1;
        } else {
            self.floor.set(from, None);
            self.floor.set(to, Some(Ball { heading, ..ball }));
            *place = to.into();
        }
        None
    }
}

/// Reverses each component of a heading that would cross a wall.
fn rebound(from: Pos, Dir { down, right }: Dir, size: Size) -> Dir {
    let sign = |part| if size.step(from, part).is_some() { 1 } else { -1 };
    Dir::new(down * sign(Dir::new(down, 0)), right * sign(Dir::new(0, right)))
}

fn random_heading(rng: &mut Rng) -> Dir {
    Dir::EIGHT[rng.random_range(0..Dir::EIGHT.len())]
}

pub(super) struct BallSimulation {
    pub(super) container: Container,
    pub(super) count: usize,
    capacity: usize,
    crowd: Scheduler<SmallPos>,
    rng: Rng,
}

impl BallSimulation {
    pub(super) fn scattered(initial: Population, spare: usize, mut rng: Rng) -> Self {
        let places: Vec<_> =
            initial.scatter(&mut rng).filter_map(|(at, ball)| ball.and(Some(at))).collect();
        let balls: Vec<_> = places.into_iter().map(|at| (at, random_heading(&mut rng))).collect();
        Self::new(initial.size, &balls, spare, rng)
    }

    /// Creates a box with these balls, and room for `spare` more to be added.
    pub(super) fn new(size: Size, balls: &[(SmallPos, Dir)], spare: usize, rng: Rng) -> Self {
        let capacity = size.area().min(balls.len() + spare);
        let container = Container { floor: Floor::new(size), bounces: 0 };
        let crowd = Scheduler::new(Vec::with_capacity(capacity), capacity);
        let mut new = Self { container, count: 0, capacity, crowd, rng };
        balls.iter().for_each(|&(at, heading)| new.place(at.into(), heading));
        new
    }

    pub(super) fn has_room(&self) -> bool {
        self.count < self.capacity
    }

    pub(super) fn next_colour(&self) -> u8 {
        (self.count % COLOURS) as u8
    }

    /// Adds a ball on the first free cell from `near` onwards, or from a random cell. Returns that
    /// cell, or `None` if there is no room.
    pub(super) fn add(&mut self, near: Option<Pos>) -> Option<Pos> {
        if !self.has_room() {
            return None;
        }
        let floor = &self.container.floor;
        let at = find_cell(floor.size(), near, &mut self.rng, |at| floor.get(at).is_none())?;
        let heading = random_heading(&mut self.rng);
        self.place(at, heading);
        Some(at)
    }

    fn place(&mut self, at: Pos, heading: Dir) {
        self.container.floor.set(at, Some(Ball { heading, colour: self.next_colour() }));
        self.crowd.add(at.into());
        self.count += 1;
    }

    /// Iterates over the balls' positions. Call it only between steps.
    pub(super) fn places(&self) -> impl Iterator<Item = Pos> {
        self.crowd.agents().iter().map(|&at| at.into())
    }

    /// Continues the current step, and returns whether it is complete.
    pub(super) fn step(&mut self, work: &mut Work) -> bool {
        self.crowd.round(&mut self.container, &mut self.rng, work)
    }
}
