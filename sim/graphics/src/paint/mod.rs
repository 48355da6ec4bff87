//! Turns a drawing into pixels. Only the areas that differ from the previous drawing are painted.

mod damage;
mod figures;
mod glyphs;
mod shapes;
mod sprites;
mod surface;

use std::collections::HashMap;

use damage::Damage;
use dot64_games::Canvas;
use embedded_graphics::prelude::IntoStorage;
use glyphs::Glyphs;
use sprites::Sprites;
pub use surface::Surface;

use super::colours;
use super::drawing::{Element, Layer, Primitive};
use super::pixels::for_each_pixel;
use super::rect::Rect;
use crate::leds::{Hue, LedPixel, LedRenderer, Region, Spacing};

#[derive(Default)]
pub struct Painter {
    surface: Surface,
    painted: Vec<Layer>,
    glyphs: Glyphs,
    sprites: Sprites,
    leds: HashMap<Spacing, LedRenderer>,
    shades: HashMap<Hue, [u32; 256]>,
}

impl Painter {
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Paints the layers, and returns the areas in which pixels may have changed.
    pub fn paint(&mut self, window: Rect, layers: Vec<Layer>) -> Vec<Rect> {
        if window != self.surface.area() {
            // The caches were filled for the old size. Dropping them also frees a large window's
            // memory.
            *self = Self { surface: Surface::new(window), ..Self::default() };
        }
        let mut stale = Vec::new();
        if layers.len() == self.painted.len() {
            for (new, old) in layers.iter().zip(&self.painted) {
                let mut damage = Damage::default();
                new.compare(old, &mut |area| damage.add(area));
                stale.extend(damage.into_areas());
            }
        } else if !window.is_empty() {
            stale.push(window);
        }
        for &area in &stale {
            self.repaint(area, &layers);
        }
        self.painted = layers;
        stale
    }

    fn repaint(&mut self, area: Rect, layers: &[Layer]) {
        self.surface.clip_to(area);
        self.surface.fill(area, colours::BACKGROUND);
        for layer in layers.iter().filter(|layer| !layer.area.intersection(area).is_empty()) {
            for element in &layer.elements {
                let clip = element.bounds().intersection(layer.area).intersection(area);
                if !clip.is_empty() {
                    self.surface.clip_to(clip);
                    self.paint_element(element);
                }
            }
        }
    }

    fn paint_element(&mut self, element: &Element) {
        let (surface, area) = (&mut self.surface, element.area);
        match element.primitive {
            Primitive::RoundedRect { colour, radii } => {
                shapes::rounded_rect(surface, area, radii, colour)
            }
            Primitive::Outline { colour, radius, width } => {
                shapes::outline(surface, area, radius, width, colour);
            }
            Primitive::Curve { ref heights, width, colour } => {
                shapes::curve(surface, area, heights, width, colour);
            }
            Primitive::Text { ref text, font, colour } => {
                self.glyphs.write(surface, area, text, font, colour);
            }
            Primitive::Piece { piece, opacity } => self.sprites.draw(surface, area, piece, opacity),
            Primitive::Bitmap(ref image) => {
                let along = |pixel: usize, length: usize, pixels: i32| {
                    (2 * pixel + 1) * length / (2 * pixels as usize)
                };
                let (width, height) = (image.width, image.pixels.len() / image.width);
                let cols: Vec<_> =
                    (0..area.width).map(|x| along(x as usize, width, area.width)).collect();
                let rows: Vec<_> =
                    (0..area.height).map(|y| along(y as usize, height, area.height)).collect();
                surface.blend(area, |x, y| image.pixels[rows[y] * width + cols[x]]);
            }
            Primitive::Leds(ref canvas, spacing) => self.paint_leds(area, canvas, spacing),
        }
    }

    fn paint_leds(&mut self, area: Rect, canvas: &Canvas, spacing: Spacing) {
        let seen = area.intersection(self.surface.clip());
        if seen.is_empty() {
            return;
        }
        let span = |start: i32, length: i32| start as usize..(start + length) as usize;
        let region = Region {
            cols: span(seen.x - area.x, seen.width),
            rows: span(seen.y - area.y, seen.height),
        };
        let leds = self.leds.entry(spacing).or_insert_with(|| LedRenderer::new(spacing));
        let image = leds.draw(canvas, &region);
        let colours: Vec<_> = image
            .hues()
            .iter()
            .map(|&hue| *self.shades.entry(hue).or_insert_with(|| shades(hue)))
            .collect();
        self.surface.rows(seen, |row, _, y| {
            // Pixels of intensity 0 are left alone, which keeps the housing's rounded corners.
            let leds = image.row(y);
            for_each_pixel(row, |x, pixel| {
                let LedPixel { hue, intensity } = leds[x];
                if intensity != 0 {
                    *pixel = colours[usize::from(hue)][usize::from(intensity)];
                }
            });
        });
    }
}

/// Returns a hue's colour at each intensity, as `0xRRGGBB`.
fn shades(hue: Hue) -> [u32; 256] {
    std::array::from_fn(|intensity| hue.colour(intensity as u8).into_storage())
}
