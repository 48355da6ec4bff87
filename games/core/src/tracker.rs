//! Turns the set of buttons that are down into presses, repeats and releases.

use crate::input::{Button, Input};
use crate::time::{MILLISECOND, Nanos};

const REPEAT_AFTER: Nanos = 350 * MILLISECOND;
const REPEAT_EVERY: Nanos = 120 * MILLISECOND;
const LONG_PRESS: Nanos = 600 * MILLISECOND;

/// A set of buttons, indexed by `Button as usize`.
type ButtonSet = [bool; Button::ALL.len()];

/// Times the buttons of one pad, whether it is wired to pins or plugged in.
///
/// The direction that was pressed last repeats while it is held. On a pad that has no
/// [`Button::Pause`], a long press of A gives Pause, and a short one gives A when it is released.
///
/// ```
/// use dot64_core::{Button::Up, ButtonTracker, Input::*, SECOND};
///
/// let (mut tracker, mut seen) = (ButtonTracker::new(true), Vec::new());
/// for (second, down) in [(0, Some(Up)), (1, Some(Up)), (2, None)] {
///     tracker.update(down, second * SECOND, |input| seen.push(input));
/// }
/// assert_eq!(seen, [Press(Up), Repeat(Up), Release(Up)]);
/// ```
#[derive(Clone, Debug)]
pub struct ButtonTracker {
    has_pause: bool,
    down: ButtonSet,
    /// The direction that is repeating, and the time of its next repeat.
    repeat: Option<(Button, Nanos)>,
    /// The time at which the A that is being held turns into Pause.
    pause_at: Option<Nanos>,
}

impl ButtonTracker {
    /// Creates a tracker for a pad whose buttons are all up.
    pub fn new(has_pause: bool) -> Self {
        Self { has_pause, down: Default::default(), repeat: None, pause_at: None }
    }

    /// Takes all the buttons that are down now, and reports what has changed, releases first. Call
    /// it every few milliseconds even if nothing has moved, because it also makes the repeats.
    pub fn update(
        &mut self,
        down: impl IntoIterator<Item = Button>,
        now: Nanos,
        mut report: impl FnMut(Input),
    ) {
        let before = core::mem::take(&mut self.down);
        down.into_iter().for_each(|button| self.down[button as usize] = true);
        let after = self.down;
        let only_in = |one: ButtonSet, other: ButtonSet| {
            let all = Button::ALL.into_iter();
            all.filter(move |&button| one[button as usize] && !other[button as usize])
        };
        only_in(before, after).for_each(|button| self.release(button, &mut report));
        only_in(after, before).for_each(|button| self.press(button, now, &mut report));

        if let Some((direction, due)) = self.repeat.as_mut().filter(|(_, due)| now >= *due) {
            *due = now + REPEAT_EVERY;
            report(Input::Repeat(*direction));
        }
        if self.pause_at.take_if(|due| now >= *due).is_some() {
            report(Input::Press(Button::Pause));
        }
    }

    fn press(&mut self, button: Button, now: Nanos, mut report: impl FnMut(Input)) {
        match button {
            Button::A if !self.has_pause => return self.pause_at = Some(now + LONG_PRESS),
            Button::Up | Button::Down | Button::Left | Button::Right => {
                self.repeat = Some((button, now + REPEAT_AFTER));
            }
            _ => {}
        }
        report(Input::Press(button));
    }

    fn release(&mut self, button: Button, mut report: impl FnMut(Input)) {
        self.repeat.take_if(|(direction, _)| *direction == button);
        if button == Button::A && !self.has_pause {
            if self.pause_at.take().is_none() {
                return report(Input::Release(Button::Pause));
            }
            report(Input::Press(Button::A));
        }
        report(Input::Release(button));
    }
}
