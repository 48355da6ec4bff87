//! The picture on the matrix.

use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;
use core::str::FromStr;

use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::{DrawTarget, GrayColor, OriginDimensions, Pixel};

use crate::render::text::quoted;
use dot64_core::Error;
use dot64_core::{Pos, SIDE};

/// 8x8 LEDs, each at one of 16 levels.
///
/// As text, a frame is eight rows of eight hex digits, top row first, separated by `/` or white
/// space. It is also a canvas for embedded-graphics:
///
/// ```
/// use dot64_games::Frame;
/// use embedded_graphics::{pixelcolor::Gray4, prelude::*, primitives::*};
///
/// let mut frame = Frame::default();
/// Line::new(Point::new(2, 0), Point::new(20, 0))
///     .into_styled(PrimitiveStyle::with_stroke(Gray4::new(9), 1))
///     .draw(&mut frame);
/// assert_eq!(frame.rows()[0], "00999999");
/// assert_eq!(frame.to_string().parse(), Ok(frame));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Frame([[Gray4; SIDE]; SIDE]);

impl Frame {
    pub(crate) fn from_fn(mut level: impl FnMut(Pos) -> Gray4) -> Self {
        Self(core::array::from_fn(|row| core::array::from_fn(|col| level(Pos::new(row, col)))))
    }

    pub(crate) fn get(&self, at: Pos) -> Gray4 {
        self.0[at.row][at.col]
    }

    /// The levels, 0 to 15, by row and then column.
    pub fn levels(&self) -> [[u8; SIDE]; SIDE] {
        self.0.map(|row| row.map(|level| level.luma()))
    }

    /// Each row as eight hex digits.
    pub fn rows(&self) -> [String; SIDE] {
        let digit = |&level: &u8| char::from_digit(level.into(), 16);
        self.levels().map(|row| row.iter().filter_map(digit).collect())
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> embedded_graphics::geometry::Size {
        embedded_graphics::geometry::Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Frame {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(
        &mut self,
        all: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, level) in all {
            if let (Ok(row @ ..SIDE), Ok(col @ ..SIDE)) = (point.y.try_into(), point.x.try_into()) {
                self.0[row][col] = level;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Frame {
    type Err = Error;

    fn from_str(picture: &str) -> Result<Self, Error> {
        const SHAPE: &str = "a picture is 8 rows of 8 hex digits, separated by / or spaces";
        let separator = |c: char| c == '/' || c.is_whitespace();
        let mut rows = Vec::new();
        for row in picture.split(separator).filter(|row| !row.is_empty()) {
            let levels: Option<Vec<Gray4>> =
                row.chars().map(|c| c.to_digit(16).map(|level| Gray4::new(level as u8))).collect();
            rows.push(levels.and_then(|levels| levels.try_into().ok()).ok_or_else(|| {
                Error::new(format_args!("row {} is {}; {SHAPE}", rows.len() + 1, quoted(row)))
            })?);
        }
        let found = rows.len();
        let rows = rows.try_into();
        rows.map(Self).map_err(|_| Error::new(format_args!("found {found} rows; {SHAPE}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::string::ToString;

    #[test]
    fn rows_are_separated_by_slashes_or_white_space() {
        let text =
            "0123456F/89abcdef\n00000000\t00000000 00000000 / 00000000\r\n00000000 0000000a/";
        let frame: Frame = text.parse().unwrap();
        assert_eq!(frame.levels()[0], [0, 1, 2, 3, 4, 5, 6, 15]);
        assert_eq!(frame.rows()[7], "0000000a");
    }

    #[test]
    fn a_bad_picture_is_told_why() {
        let error = |text: &str| text.parse::<Frame>().unwrap_err().to_string();
        assert!(error("00000000/0000000g").starts_with("row 2 is '0000000g'"));
        assert!(error("0000").starts_with("row 1 is '0000'"));
        assert!(error(&"00000000 ".repeat(9)).starts_with("found 9 rows"));
    }
}
