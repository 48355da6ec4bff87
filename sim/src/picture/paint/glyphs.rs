//! Draws antialiased text, from a cache in which each glyph is rasterised once.

use std::collections::HashMap;

use embedded_graphics::pixelcolor::Rgb888;

use super::surface::Surface;
use crate::picture::font::{Glyph, Style};
use crate::picture::rect::Rect;
use crate::picture::typeface;

/// The subpixel positions of a glyph. Letters that start only on whole pixels look unevenly spaced.
const STARTS_PER_PIXEL: i32 = 3;
const MAX_KEPT: usize = 4000;

#[derive(Default)]
pub(super) struct Glyphs(HashMap<(char, Style, i32), Glyph>);

impl Glyphs {
    pub(super) fn write(
        &mut self,
        surface: &mut Surface,
        area: Rect,
        text: &str,
        style: Style,
        colour: Rgb888,
    ) {
        if self.0.len() > MAX_KEPT {
            self.0.clear();
        }
        for (c, start, _) in style.place(text) {
            let start = (start * STARTS_PER_PIXEL as f32).round() as i32;
            let (pen, offset) = (area.x + start / STARTS_PER_PIXEL, start % STARTS_PER_PIXEL);
            let glyph = self.0.entry((c, style, offset)).or_insert_with(|| {
                typeface::rasterise(c, style, offset as f32 / STARTS_PER_PIXEL as f32)
            });
            let placed = Rect { x: pen + glyph.area.x, y: area.y + glyph.area.y, ..glyph.area };
            surface.blend(placed, |x, y| (colour, glyph.opacities[y * placed.width as usize + x]));
        }
    }
}
