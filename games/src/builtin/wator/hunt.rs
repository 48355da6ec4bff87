//! Shows a step of a small sea in two halves: first the fish swim, and then the sharks strike.
//!
//! If all moved at once, nobody could see that a fish has been eaten.

use super::rules::{FISH, SHARK, Sea};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::world::Kind;
use dot64_core::Pos;

/// What a cell shows between the two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    Water,
    Animal(Kind),
    /// A fish that a shark is about to eat.
    Prey,
}

pub(super) struct Hunt {
    /// Where the sharks were before the step.
    sharks: Grid<bool>,
    /// Whether the first half is being shown. The model has already made the whole step.
    pub(super) is_halfway: bool,
}

impl Hunt {
    pub(super) fn new(sea: &Sea) -> Self {
        let mut hunt = Self { sharks: Grid::new(sea.cells.size(), false), is_halfway: false };
        hunt.strike(sea);
        hunt
    }

    /// Goes on to the second half, which shows the sea as it is after the step.
    pub(super) fn strike(&mut self, sea: &Sea) {
        for at in self.sharks.size().positions() {
            self.sharks[at] = sea.cells.get(at.into()) == Some(SHARK);
        }
        self.is_halfway = false;
    }

    /// What a cell shows during the first half. At other times it returns `None`.
    pub(super) fn sight(&self, sea: &Sea, at: Pos) -> Option<Sight> {
        self.is_halfway.then(|| match sea.cells.get(at.into()) {
            _ if self.sharks[at] => Sight::Animal(SHARK),
            _ if sea.meals.contains(&at.into()) => Sight::Prey,
            Some(FISH) => Sight::Animal(FISH),
            _ => Sight::Water,
        })
    }
}
