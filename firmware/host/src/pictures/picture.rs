//! One picture at its own size, and how it is fitted to a panel.

use std::time::Duration;

use dot64_core::{LEVEL_STEP, MAX_SIDE};
use dot64_games::platform::Canvas;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor};

use super::diagnostic::Diagnostic;
use super::options::PictureSize;

/// The largest size at which a picture is kept, which is that of the largest panel.
pub(super) const KEPT_SIZE: PictureSize = PictureSize::new(MAX_SIDE, MAX_SIDE);

/// The pictures that a reader found in a file, and its warnings about them.
#[derive(Clone, Default)]
pub(super) struct Parsed {
    pub(super) pictures: Vec<SourcePicture>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// A picture at its own size, before it is fitted to a panel. Black means that an LED is off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourcePicture {
    pub(super) width: usize,
    /// The pixels in reading order. There is at least one.
    pub(super) pixels: Vec<Rgb888>,
    /// If this is false, every pixel is grey, and `--colour` may tint the picture.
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

    /// Shrinks the picture to at most [`KEPT_SIZE`], so that it is cheap to keep and to draw.
    pub(super) fn reduced(self) -> Self {
        let (own, size) = (self.size(), shrunk(self.size(), KEPT_SIZE));
        let pixels = resized(own, size, |x, y| self.pixels[y * own.width + x]).collect();
        Self { width: size.width, pixels, ..self }
    }

    /// How long the picture is shown, if its file says so.
    pub(crate) fn delay(&self) -> Option<Duration> {
        self.delay
    }

    /// Returns a warning if the picture is so faint that the user probably meant 1 as "on".
    pub(crate) fn hint(&self) -> Option<&'static str> {
        (self.is_faint() && self.pixels.contains(&grey(1)))
            .then_some("1 is the faintest level, and nothing here is brighter; f is full")
    }

    pub(super) fn is_faint(&self) -> bool {
        !self.has_colour && self.pixels.iter().all(|pixel| pixel.r() <= LEVEL_STEP)
    }

    /// Replaces the canvas's picture. A small picture is enlarged by a whole factor, a large one is
    /// averaged down, and both are centred. `colour` tints a grey picture.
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

/// Scales a colour by `share` out of 255. It rounds up, so that a lit LED does not go dark.
pub(super) fn dimmed(colour: Rgb888, share: u8) -> Rgb888 {
    let [r, g, b] = channels(colour).map(|c| (u16::from(c) * u16::from(share)).div_ceil(255) as u8);
    Rgb888::new(r, g, b)
}

pub(super) fn channels(colour: Rgb888) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}

/// Shrinks a size to fit `room`, keeping its aspect ratio. A size that already fits is unchanged.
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

/// Resamples a picture, and yields its pixels in reading order. Each is the average of the area
/// that it covers.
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

/// Turns a nearly black colour into black. A panel lights an LED for any other colour, so an
/// image's shadows would glow.
pub(super) fn without_glow(colour: Rgb888) -> Rgb888 {
    if channels(colour).iter().all(|&c| c <= LEVEL_STEP / 2) { Rgb888::BLACK } else { colour }
}

/// Yields the old pixels that a new pixel covers along one axis, each with its weight. The weights
/// add up to `from`.
fn covered(index: usize, from: usize, to: usize) -> impl Iterator<Item = (usize, usize)> {
    let (start, end) = (index * from, (index + 1) * from);
    (start / to..end.div_ceil(to))
        .map(move |old| (old, end.min((old + 1) * to) - start.max(old * to)))
}
