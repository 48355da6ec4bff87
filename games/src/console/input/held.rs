//! The buttons that are held down. They are tracked on every screen, so that a button released
//! during a pause is not still held afterwards.

use dot64_core::Input;

use crate::engine::action::Buttons;

/// The buttons held on shared devices, on the first side's pad, and on the second side's pad.
#[derive(Default)]
pub(crate) struct HeldButtons([Buttons; 3]);

impl HeldButtons {
    pub(crate) fn update(&mut self, side: Option<usize>, input: Input) {
        let down = &mut self.0[side.map_or(0, |side| 1 + side.min(1))];
        match input {
            Input::Press(button) | Input::Repeat(button) => *down = *down | Buttons::of(button),
            Input::Release(button) => *down = down.without(Buttons::of(button)),
            _ => {}
        }
    }

    /// The buttons held by each side. Shared devices count for the first side.
    pub(crate) fn by_side(&self) -> [Buttons; 2] {
        let [anyone, a, b] = self.0;
        [anyone | a, b]
    }
}
