//! Connected groups of cells.

use super::{DistanceMap, Pos, Topology};

#[derive(Clone, Debug)]
pub(crate) struct GroupFinder(DistanceMap);

impl GroupFinder {
    pub(crate) fn new(topology: Topology) -> Self {
        Self(DistanceMap::new(topology))
    }

    /// `at` and all the cells joined to it through cells that `belong`.
    pub(crate) fn find(&mut self, at: Pos, belongs: impl Fn(Pos) -> bool) -> &[Pos] {
        self.0.fill([at], belongs);
        self.0.reached()
    }
}
