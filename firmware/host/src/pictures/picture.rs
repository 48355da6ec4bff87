//! One picture at its own size, and how it is fitted to a panel.

use std::time::Duration;

use dot64_core::{LEVEL_STEP, MAX_SIDE};
use dot64_games::platform::Canvas;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor};

use super::diagnostic::Diagnostic;
use super::options::PictureSize;

/// No panel is larger, so no picture is kept larger.
pub(super) const KEPT_SIZE: PictureSize = PictureSize::new(MAX_SIDE, MAX_SIDE);

/// The pictures that a reader found in a file, and its warnings about them.
#[derive(Clone, Default)]
pub(super) struct Parsed {
    pub(super) pictures: Vec<SourcePicture>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// A picture as LEDs should show it: black is off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourcePicture {
    pub(super) width: usize,
    /// In reading order, and never empty.
    pub(super) pixels: Vec<Rgb888>,
    /// Without it, every pixel is grey.
    pub(super) has_colour: bool,
    pub(super) delay: Option<Duration>,
}

impl SourcePicture {
    pub(super) fn in_colour(width: usize, pixels: Vec<Rgb888>) -> Self {
        Self { width, pixels, has_colour: true, delay: None }
    }

    pub(super) fn in_levels(width: usize, levels: impl IntoIterator<Item = u8>) -> Self {
        Self { has_colour: false, ..Self::in_colour(width, levels.into_iter().map(grey).collect()) }
    }

    pub(super) fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub(super) fn size(&self) -> PictureSize {
        PictureSize::new(self.width, self.height())
    }

    /// No larger than any panel, so that drawing it at every tick costs little.
    pub(super) fn reduced(self) -> Self {
        let (own, size) = (self.size(), shrunk(self.size(), KEPT_SIZE));
        let pixels = resized(own, size, |x, y| self.pixels[y * own.width + x]).collect();
        Self { width: size.width, pixels, ..self }
    }

    /// How long it stays, if its file says so.
    pub(crate) fn delay(&self) -> Option<Duration> {
        self.delay
    }

    /// Why the user may see less than was meant.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        (self.is_faint() && self.pixels.contains(&grey(1)))
            .then_some("1 is the faintest level, and nothing here is brighter; f is full")
    }

    pub(super) fn is_faint(&self) -> bool {
        !self.has_colour && self.pixels.iter().all(|pixel| pixel.r() <= LEVEL_STEP)
    }

    /// Replaces what the canvas shows. A small picture is enlarged by whole steps, a large one is
    /// averaged, and both are centred. `colour` is for a picture that has none of its own.
    pub(crate) fn draw(&self, canvas: &mut Canvas, colour: Option<Rgb888>) {
        let panel = canvas.panel();
        let (own, room) = (self.size(), PictureSize::from(panel));
        let size = match (room.width / own.width).min(room.height / own.height) {
            0 => shrunk(own, room),
            steps => PictureSize::new(own.width * steps, own.height * steps),
        };
        let corner = Point::new(
            (room.width - size.width) as i32 / 2,
            (room.height - size.height) as i32 / 2,
        );
        let tint = colour.filter(|_| panel.is_colour() && !self.has_colour);
        let leds =
            resized(own, size, |x, y| self.pixels[y * own.width + x]).zip(0..).map(|(c, n)| {
                let at = corner + Point::new(n % size.width as i32, n / size.width as i32);
                Pixel(at, tint.map_or(c, |tint| dimmed(tint, c.r())))
            });
        canvas.show_picture(|canvas| {
            let Ok(()) = canvas.draw_iter(leds);
        });
    }
}

pub(super) fn grey(level: u8) -> Rgb888 {
    let value = level * LEVEL_STEP;
    Rgb888::new(value, value, value)
}

/// At `share` of 255. What was lit stays lit.
pub(super) fn dimmed(colour: Rgb888, share: u8) -> Rgb888 {
    let [r, g, b] = channels(colour).map(|c| (u16::from(c) * u16::from(share)).div_ceil(255) as u8);
    Rgb888::new(r, g, b)
}

pub(super) fn channels(colour: Rgb888) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}

/// The size of the same shape that fits the room, and is no larger than it was.
pub(super) fn shrunk(PictureSize { width, height }: PictureSize, room: PictureSize) -> PictureSize {
    let scaled = |side: usize, times: usize, over: usize| ((side * times + over / 2) / over).max(1);
    if width <= room.width && height <= room.height {
        PictureSize::new(width, height)
    } else if width * room.height >= height * room.width {
        PictureSize::new(room.width, scaled(height, room.width, width))
    } else {
        PictureSize::new(scaled(width, room.height, height), room.height)
    }
}

/// The pixels at another size, in reading order. Each is the average of the area that it covers.
pub(super) fn resized(
    from: PictureSize,
    to: PictureSize,
    pixel: impl Fn(usize, usize) -> Rgb888,
) -> impl Iterator<Item = Rgb888> {
    (0..to.width * to.height).map(move |index| {
        let mut sums = [0; 3];
        for (y, height) in covered(index / to.width, from.height, to.height) {
            for (x, width) in covered(index % to.width, from.width, to.width) {
                for (sum, channel) in sums.iter_mut().zip(channels(pixel(x, y))) {
                    *sum += u64::from(channel) * (width * height) as u64;
                }
            }
        }
        let area = (from.width * from.height) as u64;
        let [r, g, b] = sums.map(|sum| ((sum + area / 2) / area) as u8);
        let average = Rgb888::new(r, g, b);
        if from.width > to.width || from.height > to.height {
            without_glow(average)
        } else {
            average
        }
    })
}

/// A panel lights an LED for any colour but black, which would make a glow of an image's shadows.
pub(super) fn without_glow(colour: Rgb888) -> Rgb888 {
    if channels(colour).iter().all(|&c| c <= LEVEL_STEP / 2) { Rgb888::BLACK } else { colour }
}

/// Along one side, the old pixels under a new one, each with its overlap. These add up to `from`.
fn covered(index: usize, from: usize, to: usize) -> impl Iterator<Item = (usize, usize)> {
    let (start, end) = (index * from, (index + 1) * from);
    (start / to..end.div_ceil(to))
        .map(move |old| (old, end.min((old + 1) * to) - start.max(old * to)))
}
