//! Breadth-first search, which finds the distance from every cell to the nearest source cell.

use alloc::vec::Vec;

use dot64_core::Pos;

use super::cells::Grid;
use super::topology::Topology;

#[derive(Clone, Debug)]
pub(crate) struct DistanceMap {
    topology: Topology,
    steps: Grid<Option<u16>>,
    reached: Vec<Pos>,
}

impl DistanceMap {
    /// The board may have at most 65,536 cells, because distances are stored in 16 bits.
    pub(crate) fn new(topology: Topology) -> Self {
        let reached = Vec::with_capacity(topology.size.area());
        Self { topology, steps: Grid::new(topology.size, None), reached }
    }

    /// Recomputes the distances from `sources`, through the cells that are `open`. The sources need
    /// not be open. The time taken depends on the number of cells reached, not on the size of the
    /// board.
    pub(crate) fn fill(
        &mut self,
        sources: impl IntoIterator<Item = Pos>,
        open: impl Fn(Pos) -> bool,
    ) {
        for at in self.reached.drain(..) {
            self.steps[at] = None;
        }
        for source in sources {
            if self.steps[source].replace(0).is_none() {
                self.reached.push(source);
            }
        }
        let mut next = 0;
        while let Some(&from) = self.reached.get(next) {
            next += 1;
            for to in self.topology.neighbours(from) {
                if self.steps[to].is_none() && open(to) {
                    self.steps[to] = self.steps[from].map(|steps| steps + 1);
                    self.reached.push(to);
                }
            }
        }
    }

    /// Returns the number of steps to the nearest source, or `None` if there is no path.
    pub(crate) fn get(&self, at: Pos) -> Option<usize> {
        self.steps[at].map(usize::from)
    }

    /// Returns the cells that can be reached, the nearest first.
    pub(crate) fn reached(&self) -> &[Pos] {
        &self.reached
    }

    /// Returns the neighbours of `at` that are one step nearer to a source.
    pub(crate) fn downhill(&self, at: Pos) -> impl Iterator<Item = Pos> + Clone {
        let nearer = self.get(at).and_then(|steps| steps.checked_sub(1));
        self.topology.neighbours(at).filter(move |&to| nearer.is_some() && self.get(to) == nearer)
    }
}
