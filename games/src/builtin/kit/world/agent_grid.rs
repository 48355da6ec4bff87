//! A grid that holds two kinds of agent, in two bits per cell.
//!
//! The largest world takes 256 KB, so it stays in the processor's cache. The grid has a border of
//! one cell, which is empty or a copy of the opposite edge. That lets the eight neighbours of any
//! cell be read in three loads.

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Pos, Size};
use rand::RngExt;

use crate::engine::Rng;

const CELL_BITS: usize = 2;
const CELLS_PER_BYTE: usize = 8 / CELL_BITS;
const CELL_MASK: u8 = 0b11;
/// A mask for a block of 3x3 cells in reading order. It has the low bit of each cell but the middle
/// one.
const RING: u32 = 0b01_01_01_01_00_01_01_01_01;

/// A position in four bytes, since a world may store a million of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SmallPos {
    row: u16,
    col: u16,
}

impl From<Pos> for SmallPos {
    fn from(at: Pos) -> Self {
        Self { row: at.row as u16, col: at.col as u16 }
    }
}

impl From<SmallPos> for Pos {
    fn from(at: SmallPos) -> Self {
        Self::new(at.row.into(), at.col.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AgentKind {
    First,
    Second,
}

impl AgentKind {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];
}

pub(crate) struct AgentGrid {
    size: Size,
    wraps: bool,
    bits: Vec<u8>,
}

/// The contents of the eight cells around a cell.
#[derive(Clone, Copy)]
pub(crate) struct Around(u32);

/// A subset of the eight cells around a cell.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours(u32);

impl Around {
    pub(crate) fn of(self, kind: AgentKind) -> Neighbours {
        Neighbours(self.0 >> kind as u32 & RING)
    }

    /// The empty neighbours. In a world that does not wrap, they include the cells beyond its edge.
    pub(crate) fn free(self) -> Neighbours {
        Neighbours(!(self.0 | self.0 >> 1) & RING)
    }
}

impl Neighbours {
    pub(crate) fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl AgentGrid {
    pub(crate) fn bounded(size: Size) -> Self {
        let cells = Size::new(size.rows + 2, size.cols + 2).area();
        // Cells are loaded two bytes at a time, so there is one spare byte at the end.
        Self { size, wraps: false, bits: vec![0; cells.div_ceil(CELLS_PER_BYTE) + 1] }
    }

    pub(crate) fn torus(size: Size) -> Self {
        Self { wraps: true, ..Self::bounded(size) }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn get(&self, at: SmallPos) -> Option<AgentKind> {
        let Pos { row, col } = at.into();
        match self.three_from(row + 1, col + 1) as u8 & CELL_MASK {
            0 => None,
            1 => Some(AgentKind::First),
            _ => Some(AgentKind::Second),
        }
    }

    pub(crate) fn set(&mut self, at: SmallPos, kind: Option<AgentKind>) {
        let Pos { row, col } = at.into();
        self.write(row + 1, col + 1, kind);
        if self.wraps {
            let copy = |at: usize, length: usize| match at {
                0 => length + 1,
                _ if at == length - 1 => 0,
                _ => at + 1,
            };
            let (far_row, far_col) = (copy(row, self.size.rows), copy(col, self.size.cols));
            if (far_row, far_col) != (row + 1, col + 1) {
                self.write(far_row, col + 1, kind);
                self.write(row + 1, far_col, kind);
                self.write(far_row, far_col, kind);
            }
        }
    }

    pub(crate) fn around(&self, at: SmallPos) -> Around {
        let Pos { row, col } = at.into();
        let line = |down: usize| self.three_from(row + down, col) << (3 * CELL_BITS * down);
        Around(line(0) | line(1) | line(2))
    }

    /// Picks one of these neighbours of `at` at random. The world must be a torus.
    pub(crate) fn pick(&self, at: SmallPos, among: Neighbours, rng: &mut Rng) -> Option<SmallPos> {
        let skipped = (among.0 != 0).then(|| rng.random_range(0..among.0.count_ones()))?;
        let rest = (0..skipped).fold(among.0, |bits, _| bits & (bits - 1));
        let ninth = rest.trailing_zeros() as usize / CELL_BITS;
        let along = |at: u16, third: usize, length: usize| match usize::from(at) + third {
            0 => length - 1,
            beyond if beyond > length => 0,
            within => within - 1,
        };
        let row = along(at.row, ninth / 3, self.size.rows);
        Some(Pos::new(row, along(at.col, ninth % 3, self.size.cols)).into())
    }

    /// The byte and the bit at which a cell is stored. Here and below, rows and columns include the
    /// border.
    fn locate(&self, row: usize, col: usize) -> (usize, usize) {
        let cell = row * (self.size.cols + 2) + col;
        (cell / CELLS_PER_BYTE, cell % CELLS_PER_BYTE * CELL_BITS)
    }

    fn three_from(&self, row: usize, col: usize) -> u32 {
        let (byte, bit) = self.locate(row, col);
        let pair = &self.bits[byte..byte + 2];
        u32::from(u16::from_le_bytes([pair[0], pair[1]])) >> bit & ((1 << (3 * CELL_BITS)) - 1)
    }

    fn write(&mut self, row: usize, col: usize, kind: Option<AgentKind>) {
        let (byte, bit) = self.locate(row, col);
        let value = kind.map_or(0, |kind| 1 << kind as u8);
        self.bits[byte] = self.bits[byte] & !(CELL_MASK << bit) | value << bit;
    }
}
