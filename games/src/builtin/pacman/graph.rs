//! The cells that Pac-Man can reach, as a graph for the computer's search: numbered nodes, their
//! neighbours, and the distances between them.
//!
//! A table of all distances would take 32 MB for the largest map. So the distances from a node are
//! computed on demand, by breadth-first search, and kept in a first-in, first-out cache.

use alloc::vec;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::Pos;

use super::map::PacmanMap;
use super::rules::PacmanWorld;
use crate::builtin::kit::grid::{DistanceMap, Grid};
use crate::engine::Limits;

const MAX_DISTANCES: usize = 1 << 20;
const MAX_DISTANCES_WHEN_SMALL: usize = 1 << 14;

/// The number of a node. It indexes [`MazeGraph::neighbours`] and [`MazeGraph::distances`].
pub(super) type NodeId = u16;

pub(super) struct MazeGraph {
    places: Vec<Pos>,
    cells: Grid<Option<NodeId>>,
    neighbours: Vec<ArrayVec<NodeId, 4>>,
    /// The cache. Each page holds the distances from one node to all nodes.
    pages: Vec<u16>,
    page_of: Vec<Option<usize>>,
    owners: Vec<Option<NodeId>>,
    oldest: usize,
    bfs: DistanceMap,
}

impl MazeGraph {
    pub(super) fn new(world: &PacmanWorld, limits: Limits) -> Self {
        let (map, places) = (&world.map, world.to_pacman.reached().to_vec());
        let mut cells = Grid::new(map.size(), None);
        (0..).zip(&places).for_each(|(cell, &at)| cells[at] = Some(cell));
        let around = |&at| map.exits(at).filter_map(|(_, to)| cells[to]).collect();
        let capacity = if limits.is_small() { MAX_DISTANCES_WHEN_SMALL } else { MAX_DISTANCES };
        let pages = places.len().min(capacity / places.len());
        Self {
            neighbours: places.iter().map(around).collect(),
            pages: vec![0; pages * places.len()],
            page_of: vec![None; places.len()],
            owners: vec![None; pages],
            oldest: 0,
            bfs: DistanceMap::new(map.topology()),
            places,
            cells,
        }
    }

    pub(super) fn cell(&self, at: Pos) -> Option<NodeId> {
        self.cells[at]
    }

    pub(super) fn neighbours(&self, of: NodeId) -> &[NodeId] {
        &self.neighbours[usize::from(of)]
    }

    /// Returns the number of nodes that [`MazeGraph::measure`] would visit, which is 0 if the result is
    /// cached.
    pub(super) fn unmeasured(&self, from: NodeId) -> usize {
        if self.page_of[usize::from(from)].is_some() { 0 } else { self.places.len() }
    }

    /// Puts the distances from this node into the cache, unless they are already there.
    pub(super) fn measure(&mut self, from: NodeId, map: &PacmanMap) {
        if self.unmeasured(from) == 0 {
            return;
        }
        let page = self.oldest;
        self.oldest = (page + 1) % self.owners.len();
        if let Some(owner) = self.owners[page].replace(from) {
            self.page_of[usize::from(owner)] = None;
        }
        self.page_of[usize::from(from)] = Some(page);
        self.bfs.fill([self.places[usize::from(from)]], |at| map.is_open(at));
        for (steps, &at) in self.pages[page * self.places.len()..].iter_mut().zip(&self.places) {
            *steps = self.bfs.get(at).map_or(u16::MAX, |steps| steps as u16);
        }
    }

    /// Returns the distance from `from` to every node. Call [`MazeGraph::measure`] first.
    pub(super) fn distances(&self, from: NodeId) -> &[u16] {
        let page = self.page_of[usize::from(from)].expect("the cell has been measured");
        &self.pages[page * self.places.len()..][..self.places.len()]
    }
}
