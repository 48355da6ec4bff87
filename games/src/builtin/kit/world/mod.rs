//! The parts that the simulations share: Balls, Schelling, Wa-Tor and OSCAR.
//!
//! Agents act in random order, so in a large world each turn reads a different part of memory. Two
//! things keep cache misses rare. The grid that agents look at is tiny ([`AgentGrid`]), and the rest
//! of an agent's data is in a list that is read from start to end ([`Scheduler`]).

mod agent_grid;
mod graph;
mod overview;
mod population;
mod scheduler;
mod shuffle;
mod spotlight;
#[cfg(test)]
mod tests;

pub(crate) use agent_grid::{AgentGrid, AgentKind, SmallPos};
use dot64_core::{SIDE, Size};
pub(crate) use graph::Graph;
pub(crate) use population::{COUNTS, Population, cols, find_cell, rows};
pub(crate) use scheduler::{AgentRules, BATCH, Scheduler};
pub(crate) use spotlight::Spotlight;

/// Whether a world fits the smallest panel, so that single agents can be followed on every panel.
pub(crate) fn fits_matrix(size: Size) -> bool {
    size.rows <= SIDE && size.cols <= SIDE
}
