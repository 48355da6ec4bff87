//! The layout of the zones: a tiling of the board by 24 pentominoes, around a centre cell.

use core::array::from_fn;

use arrayvec::ArrayVec;
use dot64_core::{Dir, Pos, Size};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::zone::{ZONES, Zone, ZoneSet};
use crate::builtin::kit::grid::{Grid, GroupFinder, Topology};
use crate::engine::Rng;

pub(super) const BOARD: Size = Size::square(11);
pub(super) const CENTRE: Pos = BOARD.centre();
pub(super) const ZONE_CELLS: usize = 5;
pub(super) const TOPOLOGY: Topology = Topology::bounded(BOARD);

/// The number of attempted swaps. It is enough to leave no trace of the straight bars that a random
/// tiling starts from.
const SWAP_ATTEMPTS: usize = 6000;

/// The zone of each cell. The centre has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ZoneTiling(pub(super) Grid<Option<Zone>>);

impl ZoneTiling {
    /// Generates a random tiling. It starts from straight bars, and swaps cells between
    /// neighbouring zones whenever both stay connected. Unlike placing shapes one by one, this
    /// keeps the tiling valid throughout and never has to start again.
    pub(super) fn random(rng: &mut Rng) -> Self {
        let mut zones: ArrayVec<_, ZONES> = Zone::all().collect();
        zones.shuffle(rng);
        let mut cells = Grid::new(BOARD, None);
        let mut members = [[CENTRE; ZONE_CELLS]; ZONES];
        let (sides, middle_column) =
            (|at: &Pos| at.col != CENTRE.col, |row| Pos::new(row, CENTRE.col));
        let bars = BOARD.positions().filter(sides).chain((0..BOARD.rows).map(middle_column));
        for (index, at) in bars.filter(|&at| at != CENTRE).enumerate() {
            let zone = zones[index / ZONE_CELLS];
            cells[at] = Some(zone);
            members[zone.index()][index % ZONE_CELLS] = at;
        }

        let (mut tiling, mut groups) = (Self(cells), GroupFinder::new(TOPOLOGY));
        for _ in 0..SWAP_ATTEMPTS {
            let giver = zones[rng.random_range(0..ZONES)];
            let [mine, theirs] = [(); 2].map(|()| rng.random_range(0..ZONE_CELLS));
            let given = members[giver.index()][mine];
            let beside = BOARD.step(given, Dir::FOUR[rng.random_range(0..Dir::FOUR.len())]);
            let Some(taker) = beside.and_then(|at| tiling.0[at]) else { continue };
            let taken = members[taker.index()][theirs];
            (tiling.0[given], tiling.0[taken]) = (Some(taker), Some(giver));
            if [taken, given].into_iter().all(|at| tiling.joined(at, &mut groups) == ZONE_CELLS) {
                (members[giver.index()][mine], members[taker.index()][theirs]) = (taken, given);
            } else {
                (tiling.0[given], tiling.0[taken]) = (Some(giver), Some(taker));
            }
        }
        tiling
    }

    /// Counts the cells of this cell's zone that are connected to it, including itself.
    pub(super) fn joined(&self, at: Pos, groups: &mut GroupFinder) -> usize {
        groups.find(at, |cell| self.0[cell] == self.0[at]).len()
    }

    pub(super) fn cells(&self, zone: Option<Zone>) -> impl Iterator<Item = Pos> + Clone {
        self.0.iter().filter(move |&(_, owner)| owner == zone).map(|(at, _)| at)
    }

    /// Returns the zones that share an edge with `zone`, or with the centre if it is `None`.
    pub(super) fn touching(&self, zone: Option<Zone>) -> ZoneSet {
        let beside = self.cells(zone).flat_map(|at| TOPOLOGY.neighbours(at));
        beside.filter_map(|at| self.0[at]).fold(ZoneSet::default(), ZoneSet::with)
    }

    /// Returns the middle of each zone: the cell that is nearest to its other cells.
    pub(super) fn middles(&self) -> [Pos; ZONES] {
        let mut zones = Zone::all();
        from_fn(|_| {
            let cells: ArrayVec<_, ZONE_CELLS> = self.cells(zones.next()).collect();
            let spread = |&at: &Pos| -> usize {
                cells.iter().map(|&other| TOPOLOGY.distance(at, other).pow(2)).sum()
            };
            cells.iter().copied().min_by_key(spread).unwrap_or(CENTRE)
        })
    }
}
