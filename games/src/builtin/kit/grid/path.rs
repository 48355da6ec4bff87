//! A*: a shortest path between two cells.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Grid, Pos, Topology};

/// A cell to look at. The field order is the search order.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    whole_way: usize,
    still_to_go: usize,
    at: Pos,
}

#[derive(Debug)]
pub(crate) struct PathFinder {
    topology: Topology,
    /// For each cell seen: the steps to it, and the cell before it.
    best: Grid<Option<(usize, Pos)>>,
    frontier: BinaryHeap<Reverse<Candidate>>,
    path: Vec<Pos>,
}

impl PathFinder {
    pub(crate) fn new(topology: Topology) -> Self {
        // The estimate is consistent, so a cell is improved on at most twice after it is seen.
        let frontier = BinaryHeap::with_capacity(3 * topology.size.area());
        let path = Vec::with_capacity(topology.size.area());
        Self { topology, best: Grid::new(topology.size, None), frontier, path }
    }

    /// The cells after `from`, up to and including `to`, all of them `open`.
    pub(crate) fn find(
        &mut self,
        from: Pos,
        to: Pos,
        open: impl Fn(Pos) -> bool,
    ) -> Option<&[Pos]> {
        self.best.fill(None);
        self.frontier.clear();
        self.reach(from, 0, from, to);
        while let Some(Reverse(Candidate { whole_way, still_to_go, at })) = self.frontier.pop() {
            if at == to {
                return self.trace(from, to);
            }
            let steps = whole_way - still_to_go + 1;
            for next in self.topology.neighbours(at) {
                if self.best[next].is_none_or(|(known, _)| steps < known) && open(next) {
                    self.reach(next, steps, at, to);
                }
            }
        }
        None
    }

    fn reach(&mut self, at: Pos, steps: usize, before: Pos, goal: Pos) {
        self.best[at] = Some((steps, before));
        let still_to_go = self.topology.distance(at, goal);
        self.frontier.push(Reverse(Candidate { whole_way: steps + still_to_go, still_to_go, at }));
    }

    fn trace(&mut self, from: Pos, mut at: Pos) -> Option<&[Pos]> {
        self.path.clear();
        while at != from {
            self.path.push(at);
            (_, at) = self.best[at]?;
        }
        self.path.reverse();
        Some(&self.path)
    }
}
