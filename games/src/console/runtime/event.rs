//! What a platform reports to the runtime.

use alloc::string::String;

use super::key::Key;
use dot64_core::Input;

/// Something that happened at a front end.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    Input {
        /// What happened.
        input: Input,
        /// The side whose pad it came from, counting from 0. Between two people, such an input
        /// plays only on that side's turn. `None` is a device that anyone may be holding.
        side: Option<usize>,
    },
    /// A fault that the user should hear of, and that play survives.
    Warning(String),
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-C, or a closed window.
    Quit,
}

impl From<Input> for Event {
    /// An input from a device that anyone may be holding.
    fn from(input: Input) -> Self {
        Self::Input { input, side: None }
    }
}
