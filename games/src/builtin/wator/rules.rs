//! The rules of Wa-Tor.
//!
//! The grid stores only which kind of animal is on each cell. Age and hunger are stored with each
//! animal.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::{Pos, Size};

use crate::builtin::kit::world::{
    AgentGrid, AgentKind, AgentRules, Scheduler, SmallPos, find_cell,
};
use crate::engine::{Rng, Work};

pub(super) const FISH: AgentKind = AgentKind::First;
pub(super) const SHARK: AgentKind = AgentKind::Second;

/// The most fish that can be eaten in one step of an 8x8 sea, which is the largest that shows its
/// meals.
const MAX_MEALS_KEPT: usize = 32;

/// How many steps the animals take to breed and to starve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lifecycle {
    pub(super) fish_breed: u16,
    pub(super) shark_breed: u16,
    pub(super) starve: u16,
}

/// An animal takes only eight bytes, since a million of them may be shuffled at every step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Animal {
    at: SmallPos,
    /// Steps since it was born or last bred.
    age: u16,
    /// The steps that a shark can still go without food; [`Animal::NEVER_STARVES`] for a fish.
    reserve: u16,
}

impl Animal {
    const NEVER_STARVES: u16 = u16::MAX;

    fn kind(&self) -> AgentKind {
        if self.reserve == Self::NEVER_STARVES { FISH } else { SHARK }
    }
}

pub(super) struct Sea {
    pub(super) cells: AgentGrid,
    /// The number of animals of each kind.
    counts: [usize; 2],
    lifecycle: Lifecycle,
    /// Where fish were eaten in the latest step, as far as there is room to note them.
    pub(super) meals: ArrayVec<SmallPos, MAX_MEALS_KEPT>,
}

impl Sea {
    fn spawn(&mut self, kind: AgentKind, at: SmallPos) -> Animal {
        self.cells.set(at, Some(kind));
        self.counts[kind as usize] += 1;
        Animal {
            at,
            age: 0,
            reserve: if kind == FISH { Animal::NEVER_STARVES } else { self.lifecycle.starve },
        }
    }

    /// Moves an animal, and returns the newborn that it leaves behind, if any.
    fn swim(&mut self, animal: &mut Animal, to: SmallPos) -> Option<Animal> {
        let (kind, from) = (animal.kind(), core::mem::replace(&mut animal.at, to));
        self.cells.set(to, Some(kind));
        let breeding_age =
            if kind == FISH { self.lifecycle.fish_breed } else { self.lifecycle.shark_breed };
        if animal.age < breeding_age {
            self.cells.set(from, None);
            return None;
        }
        animal.age = 0;
        Some(self.spawn(kind, from))
    }
}

impl AgentRules for Sea {
    type Agent = Animal;
    const TURN_COST: u32 = 4;

    /// A fish has been eaten if a shark is on its cell. That shark has had its turn, so it stays
    /// there until the next shuffle removes the dead.
    fn is_alive(&self, animal: &Animal) -> bool {
        animal.reserve > 0 && self.cells.get(animal.at) == Some(animal.kind())
    }

    fn act(&mut self, animal: &mut Animal, rng: &mut Rng) -> Option<Animal> {
        let around = self.cells.around(animal.at);
        animal.age = animal.age.saturating_add(1);
        if animal.kind() == SHARK {
            if let Some(prey) = self.cells.pick(animal.at, around.of(FISH), rng) {
                self.counts[FISH as usize] -= 1;
                self.meals.try_push(prey).ok();
                animal.reserve = self.lifecycle.starve;
                return self.swim(animal, prey);
            }
            animal.reserve -= 1;
            if animal.reserve == 0 {
                self.counts[SHARK as usize] -= 1;
                self.cells.set(animal.at, None);
                return None;
            }
        }
        let to = self.cells.pick(animal.at, around.free(), rng)?;
        self.swim(animal, to)
    }
}

pub(super) struct Wator {
    pub(super) sea: Sea,
    /// The number of animals of each kind after the last complete step.
    pub(super) counts: [usize; 2],
    at_start: [usize; 2],
    scheduler: Scheduler<Animal>,
}

impl Wator {
    pub(super) fn new(
        size: Size,
        lifecycle: Lifecycle,
        animals: impl Iterator<Item = (SmallPos, AgentKind)>,
    ) -> Self {
        let (cells, meals) = (AgentGrid::torus(size), ArrayVec::new());
        let mut sea = Sea { cells, counts: [0; 2], lifecycle, meals };
        // A round starts with at most one animal on each cell, and each has at most one offspring.
        let mut scheduler = Vec::with_capacity(2 * size.area());
        scheduler.extend(animals.map(|(at, kind)| sea.spawn(kind, at)));
        Self {
            counts: sea.counts,
            at_start: sea.counts,
            sea,
            scheduler: Scheduler::new(scheduler, size.area()),
        }
    }

    /// A kind that was absent from the start does not count as having died out, so that the other
    /// kind can be studied alone.
    pub(super) fn has_died_out(&self, kind: AgentKind) -> bool {
        self.counts[kind as usize] == 0 && self.at_start[kind as usize] > 0
    }

    /// Brings back a kind that has died out: a fish at once, and a shark when there are as many
    /// fish as at the start. Call it only between steps.
    pub(super) fn restock(&mut self, rng: &mut Rng) {
        let has_food = self.counts[FISH as usize] >= self.at_start[FISH as usize];
        let kind = match AgentKind::BOTH.map(|kind| self.has_died_out(kind)) {
            [true, _] => FISH,
            [_, true] if has_food => SHARK,
            _ => return,
        };
        // A sea without sharks may be full of fish, so the new shark may replace one.
        let cells = &self.sea.cells;
        let suits = |at: Pos| cells.get(at.into()) != Some(SHARK);
        if let Some(at) = find_cell(cells.size(), None, rng, suits).map(SmallPos::from) {
            self.sea.counts[FISH as usize] -= usize::from(self.sea.cells.get(at).is_some());
            self.scheduler.add(self.sea.spawn(kind, at));
            self.counts = self.sea.counts;
        }
    }

    /// Continues the step, and returns true when it is complete.
    pub(super) fn step(&mut self, rng: &mut Rng, work: &mut Work) -> bool {
        let is_complete = self.scheduler.round(&mut self.sea, rng, work);
        if is_complete {
            self.counts = self.sea.counts;
        }
        is_complete
    }
}
