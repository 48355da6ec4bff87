//! What every LED of a panel shows.

use alloc::vec;
use alloc::vec::Vec;
use core::convert::Infallible;

use embedded_graphics::geometry;
use embedded_graphics::pixelcolor::{Gray4, Rgb888};
use embedded_graphics::prelude::{DrawTarget, GrayColor, OriginDimensions, Pixel, RgbColor};

use super::area::Area;
use super::frame::Frame;
use crate::render::light::{Light, for_leds};
use crate::render::look::{Level, Look, Phase, Rhythm};
use crate::render::on_off::{OnOff, lowest_lit_level};
use dot64_core::{Image, PanelSpec, level};
use dot64_core::{MATRIX, SIDE};
use dot64_core::{Pos, Size};

/// The picture on a panel of any size, to be drawn on with embedded-graphics.
///
/// Colours are as the eye sees them. A panel of one colour is red, and shows any colour at the level
/// of its strongest channel. Where its LEDs are only on or off, all that is more than faint is lit.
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
    /// Of each pixel. Only a sketch's canvas has any.
    rhythms: Vec<Rhythm>,
    /// Of what is being drawn.
    pub(super) rhythm: Rhythm,
}

impl Canvas {
    /// A dark canvas.
    pub fn new(panel: PanelSpec) -> Self {
        Self { image: Image::new(panel), rhythms: Vec::new(), rhythm: Rhythm::Steady }
    }

    /// In colour, and of any size that fits a panel.
    pub(crate) fn for_sketch(size: Size) -> Self {
        Self { rhythms: vec![Rhythm::Steady; size.area()], ..Self::new(PanelSpec::part(size)) }
    }

    /// What a sketch has drawn at an LED.
    pub(crate) fn drawn(&self, led: Pos) -> Light {
        let index = self.panel().size().index(led);
        match (level(self.pixels()[index]), self.rhythms[index]) {
            (0, _) => Light::OFF,
            (level, rhythm) => Look::Drawn(Gray4::new(level), rhythm).tinted(self.pixels()[index]),
        }
    }

    /// The picture, for a driver to show.
    pub fn image(&self) -> &Image {
        &self.image
    }

    fn pixel_mut(&mut self, led: Pos) -> &mut Rgb888 {
        let index = self.panel().size().index(led);
        &mut self.image.pixels_mut()[index]
    }

    /// Its size and colours.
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

    /// The picture at 8x8, in grey. Of a larger panel, each LED is the brightest of a block.
    pub fn frame(&self) -> Frame {
        let (size, mut levels) = (self.panel().size(), [[0; SIDE]; SIDE]);
        for (led, level) in size.positions().zip(self.levels()) {
            let brightest = &mut levels[led.row * SIDE / size.rows][led.col * SIDE / size.cols];
            *brightest = level.max(*brightest);
        }
        Frame::from_fn(|at| Gray4::new(levels[at.row][at.col]))
    }

    /// Replaces the picture with a frame, centred and as large as fits.
    pub fn show(&mut self, frame: &Frame) {
        self.show_picture(|canvas| {
            canvas.draw_small(canvas.area(), |at| (frame.get(at), Rgb888::WHITE));
        });
    }

    /// Replaces the picture with what `draw` draws. Where the LEDs are only on or off, the picture
    /// as a whole decides which are lit, so that neither a faint drawing nor a photograph is lost.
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

    /// Lights an LED at this level, in the LEDs' version of a colour if the panel has colours.
    pub(crate) fn set(&mut self, led: Pos, grey: Gray4, colour: Rgb888) {
        *self.pixel_mut(led) = match self.panel().is_colour() {
            true => dimmed(for_leds(colour), grey),
            false => self.in_red(grey),
        };
    }

    /// What a panel of one colour makes of a level.
    fn in_red(&self, grey: Gray4) -> Rgb888 {
        match self.panel().is_on_off() {
            true => on_or_off(Level::of(grey) > Level::Faint),
            false => dimmed(Rgb888::RED, grey),
        }
    }

