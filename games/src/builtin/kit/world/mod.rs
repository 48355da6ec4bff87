//! What the simulations share.
//!
//! Agents act in random order, so in a large world every turn lands somewhere else in memory. The
//! cost of a turn stays level because the cells that agents look at are tiny ([`Habitat`]), and
//! all else travels with the agent in a list that is read from end to end ([`Crowd`]).

mod crowd;
mod graph;
mod habitat;
mod map;
mod order;
mod settle;
mod spotlight;
#[cfg(test)]
mod tests;

pub(crate) use crowd::{BATCH, Crowd, Habits};
pub(crate) use graph::Graph;
pub(crate) use habitat::{Habitat, Kind, Spot};
pub(crate) use settle::{COUNTS, Settlers, cols, find_cell, rows};
pub(crate) use spotlight::Spotlight;

use dot64_core::SIDE;
use dot64_core::Size;

/// Whether it fits the smallest panel, so that single agents can be followed on any.
pub(crate) fn fits_matrix(size: Size) -> bool {
    size.rows <= SIDE && size.cols <= SIDE
}
