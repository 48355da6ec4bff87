//! Text that scrolls across the matrix.

use alloc::string::String;
use core::ops::RangeInclusive;

use dot64_core::{MATRIX, Pos, SIDE, Size};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor};

use super::clean::{MAX_GROWTH, push_clean};
use super::columns::TextColumns;
use super::font::{Glyph, glyph, has_glyph};
use crate::TICKS_PER_SECOND;
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::frame::Frame;
use crate::render::light::for_leds;

/// How many ticks count as one pass, for text that stays still.
const STILL_TICKS: u32 = 50;
/// The column in which a label begins, if it has to scroll.
const LABEL_LEFT: usize = 3;

/// A line of text that scrolls across a panel. It starts again after each pass.
///
/// The font has the Latin alphabets of Europe, Greek, Cyrillic, and some signs and emoji. Any
/// text may be given: what the font lacks is drawn as its base letter, or as a box.
///
/// ```
/// let mut marquee = dot64_games::Marquee::new("Noël");
/// let mut lit = false;
/// while !marquee.has_passed() {
///     marquee.tick();
///     lit |= marquee.frame() != Default::default();
/// }
/// assert!(lit);
/// ```
#[derive(Clone, Debug)]
pub struct Marquee {
    /// The cleaned text, in which each character is one glyph.
    text: String,
    colour: Rgb888,
    speed: u32,
    may_stay_still: bool,
    starts_in_view: bool,
    /// The size of the area that the text was last drawn in.
    room: Size,
    /// How many LEDs wide each dot of the font is.
    scale: usize,
    view: TextColumns,
    motion: Motion,
    passes: u32,
}

#[derive(Clone, Debug)]
enum Motion {
    Still { ticks: u32 },
    Scrolling(Scroll),
}

/// The position within a pass. Glyphs are looked up as they enter the view, so a tick costs the
/// same for any length of text.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Scroll {
    /// The speed is added to this at each tick, and each `TICKS_PER_SECOND` of it moves the text by
    /// one column.
    progress: u32,
    entering: Glyph,
    /// How many columns have entered the view since the start of the `entering` glyph.
    entered: usize,
    /// The byte offset of the next glyph in the text.
    next: usize,
}

impl Scroll {
    /// The start of a pass. It is the state after an empty glyph and its gap, so the first step
    /// loads the first glyph.
    const START: Self = Self { progress: 0, entering: Glyph::blank(0), entered: 1, next: 0 };

    /// Scrolls by one column. Returns false once the text and the gap after it have left the view.
    fn step(&mut self, text: &str, view: &mut TextColumns) -> bool {
        if self.entered > self.entering.columns().len()
            && let Some(c) = text[self.next..].chars().next()
        {
            (self.entering, self.entered, self.next) = (glyph(c), 0, self.next + c.len_utf8());
        }
        view.push(self.entering.columns().get(self.entered).copied().unwrap_or(0));
        self.entered += 1;
        self.entered <= self.entering.columns().len() + view.width()
    }
}

impl Default for Marquee {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Marquee {
    /// The speeds that text can have, in columns a second.
    pub const SPEEDS: RangeInclusive<u32> = 1..=240;
    /// The speed that text has unless it is given another.
    pub const USUAL_SPEED: u32 = 15;

    /// Text that enters from the right.
    pub fn new(text: &str) -> Self {
        let mut marquee = Self::default();
        marquee.write(text);
        marquee
    }

    /// Text that responds to a key. It starts in view, so that it can be read at once, and stays
    /// still if it fits.
    pub(crate) fn label(text: &str) -> Self {
        let mut marquee = Self::default();
        marquee.relabel(text);
        marquee
    }

