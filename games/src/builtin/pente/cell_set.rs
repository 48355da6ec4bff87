//! Bitboards: sets of cells stored as bits, so that the search can match a pattern on the whole
//! board at once.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use dot64_core::{Dir, Pos, Size};

pub(super) const MAX_SIDE: usize = u16::BITS as usize;

/// A set of cells, with a word for each row and a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet([u16; MAX_SIDE]);

impl CellSet {
    pub(super) const EMPTY: Self = Self([0; MAX_SIDE]);

    pub(super) fn all(size: Size) -> Self {
        Self(from_fn(|row| if row < size.rows { u16::MAX >> (MAX_SIDE - size.cols) } else { 0 }))
    }

    /// The eight cells around `at`.
    pub(super) fn around(at: Pos) -> Self {
        let columns = (0b111_u32 << at.col >> 1) as u16;
        Self(from_fn(|row| match row.abs_diff(at.row) {
            0 => columns & !(1 << at.col),
            1 => columns,
            _ => 0,
        }))
    }

    pub(super) fn contains(&self, at: Pos) -> bool {
        self.0[at.row] >> at.col & 1 == 1
    }

    pub(super) fn insert(&mut self, at: Pos) {
        self.0[at.row] |= 1 << at.col;
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(super) fn count(self) -> i32 {
        i32::from(self.0.iter().map(|row| row.count_ones() as u16).sum::<u16>())
    }

    /// The cells from which `steps` steps along `dir` lead into this set.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn shifted(self, dir: Dir, steps: i8) -> Self {
        let (down, right) = (dir.down * steps, dir.right * steps);
        Self(from_fn(|row| {
            let bits = self.0.get(row.wrapping_add_signed(down.into())).copied().unwrap_or(0);
            if right < 0 { bits << -right } else { bits >> right }
        }))
    }

    /// Visits the cells in reading order.
    pub(super) fn for_each(self, mut visit: impl FnMut(Pos)) {
        for (row, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(Pos::new(row, bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }
}

impl Extend<Pos> for CellSet {
    fn extend<T: IntoIterator<Item = Pos>>(&mut self, cells: T) {
        cells.into_iter().for_each(|at| self.insert(at));
    }
}

macro_rules! row_by_row {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl $operator for CellSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|row| $combine(self.0[row], other.0[row])))
            }
        }
    };
}

row_by_row!(BitAnd, bitand, u16::bitand);
row_by_row!(BitOr, bitor, u16::bitor);
row_by_row!(BitXor, bitxor, u16::bitxor);
row_by_row!(Sub, sub, |kept: u16, removed: u16| kept & !removed);
