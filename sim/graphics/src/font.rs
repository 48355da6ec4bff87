//! The size and weight of text, and the pixels of one character.

use super::rect::{Rect, scaled};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font {
    /// The height of a line, in pixels.
    pub height: i32,
    pub(super) is_bold: bool,
}

/// One rasterised character.
#[derive(Default)]
pub(super) struct Glyph {
    /// Its position is relative to the pen and to the top of the line.
    pub(super) area: Rect,
    pub(super) opacities: Vec<u8>,
}

impl Font {
    pub fn regular(height: i32) -> Self {
        Self { height: height.max(1), is_bold: false }
    }

    pub fn bold(height: i32) -> Self {
        Self { is_bold: true, ..Self::regular(height) }
    }

    /// Returns how many pixels a glyph may reach beyond the measured width of its text.
    pub(crate) fn overhang(self) -> i32 {
        scaled(self.height, 0.2)
    }
}
