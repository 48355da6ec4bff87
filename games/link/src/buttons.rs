//! The six buttons that `show --keys` reports, whichever device presses them.

use alloc::vec::Vec;
use core::fmt;

use dot64_games::platform::{Button, Event, Input, Keymap};

const REPORTED: [Button; 6] =
    [Button::Up, Button::Down, Button::Left, Button::Right, Button::A, Button::B];

/// A button went down or came up. It is printed as `left down` or `left up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ButtonChange {
    button: Button,
    is_down: bool,
}

impl ButtonChange {
    /// The change that an event makes, if it is the press or release of a button and not of a key.
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Input { input: Input::Press(button), .. } => {
                Some(Self { button, is_down: true })
            }
            Event::Input { input: Input::Release(button), .. } => {
                Some(Self { button, is_down: false })
            }
            _ => None,
        }
    }

    fn with_keys(event: &Event, keymap: &Keymap) -> Option<Self> {
        match *event {
            Event::Key(key) => Some(Self { button: keymap.button(key, false)?, is_down: true }),
            Event::KeyRelease(key) => {
                Some(Self { button: keymap.button(key, false)?, is_down: false })
            }
            _ => Self::of(event),
        }
    }
}

impl From<ButtonChange> for Event {
    fn from(ButtonChange { button, is_down }: ButtonChange) -> Self {
        if is_down { Input::Press(button) } else { Input::Release(button) }.into()
    }
}

impl fmt::Display for ButtonChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.button.name(), if self.is_down { "down" } else { "up" })
    }
}

/// Tracks which buttons are down, so that presses and releases are reported strictly in turn,
/// whatever the devices send.
#[derive(Default)]
pub struct PressedButtons(Vec<Button>);

impl PressedButtons {
    /// Reports the changes that an event makes.
    pub fn follow(&mut self, event: &Event, keymap: &Keymap, mut report: impl FnMut(ButtonChange)) {
        let change = ButtonChange::with_keys(event, keymap);
        let Some(change) = change.filter(|change| REPORTED.contains(&change.button)) else {
            return;
        };
        if let Some(index) = self.0.iter().position(|&down| down == change.button) {
            report(ButtonChange { button: self.0.remove(index), is_down: false });
        }
        if change.is_down {
            self.0.push(change.button);
            report(change);
        }
    }

    /// Releases every button that is down.
    pub fn release_all(&mut self) -> impl Iterator<Item = ButtonChange> {
        self.0.drain(..).map(|button| ButtonChange { button, is_down: false })
    }
}

/// Whether an event ends a message. Back does, and so does Pause, which a board with only one
/// button can send.
pub fn is_exit(event: &Event, keymap: &Keymap) -> bool {
    matches!(
        ButtonChange::with_keys(event, keymap),
        Some(ButtonChange { button: Button::Back | Button::Pause, is_down: true })
    )
}
