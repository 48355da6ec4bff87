//! Records an LED panel as an animated GIF.

use std::io::Write;

use dot64_games::{Canvas, PanelSpec, TICKS_PER_SECOND};
use embedded_graphics::pixelcolor::RgbColor;
use gif::{Encoder, EncodingError, Repeat};

use crate::leds::{GREYS, Hue, LedRenderer, Region, Spacing};
use crate::pixels::for_each_pixel;

/// The ticks that one frame of a GIF lasts. Viewers do not honour much shorter delays, and three
/// ticks are a whole number of hundredths of a second, which is a GIF's unit.
pub const TICKS_PER_FRAME: u32 = 3;
pub(crate) const HUNDREDTHS_PER_FRAME: u16 = (100 * TICKS_PER_FRAME / TICKS_PER_SECOND) as u16;
/// The palette entries that are left for lit pixels, after the greys of unlit LEDs.
const LIGHTS: usize = 256 - GREYS as usize;
/// The most shades that one hue gets on a colour panel. With this limit, up to ten hues keep the
/// same shades whichever other hues are in the frame.
const MAX_SHADES: usize = 24;
/// With fewer shades of each hue than this, neighbouring levels would look the same.
const MIN_SHADES: usize = 10;

pub struct PanelGif<W: Write> {
    encoder: Encoder<W>,
    spacing: Spacing,
    leds: LedRenderer,
    /// The last frame that was written. The next frame covers only the area that differs from it.
    written: Option<Canvas>,
    /// The current frame and its delay so far. It is written once the picture changes.
    pending: Option<(Canvas, u16)>,
}

impl<W: Write> PanelGif<W> {
    pub fn new(output: W, panel: PanelSpec) -> Result<Self, EncodingError> {
        let spacing = spacing(panel);
        let Region { cols, rows } = spacing.whole(panel);
        let red = Palette::new(&[Hue::red()], LIGHTS).bytes();
        let mut encoder = Encoder::new(output, cols.len() as u16, rows.len() as u16, &red)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, spacing, leds: LedRenderer::new(spacing), written: None, pending: None })
    }

    /// Adds a picture of the panel that lasts for [`TICKS_PER_FRAME`] ticks.
    pub fn add(&mut self, canvas: &Canvas) -> Result<(), EncodingError> {
        match &mut self.pending {
            Some((showing, delay)) if showing == canvas && *delay < u16::MAX / 2 => {
                *delay += HUNDREDTHS_PER_FRAME
            }
            _ => {
                self.flush()?;
                self.pending = Some((canvas.clone(), HUNDREDTHS_PER_FRAME));
            }
        }
        Ok(())
    }

    pub fn output(&self) -> &W {
        self.encoder.get_ref()
    }

    /// Ends the GIF, and returns the writer.
    pub fn finish(mut self) -> Result<W, EncodingError> {
        self.flush()?;
        self.encoder.into_inner()
    }

    fn flush(&mut self) -> Result<(), EncodingError> {
        let Some((canvas, delay)) = self.pending.take() else { return Ok(()) };
        let frame = frame(&mut self.leds, self.spacing, self.written.as_ref(), &canvas);
        self.encoder.write_frame(&gif::Frame { delay, ..frame })?;
        self.written = Some(canvas);
        Ok(())
    }
}

/// Makes a frame of the area in which `canvas` differs from the last one `written`.
fn frame(
    leds: &mut LedRenderer,
    spacing: Spacing,
    written: Option<&Canvas>,
    canvas: &Canvas,
) -> gif::Frame<'static> {
    let changed = written.map(|last| spacing.difference(last, canvas));
    let region = changed.filter(|region| !region.is_empty());
    let region = region.unwrap_or_else(|| spacing.whole(canvas.panel()));
    let (image, is_colour) = (leds.draw(canvas, &region), canvas.panel().is_colour());
    let palette = Palette::new(image.hues(), if is_colour { MAX_SHADES } else { LIGHTS });
    let (pixels, indices) = (image.pixels(), palette.indices());
    let mut buffer = vec![0; pixels.len()];
    for_each_pixel(&mut buffer, |at, index| {
        *index = indices[usize::from(pixels[at].hue)][usize::from(pixels[at].intensity)];
    });
    gif::Frame {
        top: region.rows.start as u16,
        left: region.cols.start as u16,
        width: region.cols.len() as u16,
        height: region.rows.len() as u16,
        buffer: buffer.into(),
        palette: is_colour.then(|| palette.bytes()),
        ..gif::Frame::default()
    }
}

/// Chooses the distance between LEDs. A larger panel makes a larger GIF, but with smaller LEDs.
fn spacing(panel: PanelSpec) -> Spacing {
    Spacing::new(match panel.width().max(panel.height()) {
        ..=8 => 28,
        9..=16 => 20,
        17..=32 => 14,
        _ => 12,
    })
}

/// The colours of one frame: first the greys, and then the shades of each hue in turn.
struct Palette {
    hues: Vec<Hue>,
    /// For each hue of the image, its index in `hues`.
    places: Vec<usize>,
    shades: usize,
}

