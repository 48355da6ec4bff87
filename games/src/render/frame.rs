//! A read-only summary of a picture.

use alloc::string::String;
use core::fmt;

use dot64_core::{Pos, SIDE};
use embedded_graphics::pixelcolor::{Gray4, GrayColor};

/// The levels of an 8x8 matrix, for comparing and printing pictures. The `frame` field of a batch
/// run's JSON is made from it. To draw, use a [`Canvas`](crate::Canvas).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Frame([[u8; SIDE]; SIDE]);

impl Frame {
    pub(crate) fn from_fn(level: impl Fn(Pos) -> Gray4) -> Self {
        let row = |row| core::array::from_fn(|col| level(Pos::new(row, col)).luma());
        Self(core::array::from_fn(row))
    }

    #[cfg(test)]
    pub(crate) fn get(&self, at: Pos) -> Gray4 {
        Gray4::new(self.0[at.row][at.col])
    }

    /// The levels, 0 to 15, by row and then column.
    pub fn levels(&self) -> [[u8; SIDE]; SIDE] {
        self.0
    }

    /// Each row as eight hex digits.
    pub fn rows(&self) -> [String; SIDE] {
        let digit = |&level: &u8| char::from_digit(level.into(), 16);
        self.0.map(|row| row.iter().filter_map(digit).collect())
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}
