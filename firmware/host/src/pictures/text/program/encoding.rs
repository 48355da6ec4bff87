//! The ways in which the numbers of an array can stand for LEDs.

use crate::pictures::options::{Format, PictureSize};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// A format that needs the picture's size from elsewhere.
    Plain(Format),
    /// Each 64-bit word is a picture. The low byte is the top row, and the low bit is at the left.
    Words,
    /// Three 32-bit words are a picture, highest bit first. A fourth word is its delay in
    /// milliseconds.
    UnoR4,
    /// An MD_MAX72xx font, where each character is its width followed by a byte for each column.
    Characters,
    /// The array is drawn by a call whose format is not supported.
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
    /// Whether each LED is one bit, instead of a whole number.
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
