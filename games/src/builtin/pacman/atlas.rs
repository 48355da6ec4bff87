//! The part of a map that Pac-Man can reach, in the form that a search needs: numbered cells, their
//! neighbours, and the distances between them.
//!
//! All distances of the largest map would take 32 MB, so they are measured when first asked for,
//! and the oldest make room.

use alloc::vec;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::map::Map;
use super::rules::World;
use crate::builtin::kit::grid::{DistanceMap, Grid};
use crate::engine::Limits;
use dot64_core::Pos;

const MAX_DISTANCES: usize = 1 << 20;
const MAX_DISTANCES_WHEN_SMALL: usize = 1 << 14;

/// An index into [`Atlas::neighbours`] and [`Atlas::distances`].
pub(super) type CellIndex = u16;

pub(super) struct Atlas {
    places: Vec<Pos>,
    cells: Grid<Option<CellIndex>>,
    neighbours: Vec<ArrayVec<CellIndex, 4>>,
    /// Pages of one distance for each cell.
    pages: Vec<u16>,
    page_of: Vec<Option<usize>>,
    owners: Vec<Option<CellIndex>>,
    oldest: usize,
    ruler: DistanceMap,
}

impl Atlas {
    pub(super) fn new(world: &World, limits: Limits) -> Self {
        let (map, places) = (&world.map, world.to_pacman.reached().to_vec());
        let mut cells = Grid::new(map.size(), None);
        (0..).zip(&places).for_each(|(cell, &at)| cells[at] = Some(cell));
        let around = |&at| map.exits(at).filter_map(|(_, to)| cells[to]).collect();
        let most = if limits.is_small() { MAX_DISTANCES_WHEN_SMALL } else { MAX_DISTANCES };
        let pages = places.len().min(most / places.len());
        Self {
            neighbours: places.iter().map(around).collect(),
            pages: vec![0; pages * places.len()],
            page_of: vec![None; places.len()],
            owners: vec![None; pages],
            oldest: 0,
            ruler: DistanceMap::new(map.topology()),
            places,
            cells,
        }
    }

    pub(super) fn cell(&self, at: Pos) -> Option<CellIndex> {
        self.cells[at]
    }

    pub(super) fn neighbours(&self, of: CellIndex) -> &[CellIndex] {
        &self.neighbours[usize::from(of)]
    }

    /// How many cells [`Atlas::measure`] would have to visit.
    pub(super) fn unmeasured(&self, from: CellIndex) -> usize {
        if self.page_of[usize::from(from)].is_some() { 0 } else { self.places.len() }
    }

    pub(super) fn measure(&mut self, from: CellIndex, map: &Map) {
        if self.unmeasured(from) == 0 {
            return;
        }
        let page = self.oldest;
        self.oldest = (page + 1) % self.owners.len();
        if let Some(owner) = self.owners[page].replace(from) {
            self.page_of[usize::from(owner)] = None;
        }
        self.page_of[usize::from(from)] = Some(page);
        self.ruler.fill([self.places[usize::from(from)]], |at| map.is_open(at));
        for (steps, &at) in self.pages[page * self.places.len()..].iter_mut().zip(&self.places) {
            *steps = self.ruler.get(at).map_or(u16::MAX, |steps| steps as u16);
        }
    }

    /// To every cell, from one that has just been measured.
    pub(super) fn distances(&self, from: CellIndex) -> &[u16] {
        let page = self.page_of[usize::from(from)].expect("the cell has been measured");
        &self.pages[page * self.places.len()..][..self.places.len()]
    }
}
