//! What a platform reports to the runtime.

use alloc::string::String;

use super::key::Key;
use dot64_core::{Button, Input};

/// Something that happened at a front end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down. It is still to be looked up in the user's keymap.
    Key(Key),
    /// A key is being held. Report this for any key: the console decides where it counts.
    KeyRepeat(Key),
    /// A key came up. Until then, a game may take it to be held.
    KeyRelease(Key),
    /// Pasted text. It can go into a name or a number, and is never taken for buttons.
    Paste(String),
    /// A button or a click.
    Input(Input),
    /// A button went down on the pad of one side, from 0, where each side has a pad.
    Pad(usize, Button),
    /// That button is being held.
    PadRepeat(usize, Button),
    /// That button came up.
    PadRelease(usize, Button),
    /// A fault that the user should hear of, and that play survives.
    Warning(String),
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-C, or a closed window.
    Quit,
}

impl Event {
    /// An input from the pad of one side. With no side, it plays for everybody.
    pub fn from_pad(side: Option<usize>, input: Input) -> Self {
        match (side, input) {
            (Some(side), Input::Press(button)) => Self::Pad(side, button),
            (Some(side), Input::Repeat(button)) => Self::PadRepeat(side, button),
            (Some(side), Input::Release(button)) => Self::PadRelease(side, button),
            _ => Self::Input(input),
        }
    }
}
