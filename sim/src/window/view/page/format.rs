//! The measurements of a page, which are all derived from its font size.

use dot64_games::platform::PageLine;

use crate::graphics::font::Font;
use crate::graphics::rect::scaled;

/// The smallest height of a line of text on a page, in pixels.
pub(super) const MIN_FONT_SIZE: i32 = 13;

#[derive(Clone, Copy)]
pub(super) struct PageFormat {
    /// The height of a line of text, in pixels.
    pub(super) size: i32,
    pub(super) has_tiles: bool,
}

impl PageFormat {
    pub(super) fn lines(self, count: f32) -> i32 {
        scaled(self.size, count)
    }

    pub(super) fn narrowest_column(self) -> i32 {
        self.lines(if self.has_tiles { 5.5 } else { 8.0 })
    }

    pub(super) fn column_gap(self) -> i32 {
        self.lines(0.35)
    }

    pub(super) fn margin(self) -> i32 {
        self.lines(0.4)
    }

    /// Returns the width of a game piece in a line, including the space after it.
    pub(super) fn piece_width(self) -> i32 {
        self.lines(1.3)
    }

    /// Returns the side of an icon. Eight LEDs and their margin are nine spacings wide, and a
    /// spacing is a whole number of pixels.
    pub(super) fn icon_side(self) -> i32 {
        (self.lines(1.7) / 9).max(2) * 9
    }

    pub(super) fn caption(self) -> Font {
        Font::regular(self.lines(0.85))
    }

    pub(super) fn caption_width(self, line: &PageLine) -> i32 {
        line.pieces.len() as i32 * self.piece_width() + self.caption().width(&line.text)
    }

    pub(super) fn prose(self, line: &PageLine) -> Font {
        if line.selected { Font::bold(self.size) } else { Font::regular(self.size) }
    }

    pub(super) fn gauge_height(self, line: &PageLine) -> i32 {
        line.gauge.map_or(0, |_| self.lines(0.3))
    }
}
