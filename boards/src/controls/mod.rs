//! Reads a board's own push buttons and analog stick.
//!
//! Contacts bounce and sticks drift. This module turns them into clean presses, repeats and
//! releases, like those of a keyboard.

mod debouncer;
mod stick;
#[cfg(test)]
mod tests;
mod tracker;

use alloc::vec::Vec;

use embedded_hal::digital::InputPin;

pub use self::stick::{Converter, StickError};
pub use self::tracker::{ButtonTracker, Transition};
use self::{debouncer::Debouncer, stick::Stick};
use crate::{Joystick, MILLISECOND, Nanos};

/// The interval at which [`Pad::poll`] should be called.
pub const SAMPLE_PERIOD: Nanos = 4 * MILLISECOND;

/// What a push button or a push of the stick means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Move up.
    Up,
    /// Move down.
    Down,
    /// Move left.
    Left,
    /// Move right.
    Right,
    /// Act or choose.
    A,
    /// The second action.
    B,
    /// Close-up or overview.
    View,
    /// Pause.
    Pause,
    /// One level up.
    Back,
    /// Rules and keys.
    Help,
    /// Raise the speed.
    Faster,
    /// Lower the speed.
    Slower,
    /// One step.
    Step,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 13] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, View, Pause, Back, Help, Faster, Slower, Step]
    };

    /// Its key in a board file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::A => "a",
            Self::B => "b",
            Self::View => "view",
            Self::Pause => "pause",
            Self::Back => "back",
            Self::Help => "help",
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Step => "step",
        }
    }
}

/// A stick and push buttons that are wired to the board. They are sampled together, and timed by a
/// [`ButtonTracker`].
pub struct Pad<S, P> {
    stick: Option<Stick<S>>,
    buttons: Vec<(Button, P, Debouncer)>,
    tracker: ButtonTracker,
}

impl<S: Converter, P: InputPin> Pad<S, P> {
    /// Creates the pad. Each button must pull its pin low, and an MCP3008 must be in SPI mode 0.
    pub fn new(stick: Option<(S, Joystick)>, buttons: Vec<(Button, P)>) -> Self {
        let has_pause = buttons.iter().any(|(button, _)| *button == Button::Pause);
        let wire = |(button, pin)| (button, pin, Debouncer::default());
        Self {
            stick: stick.map(|(converter, joystick)| Stick::new(converter, joystick)),
            buttons: buttons.into_iter().map(wire).collect(),
            tracker: ButtonTracker::new(has_pause),
        }
    }

    /// Reads every control once and reports what each button did. If the stick fails, the buttons
    /// go on working, and the stick's centre is measured again when it is back.
    pub fn poll(
        &mut self,
        now: Nanos,
        report: impl FnMut(Button, Transition),
    ) -> Result<(), StickError<S::Error>> {
        let direction = self.stick.as_mut().map_or(Ok(None), |stick| stick.sample(now));
        let pressed = self.buttons.iter_mut().filter_map(|(button, pin, debouncer)| {
            debouncer.update(pin.is_low().unwrap_or(false), now).then_some(*button)
        });
        self.tracker.update(pressed.chain(*direction.as_ref().unwrap_or(&None)), now, report);
        direction.map(drop)
    }

    /// Like [`Pad::poll`], for a program that takes a repeat for a press and needs no releases.
    pub fn sample(
        &mut self,
        now: Nanos,
        mut press: impl FnMut(Button),
    ) -> Result<(), StickError<S::Error>> {
        self.poll(now, |button, transition| {
            if transition != Transition::Release {
                press(button);
            }
        })
    }
}
