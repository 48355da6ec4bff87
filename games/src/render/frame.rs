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

/// Reads eight rows of eight hex digits, separated by `/`.
impl core::str::FromStr for Frame {
    type Err = dot64_core::Error;

    fn from_str(rows: &str) -> Result<Self, Self::Err> {
        let levels: alloc::vec::Vec<_> = rows.chars().filter_map(|c| c.to_digit(16)).collect();
        if levels.len() != SIDE * SIDE {
            return Err(dot64_core::Error::new("a picture is 8 rows of 8 hex digits"));
        }
        Ok(Self::from_fn(|at| Gray4::new(levels[at.row * SIDE + at.col] as u8)))
    }
}
