//! The grid kit that all games share.
//!
//! The searches own their memory, so a game makes them once at its start and reuses them.

mod cells;
mod distance;
mod group;
mod path;
mod random;
#[cfg(test)]
mod tests;
mod topology;

pub(crate) use cells::Grid;
pub(crate) use distance::DistanceMap;
use dot64_core::{Dir, Pos, Size};
pub(crate) use group::GroupFinder;
pub(crate) use path::PathFinder;
pub(crate) use random::{choose, choose_cell};
pub(crate) use topology::Topology;
