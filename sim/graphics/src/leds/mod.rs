//! Round, glowing LEDs, for the window and for GIFs.
//!
//! Each pixel of an image has a `Hue` and a byte of intensity. The intensity runs from the dark
//! housing through the greys of an unlit lens to light, from a faint glow to a white centre. A
//! GIF's palette follows directly from these two values, whereas mixed colours would need
//! quantising.

mod hue;
mod spacing;

use std::ops::Range;

use dot64_games::Canvas;
pub use hue::HOUSING;
use hue::{FULL_COLOUR, MAX_LIGHT};
pub(crate) use hue::{GREYS, Hue};
pub use spacing::{Region, Spacing};

use super::pixels::for_each_pixel;

/// The highest of the faint levels, which are for walls and borders.
const FAINT: f32 = 3.0;
/// The radius of an LED, as a fraction of the distance between two LEDs.
const RADIUS: f32 = 0.39;
/// When LEDs are fewer pixels apart than this, they are drawn touching. Otherwise a small icon
/// would be mostly housing.
const MIN_FOR_GAPS: usize = 10;

/// Draws LEDs at one spacing, by copying stamps that are computed once.
pub(crate) struct LedRenderer {
    spacing: Spacing,
    /// The stamp of an unlit LED: its greys, in the square that an LED's glow reaches.
    lens: Vec<u8>,
    /// The stamps of lit LEDs: the amounts of light in the same square, for levels 1 to 15.
    lights: [Vec<u8>; 15],
}

/// The pixels of one [`Region`] of a panel's picture.
pub(crate) struct LedImage {
    region: Region,
    /// The hues that the pixels use. There is always at least one.
    hues: Vec<Hue>,
    pixels: Vec<LedPixel>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct LedPixel {
    /// An index into the image's hues.
    pub(crate) hue: u8,
    pub(crate) intensity: u8,
}

impl LedRenderer {
    pub(crate) fn new(spacing: Spacing) -> Self {
        let pitch = spacing.pixels();
        let radius = if pitch < MIN_FOR_GAPS { 0.54 } else { RADIUS };
        let offset = |pixel: usize| (pixel as f32 + 0.5) / pitch as f32 - 1.0;
        let distances: Vec<_> = (0..4 * pitch * pitch)
            .map(|pixel| offset(pixel / (2 * pitch)).hypot(offset(pixel % (2 * pitch))))
            .collect();
        let stamp = |inside: &dyn Fn(f32) -> f32, outside: &dyn Fn(f32) -> f32| {
            let pixel = |&distance: &f32| {
                let cover = ((radius - distance) * pitch as f32 + 0.5).clamp(0.0, 1.0);
                let (within, beyond) = (distance / radius, (distance - radius) / (1.0 - radius));
                (cover * inside(within.min(1.0)) + (1.0 - cover) * outside(beyond.clamp(0.0, 1.0)))
                    as u8
            };
            distances.iter().map(pixel).collect()
        };
        let lens = stamp(&|at| f32::from(GREYS - 1) * (0.8 + 0.2 * at * at), &|_| 0.0);
        let lights = std::array::from_fn(|index| {
            let level = index as f32 + 1.0;
            stamp(&body(level), &|at| halo(level, at))
        });
        Self { spacing, lens, lights }
    }

