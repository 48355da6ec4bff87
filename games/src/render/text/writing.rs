//! Text that a sketch writes on its canvas.

use alloc::string::{String, ToString};
use core::fmt::Display;

use dot64_core::SIDE;
use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::Rgb888;

use super::clean::push_clean;
use super::font::{Column, glyph};
use crate::render::canvas::Canvas;

impl Canvas {
    /// Writes text in the console's font, with its top left corner here. Each line is 8 dots high,
    /// and most letters are about 5 wide. To scroll the text, move the corner to the left.
    pub fn text(
        &mut self,
        text: impl Display,
        corner: impl Into<Point>,
        colour: impl Into<Rgb888>,
    ) {
        let (corner, colour) = (corner.into(), colour.into());
        for (top, line) in (0..).step_by(SIDE).zip(text.to_string().lines()) {
            for (x, column) in (0..).zip(columns(&cleaned(line))) {
                let lit = (0..SIDE as i32).filter(|y| column & (1 << y) != 0);
                self.dots(lit.map(|y| corner + Point::new(x, top + y)), colour);
            }
        }
    }

    /// How many dots wide [`Canvas::text`] writes this text, for centring or scrolling it.
    pub fn text_width(text: impl Display) -> i32 {
        let widest = text.to_string().lines().map(|line| columns(&cleaned(line)).count()).max();
        widest.unwrap_or(0) as i32
    }
}

fn cleaned(line: &str) -> String {
    let mut clean = String::new();
    push_clean(&mut clean, line);
    clean
}

/// The columns of a cleaned line, with a dark one between each two characters.
fn columns(line: &str) -> impl Iterator<Item = Column> {
    let after_a_gap = |c| {
        let glyph = glyph(c);
        [0].into_iter().chain((0..glyph.columns().len()).map(move |col| glyph.columns()[col]))
    };
    line.chars().flat_map(after_a_gap).skip(1)
}
