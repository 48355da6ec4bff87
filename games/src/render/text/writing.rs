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

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::RgbColor;

    use super::*;
    use crate::Marquee;
    use crate::testing::rows;

    fn written(text: &str, corner: (i32, i32)) -> Canvas {
        let mut canvas = Canvas::new("32x16".parse().unwrap());
        canvas.text(text, corner, Rgb888::WHITE);
        canvas
    }

    #[test]
    fn text_has_the_letters_of_a_message_and_its_stated_width() {
        let mut message = Canvas::new("32x8".parse().unwrap());
        Marquee::new("Zoé 7").still_if_it_fits().show(&mut message);
        let left = (32 - Canvas::text_width("Zoé 7")) / 2;
        assert_eq!(rows(&written("Zoe\u{301} 7", (left, 0)))[..8], rows(&message));
        assert_eq!([Canvas::text_width(""), Canvas::text_width("H\r\nHH")], [0, 11]);
    }

    #[test]
    fn a_second_line_is_below_the_first_and_the_edges_clip() {
        let picture = rows(&written("L\nT", (-1, -5)));
        let corner: alloc::vec::Vec<_> = picture[..5].iter().map(|row| &row[..5]).collect();
        assert_eq!(corner, [".....", "###..", ".....", "####.", ".#..."]);
    }
}
