//! The picture of one character.

use dot64_core::SIDE;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::prelude::{OriginDimensions, Point};

/// One column of eight dots, with the top dot in the lowest bit.
pub(crate) type Column = u8;

/// The dots of one character, in up to eight columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    columns: [Column; SIDE],
    width: u8,
}

impl Glyph {
    pub(crate) const fn blank(width: u8) -> Self {
        Self { columns: [0; SIDE], width }
    }

    /// Makes a glyph from its columns. Any after the eighth are ignored.
    pub(super) fn of(columns: impl IntoIterator<Item = Column>) -> Self {
        let mut glyph = Self::blank(0);
        for (place, column) in glyph.columns.iter_mut().zip(columns) {
            *place = column;
            glyph.width += 1;
        }
        glyph
    }

    /// Copies a character from one of embedded-graphics' fonts. The font's top row becomes row
    /// `top` of the glyph.
    pub(super) fn from_font(font: &MonoFont<'_>, character: char, top: i32) -> Self {
        let size = font.character_size;
        let (index, per_row) =
            (font.glyph_mapping.index(character) as u32, font.image.size().width / size.width);
        let corner = Point::new(
            (index % per_row * size.width) as i32,
            (index / per_row * size.height) as i32,
        );
        let rows = top.max(0)..(top + size.height as i32).min(SIDE as i32);
        // The font's last column is the gap between letters, so it is left out.
        Self::of((0..size.width as i32 - 1).map(|col| {
            let dot = |row| font.image.pixel(corner + Point::new(col, row - top));
            rows.clone()
                .filter(|&row| dot(row).is_some_and(|dot| dot.is_on()))
                .map(|row| 1 << row)
                .sum()
        }))
    }

    /// Draws one row from a string of `#` and `.`, whose length sets the glyph's width.
    pub(super) const fn draw_row(&mut self, row: usize, signs: &[u8]) {
        assert!(self.width == 0 || self.width as usize == signs.len(), "rows differ in width");
        self.width = signs.len() as u8;
        let mut col = 0;
        while col < signs.len() {
            assert!(matches!(signs[col], b'#' | b'.'), "a dot is # or .");
            self.columns[col] |= ((signs[col] == b'#') as Column) << row;
            col += 1;
        }
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns[..self.width.into()]
    }

    /// The glyph without the dark columns on its left and right.
    pub(super) fn trimmed(self) -> Self {
        let end = self.columns.iter().rposition(|&column| column != 0).map_or(0, |last| last + 1);
        Self::of(self.columns[..end].iter().copied().skip_while(|&column| column == 0))
    }

    /// Whether any dot is lit in these rows.
    pub(super) fn touches(&self, rows: Column) -> bool {
        self.columns.iter().any(|column| column & rows != 0)
    }

    /// Draws two glyphs on top of each other, centred.
    pub(super) fn overlaid(self, other: Self) -> Self {
        let (mut wide, narrow) =
            if self.width < other.width { (other, self) } else { (self, other) };
        let left = usize::from(wide.width - narrow.width) / 2;
        for (place, column) in wide.columns[left..].iter_mut().zip(narrow.columns()) {
            *place |= column;
        }
        wide
    }
}
