//! A message, tick by tick.

use std::io::Read;
use std::time::Duration;

use dot64_games::{Canvas, PanelSpec, TICKS_PER_SECOND};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Dimensions, DrawTarget, RgbColor};

use super::feed::Pace;
use super::slides::Slides;
use super::text::Text;
use super::{Content, Message};
use crate::failure::Failure;

/// Rounded up, so that six ticks are a tenth of a second.
pub(super) const TICK: Duration =
    Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));
/// When stdin has been silent for this long, what it last sent is stale.
pub(super) const STALE: Duration = Duration::from_secs(10);
/// From the light of an LED to what the eye sees.
const GAMMA: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Showing,
    /// It waits for stdin, with nothing to show or only something stale.
    Idle,
    Done,
}

enum Part {
    Text(Text),
    Slides(Slides),
}

pub(crate) struct Player {
    part: Part,
    canvas: Canvas,
    time_left: Option<Duration>,
    brightness: Option<u8>,
    is_simulated: bool,
}

impl Player {
    pub(super) fn new(
        message: &Message,
        panel: PanelSpec,
        stdin: Option<impl Read + Send + 'static>,
    ) -> Result<Self, Failure> {
        let style = message.style;
        let pace = match (message.is_filmed, style.latest) {
            (true, _) => Pace::Film,
            (false, true) => Pace::Latest,
            (false, false) => Pace::Every,
        };
        let stdin = stdin.map(|stdin| (stdin, pace));
        let part = match &message.content {
            Content::Text { words, speed, is_still } => {
                Part::Text(Text::new(words, stdin, *speed, *is_still, style))
            }
            Content::Pictures { words, fps, reading, .. } => {
                Part::Slides(Slides::new(words, reading, stdin, panel, *fps, style)?)
            }
        };
        let (time_left, brightness) = (style.duration, style.brightness);
        Ok(Self { part, canvas: Canvas::new(panel), time_left, brightness, is_simulated: false })
    }

    /// A screen has no brightness to set, so there the picture itself is dimmed.
    pub(crate) fn simulated(self) -> Self {
        Self { is_simulated: true, ..self }
    }

    pub(crate) fn tick(&mut self) -> Result<State, Failure> {
        if let Some(time_left) = &mut self.time_left {
            if time_left.is_zero() {
                return Ok(State::Done);
            }
            *time_left = time_left.saturating_sub(TICK);
        }
        let state = match &mut self.part {
            Part::Text(text) => text.tick(&mut self.canvas)?,
            Part::Slides(slides) => slides.tick()?,
        };
        self.draw();
        Ok(state)
    }

    /// The picture after the last tick.
    pub(crate) fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    pub(crate) fn set_panel(&mut self, panel: PanelSpec) {
        self.canvas = Canvas::new(panel);
        self.draw();
    }

    /// Whether nothing says how long it lasts.
    pub(crate) fn is_endless(&self) -> bool {
        self.time_left.is_none()
            && match &self.part {
                Part::Text(text) => text.is_endless(),
                Part::Slides(slides) => slides.is_endless(),
            }
    }

    /// Drops the line that is scrolling by. False if the message is not a series of such lines.
    pub(crate) fn skip_line(&mut self) -> bool {
        match &mut self.part {
            Part::Text(text) => text.skip_line(),
            Part::Slides(_) => false,
        }
    }

    fn draw(&mut self) {
        self.canvas.darken();
        match &mut self.part {
            Part::Text(text) => text.draw(&mut self.canvas),
            Part::Slides(slides) => slides.draw(&mut self.canvas),
        }
        if let (Some(percent), true) = (self.brightness, self.is_simulated) {
            dim(&mut self.canvas, percent);
        }
    }
}

/// What is lit stays lit.
fn dim(canvas: &mut Canvas, percent: u8) {
    let share = (f32::from(percent) / 100.0).powf(GAMMA.recip());
    let dimmed = |led: &Rgb888| {
        let [r, g, b] = [led.r(), led.g(), led.b()].map(|it| (f32::from(it) * share).ceil() as u8);
        Rgb888::new(r, g, b)
    };
    let leds: Vec<_> = canvas.pixels().iter().map(dimmed).collect();
    let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), leds);
}
