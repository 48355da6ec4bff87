//! Draws the final score on the panel, flashing in place or scrolling.

use dot64_core::{Pos, Size};
use embedded_graphics::pixelcolor::Rgb888;

use super::result::Score;
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::look::{Look, Phase};
use crate::render::text::{Caption, Marquee, caption, digits, draw_letter};

/// The period of the flashes. A large area must not flash more than three times a second.
const FLASH_TICKS: u32 = 22;
const LIT_TICKS: u32 = 16;
/// How many times a score flashes, if all of it fits on the panel.
const FLASHES: usize = 3;
/// The columns that two scores leave for the dash between them, and a gap on each side of it.
const DASH_COLS: usize = 6;

pub(super) struct ScoreDisplay {
    /// The score as text, such as `12` or `1 - 0`.
    text: Caption,
    /// The colours of the first and the second number.
    colours: [Rgb888; 2],
    marquee: Marquee,
}

impl ScoreDisplay {
    /// `colour` is used for a single player's score, and for any score while it scrolls.
    pub(super) fn new(score: Score, colour: Rgb888) -> Self {
        let colours = match score {
            Score::One(_) => [colour; 2],
            Score::Two(sides) => sides.map(|(_, colour)| colour),
        };
        let text = caption(score);
        Self { text, colours, marquee: Marquee::new(&text).tinted(colour) }
    }

    /// Whether the whole score fits in the area at once.
    pub(super) fn fits(&self, area: Area) -> bool {
        self.size().times_in(area.size) > 0
    }

    fn numbers(&self) -> (&str, Option<&str>) {
        self.text.split_once(" - ").map_or((&self.text, None), |(a, b)| (a, Some(b)))
    }

    fn size(&self) -> Size {
        let (first, second) = self.numbers();
        let rest = second.map_or(0, |second| DASH_COLS + digits::width(second.len()));
        Size::new(digits::HEIGHT, digits::width(first.len()) + rest)
    }

    /// Draws one tick of the flashes, and returns false at the last tick. A score that does not fit
    /// is flashed a part at a time, because 125 cut short would read as 12, and 1-0 squeezed would
    /// read as 10.
    pub(super) fn flash(&self, canvas: &mut Canvas, area: Area, ticks: u32) -> bool {
        let (flash, is_lit) = ((ticks / FLASH_TICKS) as usize, ticks % FLASH_TICKS < LIT_TICKS);
        let is_whole = self.fits(area);
        if is_lit && is_whole {
            self.draw_whole(canvas, area);
        } else if let Some((part, colour)) = self.parts(area).nth(flash).filter(|_| is_lit) {
            draw_alone(canvas, area, part, colour);
        }
        let flashes = if is_whole { FLASHES } else { self.parts(area).count() };
        ticks + 1 < FLASH_TICKS * flashes as u32
    }

    /// Scrolls by one tick, and returns false when the score has left the area.
    pub(super) fn scroll(&mut self, canvas: &mut Canvas, area: Area) -> bool {
        self.marquee.tick_in(canvas, area);
        !self.marquee.is_between_passes()
    }

    /// The parts that are flashed one at a time: the dash, and each number, or each of its digits
    /// if the number does not fit.
    fn parts(&self, area: Area) -> impl Iterator<Item = (&str, Rgb888)> {
        let colours = [self.colours[0], self.marquee.colour(), self.colours[1]];
        self.text.split(' ').zip(colours).flat_map(move |(word, colour)| {
            let length = if digits::width(word.len()) <= area.size.cols { word.len() } else { 1 };
            (0..word.len()).step_by(length).map(move |at| (&word[at..at + length], colour))
        })
    }

    fn draw_whole(&self, canvas: &mut Canvas, area: Area) {
        let (first, Some(second)) = self.numbers() else {
            return draw_alone(canvas, area, &self.text, self.colours[0]);
        };
        let (size, left) = (self.size(), digits::width(first.len()));
        let shifted = |by: usize| move |dot: Pos| Pos::new(dot.row, dot.col + by);
        let dash = (2..DASH_COLS - 2).map(|col| Pos::new(digits::HEIGHT / 2, left + col));
        let second = digits::dots(second.as_bytes()).map(shifted(left + DASH_COLS));
        draw_dots(canvas, area, size, digits::dots(first.as_bytes()), self.colours[0]);
        draw_dots(canvas, area, size, dash, self.marquee.colour());
        draw_dots(canvas, area, size, second, self.colours[1]);
    }
}

/// Draws one number or the dash, centred. A single character is drawn in the larger font.
fn draw_alone(canvas: &mut Canvas, area: Area, number: &str, colour: Rgb888) {
    if let &[sign] = number.as_bytes() {
        return draw_letter(canvas, area, sign.into(), colour);
    }
    let size = Size::new(digits::HEIGHT, digits::width(number.len()));
    draw_dots(canvas, area, size, digits::dots(number.as_bytes()), colour);
}

/// Lights some dots of a picture of this `size`, which is centred and as large as fits.
fn draw_dots(
    canvas: &mut Canvas,
    area: Area,
    size: Size,
    dots: impl Iterator<Item = Pos>,
    colour: Rgb888,
) {
    let scale = size.times_in(area.size);
    let block = area.centred(size.scaled(scale));
    for dot in dots {
        for at in Size::square(scale).positions() {
            let led = block.on_panel(Pos::new(dot.row * scale + at.row, dot.col * scale + at.col));
            canvas.light(led, Look::FULL.tinted(colour), Phase::default());
        }
    }
}
