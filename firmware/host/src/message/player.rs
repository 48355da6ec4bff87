//! Plays a message, one tick at a time.

use std::time::Duration;

use dot64_games::{Canvas, PanelSpec};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Dimensions, DrawTarget, RgbColor};

use super::options::MessageOptions;
use super::slides::Slideshow;
use super::state::{MessageState, TICK};
use super::text::TextScroller;
use crate::failure::Failure;

/// The exponent that relates an LED's light output to its perceived brightness.
const GAMMA: f32 = 2.2;

pub(super) enum ContentPlayer {
    Text(TextScroller),
    Slideshow(Slideshow),
}

pub(crate) struct MessagePlayer {
    content: ContentPlayer,
    canvas: Canvas,
    time_left: Option<Duration>,
    brightness: Option<u8>,
    is_simulated: bool,
}

impl MessagePlayer {
    pub(super) fn new(content: ContentPlayer, panel: PanelSpec, style: MessageOptions) -> Self {
        let (time_left, brightness) = (style.duration, style.brightness);
        Self { content, canvas: Canvas::new(panel), time_left, brightness, is_simulated: false }
    }

    /// Applies `--brightness` by dimming the picture itself, because a simulated panel has no
    /// brightness control.
    pub(crate) fn simulated(self) -> Self {
        Self { is_simulated: true, ..self }
    }

    pub(crate) fn tick(&mut self) -> Result<MessageState, Failure> {
        if let Some(time_left) = &mut self.time_left {
            if time_left.is_zero() {
                return Ok(MessageState::Done);
            }
            *time_left = time_left.saturating_sub(TICK);
        }
        let state = match &mut self.content {
            ContentPlayer::Text(text) => text.tick(&mut self.canvas)?,
            ContentPlayer::Slideshow(slides) => slides.tick()?,
        };
        if !matches!(&self.content, ContentPlayer::Slideshow(slides) if slides.is_drawn()) {
            self.draw();
        }
        Ok(state)
    }

    /// The picture after the last tick.
    pub(crate) fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// The value of `--brightness`.
    pub(crate) fn brightness(&self) -> Option<u8> {
        self.brightness
    }

    pub(crate) fn set_panel(&mut self, panel: PanelSpec) {
        self.canvas = Canvas::new(panel);
        self.draw();
    }

    /// Whether the message has no set length.
    pub(crate) fn is_endless(&self) -> bool {
        self.time_left.is_none()
            && match &self.content {
                ContentPlayer::Text(text) => text.is_endless(),
                ContentPlayer::Slideshow(slides) => slides.is_endless(),
            }
    }

    /// Drops the line that is scrolling. Returns whether the message goes on with further lines
    /// from stdin.
    pub(crate) fn skip_line(&mut self) -> bool {
        match &mut self.content {
            ContentPlayer::Text(text) => text.skip_line(),
            ContentPlayer::Slideshow(_) => false,
        }
    }

    fn draw(&mut self) {
        self.canvas.darken();
        match &mut self.content {
            ContentPlayer::Text(text) => text.draw(&mut self.canvas),
            ContentPlayer::Slideshow(slides) => slides.draw(&mut self.canvas),
        }
        if let (Some(percent), true) = (self.brightness, self.is_simulated) {
            dim(&mut self.canvas, percent);
        }
    }
}

/// Dims the canvas. It rounds up, so that no lit LED goes dark.
fn dim(canvas: &mut Canvas, percent: u8) {
    let share = (f32::from(percent) / 100.0).powf(GAMMA.recip());
    let dimmed = |led: &Rgb888| {
        let [r, g, b] = [led.r(), led.g(), led.b()].map(|it| (f32::from(it) * share).ceil() as u8);
        Rgb888::new(r, g, b)
    };
    let leds: Vec<_> = canvas.pixels().iter().map(dimmed).collect();
    let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), leds);
}
