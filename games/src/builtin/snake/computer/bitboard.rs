//! The 8x8 board as a bitboard: a set of cells is a `u64`, so one shift moves all of them.

/// The index of a cell, in reading order.
pub(super) type CellIndex = u8;
/// A set of cells, with one bit for each [`CellIndex`].
pub(super) type CellMask = u64;

pub(super) const AREA: usize = CellMask::BITS as usize;
const SIDE: u32 = 8;
const LEFT_EDGE: CellMask = 0x0101_0101_0101_0101;
const RIGHT_EDGE: CellMask = LEFT_EDGE << (SIDE - 1);

pub(super) const fn bit(cell: CellIndex) -> CellMask {
    1 << cell
}

pub(super) fn set_of(cells: &[CellIndex]) -> CellMask {
    cells.iter().fold(0, |set, &cell| set | bit(cell))
}

pub(super) fn cells_in(mut cells: CellMask) -> impl Iterator<Item = CellIndex> {
    core::iter::from_fn(move || {
        let first = (cells != 0).then_some(cells.trailing_zeros() as CellIndex)?;
        cells &= cells - 1;
        Some(first)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EdgeRule {
    Walls,
    Wrap,
}

/// The cells that have at least two, and at least three, neighbours in a given set.
pub(super) struct NeighbourCounts {
    pub(super) two: CellMask,
    pub(super) three: CellMask,
}

impl EdgeRule {
    /// Returns the cells that are next to any of `cells`.
    pub(super) fn around(self, cells: CellMask) -> CellMask {
        let [up, down, left, right] = self.shifts(cells);
        up | down | left | right
    }

    pub(super) fn neighbour_counts(self, cells: CellMask) -> NeighbourCounts {
        let [up, down, left, right] = self.shifts(cells);
        NeighbourCounts {
            two: up & down | left & right | (up | down) & (left | right),
            three: up & down & (left | right) | left & right & (up | down),
        }
    }

    /// Counts the sides of `cells` that face a cell outside the set.
    pub(super) fn perimeter(self, cells: CellMask) -> u32 {
        self.shifts(cells).iter().map(|shifted| (shifted & !cells).count_ones()).sum()
    }

    fn shifts(self, cells: CellMask) -> [CellMask; 4] {
        let (left, right) = ((cells & !LEFT_EDGE) >> 1, (cells & !RIGHT_EDGE) << 1);
        match self {
            Self::Walls => [cells >> SIDE, cells << SIDE, left, right],
            Self::Wrap => [
                cells.rotate_right(SIDE),
                cells.rotate_left(SIDE),
                left | (cells & LEFT_EDGE) << (SIDE - 1),
                right | (cells & RIGHT_EDGE) >> (SIDE - 1),
            ],
        }
    }
}
