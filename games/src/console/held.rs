//! The buttons that are down. They are followed on every screen, so that none sticks over a pause.

use crate::engine::action::Buttons;
use dot64_core::Input;

/// On devices that anyone may be holding, and on each side's own.
#[derive(Default)]
pub(super) struct Held([Buttons; 3]);

impl Held {
    pub(super) fn follow(&mut self, pad: Option<usize>, input: Input) {
        let down = &mut self.0[pad.map_or(0, |side| 1 + side.min(1))];
        match input {
            Input::Press(button) | Input::Repeat(button) => *down = *down | Buttons::of(button),
            Input::Release(button) => *down = down.without(Buttons::of(button)),
            _ => {}
        }
    }

    pub(super) fn by_side(&self) -> [Buttons; 2] {
        let [anyone, a, b] = self.0;
        [anyone | a, b]
    }
}
