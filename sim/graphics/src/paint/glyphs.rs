//! Draws antialiased text, from a cache in which each glyph is rasterised once.

use std::collections::HashMap;

use embedded_graphics::pixelcolor::Rgb888;

use super::surface::Surface;
use crate::font::{Font, Glyph};
use crate::rect::Rect;
use crate::typeface;

/// The subpixel positions of a glyph. Letters that start only on whole pixels look unevenly spaced.
const SUBPIXELS: i32 = 3;
const MAX_CACHED: usize = 4000;

#[derive(Default)]
pub(super) struct Glyphs(HashMap<(char, Font, i32), Glyph>);

impl Glyphs {
    pub(super) fn write(
        &mut self,
        surface: &mut Surface,
        area: Rect,
        text: &str,
        font: Font,
        colour: Rgb888,
    ) {
        if self.0.len() > MAX_CACHED {
            self.0.clear();
        }
        for (c, start, _) in font.place(text) {
            let start = (start * SUBPIXELS as f32).round() as i32;
            let (pen, offset) = (area.x + start / SUBPIXELS, start % SUBPIXELS);
            let glyph = self
                .0
                .entry((c, font, offset))
                .or_insert_with(|| typeface::rasterise(c, font, offset as f32 / SUBPIXELS as f32));
            let placed = Rect { x: pen + glyph.area.x, y: area.y + glyph.area.y, ..glyph.area };
            surface.blend(placed, |x, y| (colour, glyph.opacities[y * placed.width as usize + x]));
        }
    }
}