impl Palette {
    fn new(wanted: &[Hue], max_shades: usize) -> Self {
        let are_too_many = wanted.len() * MIN_SHADES > LIGHTS;
        let mut hues = Vec::new();
        let place = |&hue: &Hue| {
            let hue = if are_too_many { hue.coarse() } else { hue };
            hues.iter().position(|&known| known == hue).unwrap_or_else(|| {
                hues.push(hue);
                hues.len() - 1
            })
        };
        let places = wanted.iter().map(place).collect();
        Self { shades: (LIGHTS / hues.len()).min(max_shades), hues, places }
    }

    /// Returns, for each hue of the image, the palette entry of each intensity.
    fn indices(&self) -> Vec<[u8; 256]> {
        let index = |place: usize, intensity: usize| {
            let Some(light) = intensity.checked_sub(GREYS.into()) else { return intensity as u8 };
            let shade = (light * (self.shades - 1) + LIGHTS / 2 - 1) / (LIGHTS - 1);
            GREYS + (place * self.shades + shade) as u8
        };
        self.places
            .iter()
            .map(|&place| std::array::from_fn(|intensity| index(place, intensity)))
            .collect()
    }

    fn bytes(&self) -> Vec<u8> {
        let greys = (0..GREYS).map(|intensity| Hue::red().colour(intensity));
        let intensities =
            (0..self.shades).map(|shade| GREYS + (shade * (LIGHTS - 1) / (self.shades - 1)) as u8);
        let lights = self
            .hues
            .iter()
            .flat_map(|hue| intensities.clone().map(|intensity| hue.colour(intensity)));
        greys.chain(lights).flat_map(|colour| [colour.r(), colour.g(), colour.b()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::Rgb888;

    use super::*;
    use crate::leds::tests::{canvas, colours};

    /// Records the canvases, and decodes the GIF as a viewer would. Returns each frame's delay, and
    /// the largest difference in any channel between that frame and the window's picture.
    fn viewed(canvases: &[&Canvas]) -> Vec<(u16, u8)> {
        let (panel, mut bytes) = (canvases[0].panel(), Vec::new());
        let mut recording = PanelGif::new(&mut bytes, panel).unwrap();
        canvases.iter().for_each(|canvas| recording.add(canvas).unwrap());
        recording.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (leds, whole) = (LedRenderer::new(spacing(panel)), spacing(panel).whole(panel));
        let mut screen = vec![vec![[0; 4]; whole.cols.len()]; whole.rows.len()];
        let mut shown = canvases.to_vec();
        shown.dedup();
        let patches = options.read_info(&bytes[..]).unwrap().into_iter().flatten();
        let view = |(patch, canvas): (gif::Frame<'_>, &Canvas)| {
            let rows = patch.buffer.as_chunks().0.chunks(patch.width.into());
            for (row, pixels) in screen[patch.top.into()..].iter_mut().zip(rows) {
                row[patch.left.into()..][..pixels.len()].copy_from_slice(pixels);
            }
            let wanted = colours(&leds, canvas, &whole).concat();
            let errors = screen.iter().flatten().zip(wanted).flat_map(|([r, g, b, _], wanted)| {
                [r.abs_diff(wanted.r()), g.abs_diff(wanted.g()), b.abs_diff(wanted.b())]
            });
            (patch.delay, errors.max().unwrap())
        };
        patches.zip(shown).map(view).collect()
    }

    #[test]
    fn a_viewer_rebuilds_each_red_picture_exactly_and_for_as_long_as_it_was_shown() {
        let [first, second] = [[0, 255, 0], [0, 153, 255]]
            .map(|levels| canvas("16x8", levels.map(|red| Rgb888::new(red, 0, 0))));
        assert_eq!(viewed(&[&first, &first, &first, &second]), [(15, 0), (5, 0)]);
    }

    #[test]
    fn colours_keep_their_hues_as_they_come_and_go() {
        let orange = Rgb888::new(255, 128, 0);
        let first = canvas("8x8-rgb", [Rgb888::BLUE, orange, Rgb888::WHITE, Rgb888::GREEN]);
        let second = canvas("8x8-rgb", [Rgb888::BLUE, orange, Rgb888::BLACK, Rgb888::CYAN]);
        let seen = viewed(&[&first, &second, &Canvas::new(first.panel())]);
        assert!(seen.len() == 3 && seen.iter().all(|&(_, error)| error < 20), "{seen:?}");
    }

    #[test]
    fn a_picture_of_every_hue_still_fits_the_palette() {
        let steps =
            (0..729_u16).map(|at| [at / 81, at / 9 % 9, at % 9].map(|step| step as u8 * 31));
        let all = steps.filter(|rgb| rgb.contains(&248)).map(|[r, g, b]| Rgb888::new(r, g, b));
        let seen = viewed(&[&canvas("32x8-rgb", all)]);
        assert!(seen[0].1 < 90, "a channel is within a quarter, and half a shade: {seen:?}");
    }
}
