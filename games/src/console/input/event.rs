//! What a platform reports to the console.

use alloc::string::String;

use dot64_core::Input;

use super::key::Key;

/// Something that happened at a front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down. The console looks it up in the user's keymap.
    Key(Key),
    /// A held key repeated. Report this for any key: the console decides where repeats have an
    /// effect.
    KeyRepeat(Key),
    /// A key came up. Until then, a game may treat it as held.
    KeyRelease(Key),
    /// Pasted text. It can be typed into a name or a number, and never presses buttons.
    Paste(String),
    /// A button or a click.
    Input {
        /// The press, repeat, release or click.
        input: Input,
        /// The side whose pad it came from, counting from 0. Between two people, such an input
        /// plays only on that side's turn. `None` is a device that anyone may be holding.
        side: Option<usize>,
    },
    /// A request to freeze the game or to move through its steps. It is ignored unless the console
    /// records input.
    Time(TimeControl),
    /// A problem that the user should be told about, and that does not stop play.
    Warning(String),
    /// The user pressed Ctrl-Z.
    Suspend,
    /// The user pressed Ctrl-C or closed the window.
    Quit,
}

/// How a front end moves the game in play through time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// Freezes the game, or lets it go on from the step on show.
    ToggleFreeze,
    /// Moves this many steps forwards, or backwards if the number is negative.
    StepBy(i64),
    /// Goes to this step.
    Seek(u64),
}

impl From<Input> for Event {
    /// An input from a device that anyone may be holding.
    fn from(input: Input) -> Self {
        Self::Input { input, side: None }
    }
}
