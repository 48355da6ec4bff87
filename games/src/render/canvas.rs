//! The picture on a panel, which sketches and the console draw on.

use alloc::vec;
use alloc::vec::Vec;
use core::convert::Infallible;

use dot64_core::{Image, LEVEL_STEP, PanelSpec, Pos, SIDE, Size, level};
use embedded_graphics::geometry;
use embedded_graphics::pixelcolor::{Gray4, Rgb888};
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Point, RgbColor};

use super::area::Area;
use super::frame::Frame;
use super::look::{Look, Rhythm};
use super::on_off::{LOWEST_DIM, lowest_lit_level};

/// The picture on a panel. Draw on it with the methods here, or with embedded-graphics.
///
/// Colours are as the eye sees them: 128 looks half as bright as 255. A panel of one colour is red,
/// and shows any colour at the level of its strongest channel. A panel whose LEDs are only on or
/// off lights everything that is more than faint.
///
/// ```
/// use dot64_games::Canvas;
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
///
/// let mut canvas = Canvas::new("32x8".parse()?);
/// Pixel(Point::new(1, 0), Rgb888::BLUE).draw(&mut canvas);
/// assert_eq!(canvas.pixels()[..2], [Rgb888::BLACK, Rgb888::RED]);
/// assert_eq!(canvas.levels().nth(1), Some(15));
/// # Ok::<(), dot64_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Canvas {
    image: Image,
    /// The rhythm of each pixel on a sketch's canvas. It is empty on any other canvas.
    rhythms: Vec<Rhythm>,
    /// The rhythm that newly drawn pixels get. See [`Canvas::with`].
    pub(super) rhythm: Rhythm,
    /// The point that a sketch wants in view. See [`Canvas::follow`].
    pub(crate) focus: Point,
}

impl Canvas {
    /// A dark canvas.
    pub fn new(panel: PanelSpec) -> Self {
        Self {
            image: Image::new(panel),
            rhythms: Vec::new(),
            rhythm: Rhythm::Steady,
            focus: Point::zero(),
        }
    }

    /// The canvas that a sketch draws on. It always has colours and remembers rhythms, because the
    /// console adapts the picture to the real panel afterwards.
    pub(crate) fn for_sketch(size: Size) -> Self {
        Self { rhythms: vec![Rhythm::Steady; size.area()], ..Self::new(PanelSpec::of_size(size)) }
    }

    /// The look and the colour of the pixel that a sketch drew at `led`, or `None` if it is dark.
    pub(crate) fn drawn(&self, led: Pos) -> Option<(Look, Rgb888)> {
        let index = self.panel().size().index(led);
        let (colour, rhythm) = (self.pixels()[index], self.rhythms[index]);
        (colour != Rgb888::BLACK).then(|| (Look::Drawn(Gray4::new(level(colour)), rhythm), colour))
    }

    /// The picture, for a panel's driver to show.
    #[doc(hidden)]
    pub fn image(&self) -> &Image {
        &self.image
    }

    pub(super) fn pixel_mut(&mut self, led: Pos) -> &mut Rgb888 {
        let index = self.panel().size().index(led);
        &mut self.image.pixels_mut()[index]
    }

    /// The size and kind of the panel that the canvas is for.
    pub fn panel(&self) -> PanelSpec {
        self.image.panel()
    }

    /// Every LED's colour, in reading order.
    pub fn pixels(&self) -> &[Rgb888] {
        self.image.pixels()
    }

    /// Every LED's level from 0 to 15, in reading order.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = u8> {
        self.image.levels()
    }

    /// The picture reduced to 8x8 levels. On a larger panel, each is the brightest of a block.
    #[doc(hidden)]
    pub fn frame(&self) -> Frame {
        let (size, mut levels) = (self.panel().size(), [[0; SIDE]; SIDE]);
        for (led, level) in size.positions().zip(self.levels()) {
            let brightest = &mut levels[led.row * SIDE / size.rows][led.col * SIDE / size.cols];
            *brightest = level.max(*brightest);
        }
        Frame::from_fn(|at| Gray4::new(levels[at.row][at.col]))
    }

    /// Replaces the picture with what `draw` draws. On a panel whose LEDs are only on or off, the
    /// threshold for lighting an LED is chosen from the whole picture, so that a faint drawing
    /// does not vanish and a photograph does not light every LED.
    #[doc(hidden)]
    pub fn show_picture(&mut self, draw: impl FnOnce(&mut Self)) {
        self.darken();
        if !self.panel().is_on_off() {
            return draw(self);
        }
        let mut grey = Self::new(self.panel().grey());
        draw(&mut grey);
        let lowest = lowest_lit_level(grey.levels());
        for (pixel, level) in self.image.pixels_mut().iter_mut().zip(grey.levels()) {
            *pixel = on_or_off(level >= lowest);
        }
    }

    pub(crate) fn area(&self) -> Area {
        Area::whole(self.panel().size())
    }

    /// Turns every LED off.
    pub fn darken(&mut self) {
        self.image.pixels_mut().fill(Rgb888::BLACK);
    }
}

fn on_or_off(is_lit: bool) -> Rgb888 {
    if is_lit { Rgb888::RED } else { Rgb888::BLACK }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new(PanelSpec::BARE)
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> geometry::Size {
        geometry::Size::new(self.panel().width() as u32, self.panel().height() as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        all: I,
    ) -> Result<(), Infallible> {
        let (panel, size) = (self.panel(), self.panel().size());
        for Pixel(point, colour) in all {
            if let (Ok(row), Ok(col)) = (point.y.try_into(), point.x.try_into())
                && size.contains(Pos::new(row, col))
            {
                let index = size.index(Pos::new(row, col));
                if let Some(rhythm) = self.rhythms.get_mut(index) {
                    *rhythm = self.rhythm;
                }
                self.image.pixels_mut()[index] = if panel.is_colour() {
                    colour
                } else if panel.is_on_off() {
                    on_or_off(level(colour) >= LOWEST_DIM)
                } else {
                    Rgb888::new(level(colour) * LEVEL_STEP, 0, 0)
                };
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rows;

    /// A canvas whose columns have these levels, repeated to the right.
    fn striped(panel: &str, levels: &[u8]) -> Canvas {
        let mut canvas = Canvas::new(panel.parse().unwrap());
        canvas.show_picture(|canvas| {
            for led in canvas.area().leds() {
                let level = Gray4::new(levels[led.col % levels.len()]);
                canvas.dot((led.col as i32, led.row as i32), level);
            }
        });
        canvas
    }

    #[test]
    fn a_frame_has_the_brightest_level_of_each_block() {
        let every_level: Vec<u8> = (0..16).collect();
        assert_eq!(striped("8x8", &every_level).frame().rows(), ["01234567"; 8]);
        for panel in ["16x8", "16x16-rgb"] {
            assert_eq!(striped(panel, &every_level).frame().rows(), ["13579bdf"; 8], "{panel}");
        }
    }

    #[test]
    fn an_on_off_panel_chooses_its_threshold_from_the_whole_picture() {
        assert_eq!(rows(&striped("8x8-onoff", &[15, 2, 0, 10])), ["#..##..#"; 8]);
        assert_eq!(rows(&striped("8x8-onoff", &[4, 5, 6, 7, 8, 9, 10, 11])), ["....####"; 8]);
    }
}
