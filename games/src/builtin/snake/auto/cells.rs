//! The 8x8 board as the bits of a `u64`, so that one shift moves a whole set of cells.

/// A cell's place in reading order.
pub(super) type CellIndex = u8;
/// A bit for each [`CellIndex`].
pub(super) type Cells = u64;

pub(super) const AREA: usize = Cells::BITS as usize;
const SIDE: u32 = 8;
const LEFT_EDGE: Cells = 0x0101_0101_0101_0101;
const RIGHT_EDGE: Cells = LEFT_EDGE << (SIDE - 1);

pub(super) const fn only(cell: CellIndex) -> Cells {
    1 << cell
}

pub(super) fn set_of(cells: &[CellIndex]) -> Cells {
    cells.iter().fold(0, |set, &cell| set | only(cell))
}

pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = CellIndex> {
    core::iter::from_fn(move || {
        let first = (cells != 0).then_some(cells.trailing_zeros() as CellIndex)?;
        cells &= cells - 1;
        Some(first)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edges {
    Walls,
    Wrap,
}

/// The cells with at least so many neighbours in some set.
pub(super) struct Touching {
    pub(super) two: Cells,
    pub(super) three: Cells,
}

impl Edges {
    /// The cells next to any of these.
    pub(super) fn around(self, cells: Cells) -> Cells {
        let [up, down, left, right] = self.shifts(cells);
        up | down | left | right
    }

    pub(super) fn touching(self, cells: Cells) -> Touching {
        let [up, down, left, right] = self.shifts(cells);
        Touching {
            two: up & down | left & right | (up | down) & (left | right),
            three: up & down & (left | right) | left & right & (up | down),
        }
    }

    /// How many sides of these cells face another cell.
    pub(super) fn outline(self, cells: Cells) -> u32 {
        self.shifts(cells).iter().map(|shifted| (shifted & !cells).count_ones()).sum()
    }

    fn shifts(self, cells: Cells) -> [Cells; 4] {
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
