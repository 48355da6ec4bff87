//! The columns of text that are in view.

use arrayvec::ArrayVec;
use dot64_core::{Pos, SIDE};
use embedded_graphics::pixelcolor::Rgb888;

use super::font::{Column, Glyph, glyph, small_glyph};
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::look::{Level, Look, Phase};
use crate::render::on_off::OnOff;

/// The width of the widest panel.
const MAX_COLUMNS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct TextColumns(ArrayVec<Column, MAX_COLUMNS>);

impl TextColumns {
    pub(super) fn dark(width: usize) -> Self {
        Self((0..width.min(MAX_COLUMNS)).map(|_| 0).collect())
    }

    /// The text centred in `width` columns, in the small font if the usual one does not fit. It is
    /// `None` if neither fits.
    pub(super) fn fitting(text: &str, width: usize) -> Option<Self> {
        let usual = Self::centred(text.chars().map(|c| Some(glyph(c))), width);
        usual.or_else(|| Self::centred(text.chars().map(small_glyph), width))
    }

    fn centred(glyphs: impl Iterator<Item = Option<Glyph>>, width: usize) -> Option<Self> {
        let (mut text_columns, mut left) = (Self::dark(width), 0);
        for glyph in glyphs {
            let glyph = glyph?;
            let end = left + glyph.columns().len();
            text_columns.0.get_mut(left..end)?.copy_from_slice(glyph.columns());
            left = end + 1;
        }
        let margin = (text_columns.width() - left.saturating_sub(1)) / 2;
        text_columns.0.rotate_right(margin);
        Some(text_columns)
    }

    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    /// Adds a column on the right, and drops one on the left.
    pub(super) fn push(&mut self, column: Column) {
        if self.0.pop_at(0).is_some() {
            self.0.push(column);
        }
    }

    pub(super) fn is_lit(&self, dot: Pos) -> bool {
        self.0.get(dot.col).is_some_and(|column| column & (1 << dot.row) != 0)
    }

    pub(super) fn level(&self, dot: Pos) -> Level {
        if self.is_lit(dot) { Level::Full } else { Level::Off }
    }
}

/// The level of each dot of an 8x8 picture that has one letter in its middle.
pub(crate) fn letter(letter: char) -> impl Fn(Pos) -> Level {
    let text_columns = TextColumns::fitting(letter.encode_utf8(&mut [0; 4]), SIDE)
        .unwrap_or(TextColumns::dark(SIDE));
    move |dot| text_columns.level(dot)
}

/// Draws one letter in the middle of `area`, as large as fits.
pub(crate) fn draw_letter(canvas: &mut Canvas, area: Area, character: char, colour: Rgb888) {
    let level = letter(character);
    let light = |dot| Look::Steady(level(dot)).tinted(colour);
    canvas.draw_enlarged(area, Phase::default(), OnOff::STEADY, light);
}
