//! The pixel buffer of a picture. Drawing is clipped to a rectangle.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::IntoStorage;

use crate::pixels::for_each_pixel;
use crate::rect::Rect;

#[derive(Default)]
pub struct Surface {
    area: Rect,
    clip: Rect,
    pixels: Vec<u32>,
}

impl Surface {
    pub fn new(area: Rect) -> Self {
        Self { area, clip: area, pixels: vec![0; area.width as usize * area.height as usize] }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Returns the pixels row by row, as `0xRRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn clip(&self) -> Rect {
        self.clip
    }

    pub(super) fn clip_to(&mut self, area: Rect) {
        self.clip = self.area.intersection(area);
    }

    /// Calls `paint` with each row of `area` that is inside the clip, and with the column and row
    /// of that row's first pixel, counted from the corner of `area`.
    pub fn rows(&mut self, area: Rect, mut paint: impl FnMut(&mut [u32], usize, usize)) {
        let seen = area.intersection(self.clip);
        if seen.is_empty() {
            return;
        }
        for y in seen.y..seen.bottom() {
            let start = y as usize * self.area.width as usize + seen.x as usize;
            let row = &mut self.pixels[start..][..seen.width as usize];
            paint(row, (seen.x - area.x) as usize, (y - area.y) as usize);
        }
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Rgb888) {
        let colour = colour.into_storage();
        self.rows(area, |row, _, _| for_each_pixel(row, |_, pixel| *pixel = colour));
    }

    /// Blends pixels over `area`. `paint` returns the colour and opacity for a column and row of
    /// it.
    pub(super) fn blend(&mut self, area: Rect, paint: impl Fn(usize, usize) -> (Rgb888, u8)) {
        self.rows(area, |row, left, y| {
            for_each_pixel(row, |x, pixel| match paint(left + x, y) {
                (_, 0) => {}
                (colour, u8::MAX) => *pixel = colour.into_storage(),
                (colour, opacity) => *pixel = over(*pixel, colour.into_storage(), opacity),
            });
        });
    }
}

/// Converts the covered fraction of a pixel to an opacity.
pub(super) fn opacity(share: f32) -> u8 {
    (share * 255.0) as u8
}

/// Blends a colour over a pixel. Red and blue have eight free bits between them, so one
/// multiplication does for both.
fn over(under: u32, colour: u32, opacity: u8) -> u32 {
    let share = u32::from(opacity);
    let mix = |mask: u32| (((colour & mask) * share + (under & mask) * (256 - share)) >> 8) & mask;
    mix(0xff_00_ff) | mix(0x00_ff_00)
}
