//! The picture on a panel, and the 16 levels of an LED that has one colour.

use alloc::vec;
use alloc::vec::Vec;

use embedded_graphics_core::pixelcolor::{Rgb888, RgbColor};

use crate::geometry::Pos;
use crate::panel::PanelSpec;

/// The brightest level. Level 0 is dark.
pub const MAX_LEVEL: u8 = 15;

/// The distance between two neighbouring levels in a colour channel of 0 to 255.
pub const LEVEL_STEP: u8 = u8::MAX / MAX_LEVEL;

/// The level at which a panel of one colour shows `colour`: that of its strongest channel.
/// Only black gives level 0, so that a very dark colour is still visible.
#[inline]
pub fn level(colour: Rgb888) -> u8 {
    let strongest = colour.r().max(colour.g()).max(colour.b());
    (strongest.saturating_add(LEVEL_STEP / 2) / LEVEL_STEP).max(strongest.min(1))
}

/// The grey whose [`level`] is `level`. Anything above [`MAX_LEVEL`] gives white.
pub fn grey(level: u8) -> Rgb888 {
    let channel = level.min(MAX_LEVEL) * LEVEL_STEP;
    Rgb888::new(channel, channel, channel)
}

/// The colour of every LED of a panel, upright, however the panel is mounted or wired.
///
/// Colours are as the eye sees them: 128 looks half as bright as 255.
///
/// ```
/// use dot64_core::{Image, Rgb888, RgbColor};
///
/// let mut image = Image::new("32x8".parse()?);
/// image.pixels_mut()[..2].copy_from_slice(&[Rgb888::RED, Rgb888::new(0, 85, 40)]);
/// assert!(image.levels().take(3).eq([15, 5, 0]));
/// # Ok::<(), dot64_core::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Image {
    panel: PanelSpec,
    pixels: Vec<Rgb888>,
}

impl Image {
    /// A dark image.
    pub fn new(panel: PanelSpec) -> Self {
        Self { panel, pixels: vec![Rgb888::BLACK; panel.size().area()] }
    }

    /// An image in which `colour` gives the colour of each LED.
    pub fn from_fn(panel: PanelSpec, colour: impl FnMut(Pos) -> Rgb888) -> Self {
        let mut pixels = Vec::with_capacity(panel.led_count());
        pixels.extend(panel.size().positions().map(colour));
        Self { panel, pixels }
    }

    /// The panel that it is drawn for.
    #[inline]
    pub fn panel(&self) -> PanelSpec {
        self.panel
    }

    /// Every LED's colour, in reading order.
    #[inline]
    pub fn pixels(&self) -> &[Rgb888] {
        &self.pixels
    }

    /// Every LED's colour in reading order, for changing the picture.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Rgb888] {
        &mut self.pixels
    }

    /// The colour of one LED, or black if `at` is outside the image.
    #[inline]
    pub fn pixel(&self, at: Pos) -> Rgb888 {
        let size = self.panel.size();
        if size.contains(at) { self.pixels[size.index(at)] } else { Rgb888::BLACK }
    }

    /// Every LED's [`level`], in reading order.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = u8> {
        self.pixels.iter().map(|&pixel| level(pixel))
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        Self { panel: self.panel, pixels: self.pixels.clone() }
    }

    /// Reuses the memory, so that handing a picture to a driver allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        self.panel = source.panel;
        self.pixels.clone_from(&source.pixels);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_darkest_colour_still_lights_a_red_led() {
        assert_eq!(
            [0, 1, 25, 26, 255].map(|blue| level(Rgb888::new(0, 0, blue))),
            [0, 1, 1, 2, 15]
        );
    }
}