    /// Draws one region of the panel. A pixel has the same value whichever region it is drawn in.
    pub(crate) fn draw(&self, canvas: &Canvas, region: &Region) -> LedImage {
        let mut image = LedImage::dark(region);
        let leds = canvas.pixels().iter().zip(canvas.levels()).enumerate();
        let leds: Vec<_> = leds
            .map(|(led, light)| (self.spacing.reach(canvas.panel(), led), light))
            .filter(|(reach, _)| !reach.intersection(region).is_empty())
            .collect();
        for (reach, (colour, level)) in leds.iter().filter(|(_, (_, level))| *level > 0) {
            let own = image.index(Hue::of(**colour));
            // Light of the same hue adds up. Where two hues meet, the stronger one shows.
            image.stamp(reach, &self.lights[usize::from(*level) - 1], |pixel, light| {
                let is_own = pixel.hue == own && pixel.intensity > GREYS;
                let lit = if is_own { pixel.intensity } else { GREYS }.saturating_add(light);
                if light > 0 && lit > pixel.intensity {
                    *pixel = LedPixel { hue: own, intensity: lit };
                }
            });
        }
        // Unlit lenses are drawn last, over their neighbours' glow, so that they do not look lit.
        for (reach, _) in leds.iter().filter(|(_, (_, level))| *level == 0) {
            image.stamp(reach, &self.lens, |pixel, grey| {
                let is_outside = grey == 0 || (pixel.intensity > GREYS && grey < GREYS / 2);
                if !is_outside {
                    pixel.intensity = grey;
                }
            });
        }
        if image.hues.is_empty() {
            image.hues.push(Hue::red());
        }
        image
    }
}

impl LedImage {
    fn dark(region: &Region) -> Self {
        let pixels = vec![LedPixel::default(); region.rows.len() * region.cols.len()];
        Self { region: region.clone(), hues: Vec::new(), pixels }
    }

    pub(crate) fn hues(&self) -> &[Hue] {
        &self.hues
    }

    /// Returns all the pixels, row by row.
    pub(crate) fn pixels(&self) -> &[LedPixel] {
        &self.pixels
    }

    /// Returns the pixels of a row, which is counted from the top of the region.
    pub(crate) fn row(&self, row: usize) -> &[LedPixel] {
        let width = self.region.cols.len();
        &self.pixels[row * width..][..width]
    }

    fn index(&mut self, hue: Hue) -> u8 {
        let known = self.hues.iter().position(|&known| known == hue);
        known.unwrap_or_else(|| {
            self.hues.push(hue);
            self.hues.len() - 1
        }) as u8
    }

    /// Calls `merge` with each pixel that a stamp covers, and the stamp's value there.
    fn stamp(&mut self, at: &Region, stamp: &[u8], merge: impl Fn(&mut LedPixel, u8)) {
        let Region { cols, rows } = at.intersection(&self.region);
        let run = |within: &Region, row: usize| -> Range<usize> {
            let start =
                (row - within.rows.start) * within.cols.len() + cols.start - within.cols.start;
            start..start + cols.len()
        };
        for row in rows {
            let values = &stamp[run(at, row)];
            let pixels = &mut self.pixels[run(&self.region, row)];
            for_each_pixel(pixels, |x, pixel| merge(pixel, values[x]));
        }
    }
}

/// Returns the amount of light as a function of the distance from the centre of a lens (0) to its
/// rim (1). The faint levels glow only in the middle, and the brightest turn white there.
fn body(level: f32) -> impl Fn(f32) -> f32 {
    let colour = FULL_COLOUR * (0.2 + 0.8 * (level / 13.0).min(1.0));
    let evenness = if level <= FAINT { 0.3 } else { 0.9 };
    let white = (MAX_LIGHT - FULL_COLOUR) * ((level - 8.0).max(0.0) / 7.0).powf(1.5);
    move |at| {
        let middle = (1.0 - at * at).powi(2);
        colour * (evenness + (1.0 - evenness) * middle.sqrt()) + white * middle
    }
}

/// Returns the amount of light at a distance between the rim of a lens (0) and the centre of the
/// next lens (1).
fn halo(level: f32, at: f32) -> f32 {
    0.42 * FULL_COLOUR * (level / 15.0).powi(2) * (1.0 - at).powi(3)
}

#[cfg(test)]
pub(crate) mod tests {
    use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
    use embedded_graphics::prelude::{DrawTarget, Pixel, Point};

    use super::*;

    const SPACING: Spacing = Spacing::new(20);

    /// Makes a canvas whose LEDs have these colours, in reading order.
    pub(crate) fn canvas(panel: &str, colours: impl IntoIterator<Item = Rgb888>) -> Canvas {
        let mut canvas = Canvas::new(panel.parse().unwrap());
        let width = canvas.panel().width() as i32;
        let pixels =
            (0..).zip(colours).map(|(at, led)| Pixel(Point::new(at % width, at / width), led));
        let Ok(()) = canvas.draw_iter(pixels);
        canvas
    }

