//! A* search, which finds a shortest path between two cells.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use dot64_core::Pos;

use super::cells::Grid;
use super::topology::Topology;

/// A cell in the priority queue. The derived ordering compares the fields from first to last, so
/// their order matters.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    estimated_total: usize,
    estimated_remaining: usize,
    at: Pos,
}

#[derive(Debug)]
pub(crate) struct PathFinder {
    topology: Topology,
    /// For each cell reached so far: the length of the best path to it, and the previous cell on
    /// that path.
    best: Grid<Option<(usize, Pos)>>,
    frontier: BinaryHeap<Reverse<QueueEntry>>,
    path: Vec<Pos>,
}

impl PathFinder {
    pub(crate) fn new(topology: Topology) -> Self {
        // The heuristic is consistent, so the path to a cell improves at most twice after the cell
        // is first queued.
        let frontier = BinaryHeap::with_capacity(3 * topology.size.area());
        let path = Vec::with_capacity(topology.size.area());
        Self { topology, best: Grid::new(topology.size, None), frontier, path }
    }

    /// Returns a shortest path through `open` cells, if there is one. It includes `to` but not
    /// `from`.
    pub(crate) fn find(
        &mut self,
        from: Pos,
        to: Pos,
        open: impl Fn(Pos) -> bool,
    ) -> Option<&[Pos]> {
        self.best.fill(None);
        self.frontier.clear();
        self.reach(from, 0, from, to);
        while let Some(Reverse(QueueEntry { estimated_total, estimated_remaining, at })) =
            self.frontier.pop()
        {
            if at == to {
                return self.trace(from, to);
            }
            let steps = estimated_total - estimated_remaining + 1;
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
        let estimated_remaining = self.topology.distance(at, goal);
        self.frontier.push(Reverse(QueueEntry {
            estimated_total: steps + estimated_remaining,
            estimated_remaining,
            at,
        }));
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
