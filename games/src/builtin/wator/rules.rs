//! The rules of Wa-Tor.
//!
//! The grid stores only which kind of animal is on each cell. Age and hunger are stored with each
//! animal.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::builtin::kit::world::{Crowd, Habitat, Habits, Kind, Spot, find_cell};
use crate::engine::{Rng, Work};
use dot64_core::{Pos, Size};

pub(super) const FISH: Kind = Kind::First;
pub(super) const SHARK: Kind = Kind::Second;

/// The most fish that can be eaten in one step of an 8x8 sea, which is the largest that shows its
/// meals.
const MAX_MEALS_KEPT: usize = 32;

/// How many steps the animals take to breed and to starve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Biology {
    pub(super) fish_breed: u16,
    pub(super) shark_breed: u16,
    pub(super) starve: u16,
}

/// An animal takes only eight bytes, since a million of them may be shuffled at every step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Animal {
    at: Spot,
    /// Steps since it was born or last bred.
    age: u16,
    /// The steps that a shark can still go without food; [`Animal::GRAZES`] for a fish.
    reserve: u16,
}

impl Animal {
    const GRAZES: u16 = u16::MAX;

    fn kind(&self) -> Kind {
        if self.reserve == Self::GRAZES { FISH } else { SHARK }
    }
}

pub(super) struct Sea {
    pub(super) cells: Habitat,
    /// The number of animals of each kind.
    counts: [usize; 2],
    biology: Biology,
    /// Where fish were eaten in the latest step, as far as there is room to note them.
    pub(super) meals: ArrayVec<Spot, MAX_MEALS_KEPT>,
}

impl Sea {
    fn bear(&mut self, kind: Kind, at: Spot) -> Animal {
        self.cells.set(at, Some(kind));
        self.counts[kind as usize] += 1;
        Animal {
            at,
            age: 0,
            reserve: if kind == FISH { Animal::GRAZES } else { self.biology.starve },
        }
    }

    /// Moves an animal, and returns the newborn that it leaves behind, if any.
    fn swim(&mut self, animal: &mut Animal, to: Spot) -> Option<Animal> {
        let (kind, from) = (animal.kind(), core::mem::replace(&mut animal.at, to));
        self.cells.set(to, Some(kind));
        let ripe = if kind == FISH { self.biology.fish_breed } else { self.biology.shark_breed };
        if animal.age < ripe {
            self.cells.set(from, None);
            return None;
        }
        animal.age = 0;
        Some(self.bear(kind, from))
    }
}

impl Habits for Sea {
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
                animal.reserve = self.biology.starve;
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
    crowd: Crowd<Animal>,
}

impl Wator {
    pub(super) fn new(
        size: Size,
        biology: Biology,
        animals: impl Iterator<Item = (Spot, Kind)>,
    ) -> Self {
        let (cells, meals) = (Habitat::torus(size), ArrayVec::new());
        let mut sea = Sea { cells, counts: [0; 2], biology, meals };
        // A round starts with at most one animal on each cell, and each has at most one offspring.
        let mut crowd = Vec::with_capacity(2 * size.area());
        crowd.extend(animals.map(|(at, kind)| sea.bear(kind, at)));
        Self {
            counts: sea.counts,
            at_start: sea.counts,
            sea,
            crowd: Crowd::new(crowd, size.area()),
        }
    }

    /// A kind that was absent from the start does not count as having died out, so that the other
    /// kind can be studied alone.
    pub(super) fn has_died_out(&self, kind: Kind) -> bool {
        self.counts[kind as usize] == 0 && self.at_start[kind as usize] > 0
    }

    /// Brings back a kind that has died out: a fish at once, and a shark when there are as many
    /// fish as at the start. Call it only between steps.
    pub(super) fn restock(&mut self, rng: &mut Rng) {
        let has_food = self.counts[FISH as usize] >= self.at_start[FISH as usize];
        let kind = match Kind::BOTH.map(|kind| self.has_died_out(kind)) {
            [true, _] => FISH,
            [_, true] if has_food => SHARK,
            _ => return,
        };
        // A sea without sharks may be full of fish, so the new shark may replace one.
        let cells = &self.sea.cells;
        let suits = |at: Pos| cells.get(at.into()) != Some(SHARK);
        if let Some(at) = find_cell(cells.size(), None, rng, suits).map(Spot::from) {
            self.sea.counts[FISH as usize] -= usize::from(self.sea.cells.get(at).is_some());
            self.crowd.add(self.sea.bear(kind, at));
            self.counts = self.sea.counts;
        }
    }

    /// Continues the step, and returns true when it is complete.
    pub(super) fn step(&mut self, rng: &mut Rng, work: &mut Work) -> bool {
        let is_complete = self.crowd.round(&mut self.sea, rng, work);
        if is_complete {
            self.counts = self.sea.counts;
        }
        is_complete
    }
}
