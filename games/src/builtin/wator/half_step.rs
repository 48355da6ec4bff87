//! Shows a step of a small sea in two halves: first the fish swim, and then the sharks strike.
//!
//! If all moved at once, nobody could see that a fish has been eaten.

use dot64_core::Pos;

use super::rules::{FISH, SHARK, Sea};
use crate::builtin::kit::grid::Grid;
use crate::builtin::kit::world::AgentKind;

/// What a cell shows between the two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HalfwayCell {
    Water,
    Animal(AgentKind),
    /// A fish that a shark is about to eat.
    Prey,
}

pub(super) struct HalfStep {
    /// Where the sharks were before the step.
    sharks: Grid<bool>,
    /// Whether the first half is being shown. The model has already made the whole step.
    pub(super) is_halfway: bool,
}

impl HalfStep {
    pub(super) fn new(sea: &Sea) -> Self {
        let mut half_step = Self { sharks: Grid::new(sea.cells.size(), false), is_halfway: false };
        half_step.finish(sea);
        half_step
    }

    /// Goes on to the second half, which shows the sea as it is after the step.
    pub(super) fn finish(&mut self, sea: &Sea) {
        for at in self.sharks.size().positions() {
            self.sharks[at] = sea.cells.get(at.into()) == Some(SHARK);
        }
        self.is_halfway = false;
    }

    /// What a cell shows during the first half. At other times it returns `None`.
    pub(super) fn cell(&self, sea: &Sea, at: Pos) -> Option<HalfwayCell> {
        self.is_halfway.then(|| match sea.cells.get(at.into()) {
            _ if self.sharks[at] => HalfwayCell::Animal(SHARK),
            _ if sea.meals.contains(&at.into()) => HalfwayCell::Prey,
            Some(FISH) => HalfwayCell::Animal(FISH),
            _ => HalfwayCell::Water,
        })
    }
}
