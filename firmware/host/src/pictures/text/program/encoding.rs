//! The ways in which the numbers of an array can stand for LEDs.

use crate::pictures::options::{Format, PictureSize};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// One that needs a size.
    Plain(Format),
    /// A word of 64 bits is a picture. The low byte is the top row, and the low bit is at the left.
    Words,
    /// Three words of 32 bits are a picture, highest bit first. A fourth is its milliseconds.
    UnoR4,
    /// MD_MAX72xx's: each character is its width, and then a byte for each column.
    Characters,
    /// A call draws it in a way that cannot be read.
    Unknown,
}

/// How a call draws an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct DrawCall {
    pub(super) encoding: Encoding,
    pub(super) size: Option<PictureSize>,
    /// Whether the call takes one byte, as a row or a column of an 8x8 module.
    pub(super) is_by_bytes: bool,
}

impl From<Format> for Encoding {
    fn from(format: Format) -> Self {
        Self::Plain(format)
    }
}

impl Format {
    /// Whether an LED is a bit, and not a whole number.
    pub(super) fn is_bits(self) -> bool {
        self.is_rows() || matches!(self, Self::Columns | Self::ColumnsMsb)
    }

    pub(super) fn is_rows(self) -> bool {
        matches!(self, Self::Rows | Self::Xbm)
    }
}

impl Encoding {
    pub(super) const UNO_R4_SIZE: PictureSize = PictureSize::new(12, 8);

    pub(super) fn is_bits(self) -> bool {
        matches!(self, Self::Plain(format) if format.is_bits())
    }
}