    /// Lights an LED of one of the console's own screens.
    pub(crate) fn light(&mut self, led: Pos, light: Light, phase: Phase) {
        self.light_in_game(led, light, phase, OnOff::WITHOUT_FAINT);
    }

    /// Lights an LED of a game whose levels become `on_off` on a panel that has none.
    pub(crate) fn light_in_game(&mut self, led: Pos, light: Light, phase: Phase, on_off: OnOff) {
        if self.panel().is_on_off() {
            *self.pixel_mut(led) = on_or_off(on_off.is_lit(light.look, phase));
            return;
        }
        match (light.look, light.at(phase)) {
            // What a sketch has drawn keeps its own colour.
            (Look::Drawn(drawn, _), (grey, colour)) if self.panel().is_colour() => {
                *self.pixel_mut(led) = scaled(colour, grey.luma(), drawn.luma());
            }
            (_, (grey, colour)) => self.set(led, grey, colour),
        }
    }

    /// Draws a picture of 8x8 dots in the middle of an area, as large as fits.
    pub(crate) fn draw_small(&mut self, area: Area, dot: impl Fn(Pos) -> (Gray4, Rgb888)) {
        for led in area.leds() {
            if let Some((grey, colour)) = area.dot_of(MATRIX, led).map(&dot) {
                self.set(led, grey, colour);
            }
        }
    }
}

fn on_or_off(is_lit: bool) -> Rgb888 {
    if is_lit { Rgb888::RED } else { Rgb888::BLACK }
}

pub(super) fn dimmed(colour: Rgb888, grey: Gray4) -> Rgb888 {
    scaled(colour, grey.luma(), 15)
}

fn scaled(colour: Rgb888, times: u8, over: u8) -> Rgb888 {
    let scale = |channel| (u16::from(channel) * u16::from(times) / u16::from(over)).min(255) as u8;
    Rgb888::new(scale(colour.r()), scale(colour.g()), scale(colour.b()))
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
        let size = self.panel().size();
        for Pixel(point, colour) in all {
            if let (Ok(row), Ok(col)) = (point.y.try_into(), point.x.try_into())
                && size.contains(Pos::new(row, col))
            {
                let index = size.index(Pos::new(row, col));
                if let Some(rhythm) = self.rhythms.get_mut(index) {
                    *rhythm = self.rhythm;
                }
                self.image.pixels_mut()[index] = match self.panel().is_colour() {
                    true => colour,
                    false => self.in_red(Gray4::new(level(colour))),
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

    const CORNERS: &str = "f2000000/00000000/00000000/00000000/00000000/00000000/00000000/0000000a";

    #[test]
    fn a_frame_comes_back_from_any_square_panel() {
        let every_level: Frame = "01234567 89abcdef ".repeat(4).parse().unwrap();
        for panel in ["8x8", "8x8-rgb", "16x16", "32x32-rgb"] {
            let mut canvas = Canvas::new(panel.parse().unwrap());
            canvas.show(&every_level);
            assert_eq!(canvas.frame(), every_level, "{panel}");
        }
    }

    #[test]
    fn a_frame_is_centred_on_a_wide_panel() {
        let mut canvas = Canvas::new("16x8".parse().unwrap());
        canvas.show(&CORNERS.parse().unwrap());
        let rows = rows(&canvas);
        assert_eq!([&rows[0], &rows[7]], ["....#,..........", "...........+...."]);
    }

    #[test]
    fn a_panel_without_levels_shows_a_frame_on_and_off() {
        let mut canvas = Canvas::new("8x8-onoff".parse().unwrap());
        canvas.show(&CORNERS.parse().unwrap());
        assert_eq!([&rows(&canvas)[0], &rows(&canvas)[7]], ["#.......", ".......#"]);
        canvas.show(&"456789ab ".repeat(8).parse().unwrap());
        assert_eq!(rows(&canvas), ["....####"; 8]);
    }
}