    /// Draws a region, and returns its rows of colours.
    pub(crate) fn colours(
        leds: &LedRenderer,
        canvas: &Canvas,
        region: &Region,
    ) -> Vec<Vec<Rgb888>> {
        let image = leds.draw(canvas, region);
        let colour =
            |&LedPixel { hue, intensity }| image.hues()[usize::from(hue)].colour(intensity);
        (0..region.rows.len()).map(|row| image.row(row).iter().map(colour).collect()).collect()
    }

    fn whole(canvas: &Canvas) -> Vec<Vec<Rgb888>> {
        colours(&LedRenderer::new(SPACING), canvas, &SPACING.whole(canvas.panel()))
    }

    /// Returns, for a red LED at each level, the colour `aside` pixels to the right of its centre.
    fn levels(aside: usize) -> [Rgb888; 16] {
        let mut canvas = Canvas::default();
        for level in 0..16 {
            canvas.dot((level / 2, level % 2 * 7), dot64_games::prelude::Gray4::new(level as u8));
        }
        let image = whole(&canvas);
        std::array::from_fn(|level| image[20 + level % 2 * 140][20 + level / 2 * 20 + aside])
    }

    #[test]
    fn each_level_is_brighter_than_the_last() {
        let brightness = levels(0).map(|colour| u32::from(colour.r()) + u32::from(colour.g()));
        assert!(brightness.is_sorted_by(|a, b| a < b), "{brightness:?}");
    }

    #[test]
    fn faint_is_far_from_both_dark_and_dim() {
        let (centre, rim) = (levels(0), levels(6));
        assert!(centre[0].r() <= centre[0].b(), "an unlit LED is grey");
        assert!(centre[1].r() > 2 * centre[0].r() && centre[1].r() > 3 * centre[1].b());
        assert!(rim[4].r() > rim[3].r() + 25, "a dim LED fills its lens, and a faint one does not");
    }

    #[test]
    fn leds_are_round_and_glow() {
        let image = whole(&canvas("8x8", [[Rgb888::BLACK; 7].as_slice(), &[Rgb888::RED]].concat()));
        let is_red = |colour: Rgb888| colour.r() > colour.b();
        assert_eq!(image[11][11], HOUSING, "the corner of an unlit LED's square is housing");
        assert!(is_red(image[20][170]), "a lit LED glows beyond its lens");
        assert!(!is_red(image[20][145]), "but not into the next lens");
    }

    #[test]
    fn a_faint_led_keeps_its_hue_between_bright_ones() {
        let image =
            whole(&canvas("16x8-rgb", [Rgb888::YELLOW, Rgb888::new(0, 0, 34), Rgb888::RED]));
        let [yellow, blue, red] = [26, 43, 54].map(|x| image[20][x]);
        assert!(yellow.g() > 200 && yellow.r() > 3 * yellow.b(), "{yellow:?}");
        assert!(blue.b() > 60 && blue.b() > 3 * blue.r(), "{blue:?}");
        assert!(red.r() > 200 && red.r() > 3 * red.g(), "{red:?}");
    }

    #[test]
    fn a_change_shows_only_in_its_difference_which_can_be_drawn_alone() {
        let rainbow = |changed: u8| {
            (0..128_u8).map(move |led| match led {
                37 | 56 => Rgb888::new(changed, 0, 0),
                _ => Rgb888::new(led % 3 * 120, led % 2 * 200, led % 5 * 60),
            })
        };
        let [before, after] = [0, 255].map(|red| canvas("16x8-rgb", rainbow(red)));
        let region = SPACING.difference(&before, &after);
        assert_eq!(region, Region { cols: 100..200, rows: 40..100 });
        let mut patched = whole(&before);
        for (row, patch) in
            region.rows.clone().zip(colours(&LedRenderer::new(SPACING), &after, &region))
        {
            patched[row][region.cols.clone()].copy_from_slice(&patch);
        }
        assert!(patched == whole(&after));
        assert!(SPACING.difference(&after, &after).is_empty());
    }
}
