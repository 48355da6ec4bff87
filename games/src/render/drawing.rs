//! The drawing methods for sketches, in addition to those of embedded-graphics.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Pixel, Point};

use super::canvas::Canvas;
use super::sprite::Sprite;
use super::text::{caption, digits};
use crate::render::look::{Level, Rhythm};

/// Dims a colour to one of the three levels below full. A player can tell these levels apart on any
/// panel.
///
/// A panel of one colour shows only how bright a colour is. So give each thing that a player must
/// tell apart a level of its own, as well as a colour.
pub trait Levels: Into<Rgb888> {
    /// The lowest level, for walls and borders.
    fn faint(self) -> Rgb888 {
        Level::Faint.dimmed(self.into())
    }

    /// The second level, for things that do not move.
    fn dim(self) -> Rgb888 {
        Level::Dim.dimmed(self.into())
    }

    /// The third level, for the most important things after the player.
    fn medium(self) -> Rgb888 {
        Level::Medium.dimmed(self.into())
    }
}

impl Levels for Rgb888 {}

impl Canvas {
    /// The number of LEDs from left to right. `x` counts them from 0.
    pub fn width(&self) -> i32 {
        self.panel().width() as i32
    }

    /// The number of LEDs from top to bottom. `y` counts them from 0.
    pub fn height(&self) -> i32 {
        self.panel().height() as i32
    }

    /// Lights one LED, in a colour or a grey. A point outside the canvas is ignored.
    pub fn dot(&mut self, at: impl Into<Point>, colour: impl Into<Rgb888>) {
        self.dots([at.into()], colour);
    }

    /// Lights many LEDs, such as the `points()` of a line, a rectangle or a circle.
    pub fn dots(&mut self, points: impl IntoIterator<Item = Point>, colour: impl Into<Rgb888>) {
        let colour = colour.into();
        let Ok(()) = self.draw_iter(points.into_iter().map(|at| Pixel(at, colour)));
    }

    /// Draws a sprite with its top left corner here.
    pub fn sprite(&mut self, sprite: Sprite, corner: impl Into<Point>, colour: impl Into<Rgb888>) {
        let dots = sprite.dots(corner.into(), colour.into());
        let Ok(()) = self.draw_iter(dots.map(|(at, colour)| Pixel(at, colour)));
    }

    /// Writes a number with its top left corner here. Each digit is 3 dots wide and 5 high, with a
    /// gap of 1 dot before the next.
    pub fn number(&mut self, number: i32, corner: impl Into<Point>, colour: impl Into<Rgb888>) {
        let (text, corner) = (caption(number), corner.into());
        let dots = digits::dots(text.as_bytes());
        self.dots(dots.map(|dot| corner + Point::new(dot.col as i32, dot.row as i32)), colour);
    }

    /// Keeps this point in the middle of the panel, in a [world](crate::Play::set_world) that is
    /// larger than the panel. The camera stops at the world's edges.
    pub fn follow(&mut self, point: impl Into<Point>) {
        self.focus = point.into();
    }

    /// Gives a rhythm to everything that `draw` draws. The console animates it, so this has an
    /// effect only in [`Sketch::draw`](crate::Sketch::draw).
    pub fn with(&mut self, rhythm: Rhythm, draw: impl FnOnce(&mut Self)) {
        let before = core::mem::replace(&mut self.rhythm, rhythm);
        draw(self);
        self.rhythm = before;
    }
}