    /// An empty marquee with room for a caption of this many bytes, so that [`Marquee::relabel`]
    /// allocates nothing during play.
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes * MAX_GROWTH),
            colour: Rgb888::WHITE,
            speed: Self::USUAL_SPEED,
            may_stay_still: false,
            starts_in_view: false,
            room: MATRIX,
            scale: 1,
            view: TextColumns::dark(SIDE),
            motion: Motion::Scrolling(Scroll::START),
            passes: 0,
        }
    }

    /// Sets the speed in columns a second. It is clamped to [`Marquee::SPEEDS`].
    pub fn with_speed(self, speed: u32) -> Self {
        Self { speed: speed.clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end()), ..self }
    }

    /// Sets the exact colour of the text. A panel of one colour always shows text at full
    /// brightness.
    pub fn with_colour(self, colour: Rgb888) -> Self {
        Self { colour, ..self }
    }

    /// Keeps the text still and centred on any canvas that is wide enough. On a narrower one it
    /// scrolls.
    pub fn still_if_it_fits(mut self) -> Self {
        self.may_stay_still = true;
        self.rewind();
        self
    }

    /// Sets the colour from one that was chosen for a screen, saturating it for LEDs.
    pub(crate) fn tinted(self, colour: Rgb888) -> Self {
        self.with_colour(for_leds(colour))
    }

    pub(crate) fn colour(&self) -> Rgb888 {
        self.colour
    }

    pub(crate) fn relabel(&mut self, text: &str) {
        (self.starts_in_view, self.may_stay_still) = (true, true);
        self.write(text);
    }

    fn write(&mut self, text: &str) {
        self.text.clear();
        push_clean(&mut self.text, text);
        self.passes = 0;
        self.rewind();
    }

    fn rewind(&mut self) {
        // Enlarge the letters only as far as three stay in view. Prefer a smaller scale if the text
        // can then stay still.
        let largest = Size::new(SIDE, 2 * SIDE).times_in(self.room).max(1);
        let still =
            |scale| Some((scale, TextColumns::fitting(&self.text, self.room.cols / scale)?));
        if self.may_stay_still
            && let Some(fit) = (1..=largest).rev().find_map(still)
        {
            ((self.scale, self.view), self.motion) = (fit, Motion::Still { ticks: 0 });
            return;
        }
        (self.scale, self.view) = (largest, TextColumns::dark(self.room.cols / largest));
        let mut scroll = Scroll::START;
        if self.starts_in_view {
            for _ in LABEL_LEFT..self.view.width() {
                scroll.step(&self.text, &mut self.view);
            }
        }
        self.motion = Motion::Scrolling(scroll);
    }

    /// Moves on by one tick.
    pub fn tick(&mut self) {
        match &mut self.motion {
            Motion::Still { ticks } => *ticks = (*ticks + 1) % STILL_TICKS,
            Motion::Scrolling(scroll) => {
                scroll.progress += self.speed;
                while scroll.progress >= TICKS_PER_SECOND {
                    scroll.progress -= TICKS_PER_SECOND;
                    if !scroll.step(&self.text, &mut self.view) {
                        *scroll = Scroll::START;
                    }
                }
            }
        }
        self.passes = self.passes.saturating_add(self.is_between_passes().into());
    }

    /// The characters of its text that the font lacks, and that are drawn as boxes.
    pub fn missing_glyphs(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&c| !has_glyph(c))
    }

    /// Whether all of the text has been shown at least once.
    pub fn has_passed(&self) -> bool {
        self.passes > 0
    }

    /// How many times all of the text has been shown. For still text, 50 ticks count as one time.
    pub fn passes(&self) -> u32 {
        self.passes
    }

    /// Whether the text stands still on the canvas that it was last shown on.
    pub fn is_still(&self) -> bool {
        matches!(self.motion, Motion::Still { .. })
    }

    pub(crate) fn is_between_passes(&self) -> bool {
        matches!(self.motion, Motion::Still { ticks: 0 } | Motion::Scrolling(Scroll::START))
    }

    /// What an 8x8 matrix shows now.
    pub fn frame(&self) -> Frame {
        Frame::from_fn(|dot| self.view.level(dot).gray())
    }

    /// Replaces the canvas's picture with the text at its current position, across the whole width.
    /// If the canvas has another size than the last one, the text starts again.
    pub fn show(&mut self, canvas: &mut Canvas) {
        canvas.darken();
        self.draw(canvas, canvas.area());
    }

    /// Moves on by one tick, and draws the text.
    pub(crate) fn tick_in(&mut self, canvas: &mut Canvas, area: Area) {
        self.fit(area.size);
        self.tick();
        self.draw(canvas, area);
    }

    /// How many ticks the first pass takes in an area of this size.
    pub(crate) fn pass_ticks(mut self, room: Size) -> u32 {
        self.fit(room);
        let mut ticks = 0;
        while !self.has_passed() {
            self.tick();
            ticks += 1;
        }
        ticks
    }

    fn fit(&mut self, room: Size) {
        if core::mem::replace(&mut self.room, room) != room {
            self.rewind();
        }
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Area) {
        self.fit(area.size);
        let (scale, view) = (self.scale, &self.view);
        let line = area.centred(Size::new(SIDE, view.width()).scaled(scale));
        let colour = if canvas.panel().is_colour() { self.colour } else { Rgb888::WHITE };
        let is_lit = |at: &Pos| view.is_lit(Pos::new(at.row / scale, at.col / scale));
        let leds = line.size.positions().filter(is_lit).map(|at| line.on_panel(at));
        let Ok(()) = canvas
            .draw_iter(leds.map(|led| Pixel(Point::new(led.col as i32, led.row as i32), colour)));
    }
}
