//! Flood fill, which finds a connected group of cells.

use dot64_core::Pos;

use super::distance::DistanceMap;
use super::topology::Topology;

#[derive(Clone, Debug)]
pub(crate) struct GroupFinder(DistanceMap);

impl GroupFinder {
    pub(crate) fn new(topology: Topology) -> Self {
        Self(DistanceMap::new(topology))
    }

    /// Returns `at` and every cell that is connected to it through cells for which `belongs` is
    /// true.
    pub(crate) fn find(&mut self, at: Pos, belongs: impl Fn(Pos) -> bool) -> &[Pos] {
        self.0.fill([at], belongs);
        self.0.reached()
    }
}
