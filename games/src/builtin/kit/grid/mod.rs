//! Grids of cells, and the searches on them that games share.
//!
//! Each search owns its buffers. A game creates it once when it starts and then reuses it, so
//! nothing is allocated during play.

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
pub(crate) use group::GroupFinder;
pub(crate) use path::PathFinder;
pub(crate) use random::{choose, choose_cell};
pub(crate) use topology::Topology;
