//! Reads a board's own push buttons and analog stick.
//!
//! Contacts bounce and sticks drift. This module turns them into clean presses, repeats and
//! releases, like those of a keyboard.

mod debouncer;
mod stick;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use dot64_core::{Button, ButtonTracker, Input};
use embedded_hal::digital::InputPin;

use self::debouncer::Debouncer;
use self::stick::Stick;
pub use self::stick::{StickAdc, StickError};
use crate::{Joystick, MILLISECOND, Nanos};

/// The interval at which [`WiredPad::poll`] should be called.
pub const SAMPLE_PERIOD: Nanos = 4 * MILLISECOND;

/// A stick and push buttons that are wired to the board. They are sampled together, and timed by a
/// [`ButtonTracker`].
pub struct WiredPad<S, P> {
    stick: Option<Stick<S>>,
    buttons: Vec<(Button, P, Debouncer)>,
    tracker: ButtonTracker,
}

impl<S: StickAdc, P: InputPin> WiredPad<S, P> {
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
        report: impl FnMut(Input),
    ) -> Result<(), StickError<S::Error>> {
        let direction = self.stick.as_mut().map_or(Ok(None), |stick| stick.sample(now));
        let pressed = self.buttons.iter_mut().filter_map(|(button, pin, debouncer)| {
            debouncer.update(pin.is_low().unwrap_or(false), now).then_some(*button)
        });
        self.tracker.update(pressed.chain(*direction.as_ref().unwrap_or(&None)), now, report);
        direction.map(drop)
    }
}
