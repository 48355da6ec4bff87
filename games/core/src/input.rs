//! What a player can do, whether with a keyboard, a game pad, push buttons or a mouse.

use crate::geometry::{Dir, Pos};

/// A button of the console. All but Pause, Back and Help reach a game of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// Move up.
    Up,
    /// Move down.
    Down,
    /// Move left.
    Left,
    /// Move right.
    Right,
    /// Act, or choose.
    A,
    /// The second action. In the menu, it opens the settings.
    B,
    /// Switch between the close-up and the overview. In the menu, it opens the records.
    View,
    /// Pause the game. The pause menu also offers the functions of the other buttons.
    Pause,
    /// Go back to the screen before.
    Back,
    /// Rules and keys for the current screen.
    Help,
    /// Speed up what the computer plays.
    Faster,
    /// Slow down what the computer plays.
    Slower,
    /// One step of a paused simulation, or wait a turn.
    Step,
    /// Take back the last move, and the computer's answer to it.
    Undo,
}

impl Button {
    /// The four directions.
    pub const DIRECTIONS: &[Self] = &[Self::Up, Self::Down, Self::Left, Self::Right];

    /// Every button.
    pub const ALL: [Self; 14] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, View, Pause, Back, Help, Faster, Slower, Step, Undo]
    };

    /// The button's name in the settings and in board files, such as `up` or `pause`.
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
            Self::Undo => "undo",
        }
    }

    /// The button with this [name](Self::name), in small letters or capitals.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name))
    }

    /// The direction of the button, if it is one of the four directions.
    pub fn direction(self) -> Option<Dir> {
        match self {
            Self::Up => Some(Dir::UP),
            Self::Down => Some(Dir::DOWN),
            Self::Left => Some(Dir::LEFT),
            Self::Right => Some(Dir::RIGHT),
            _ => None,
        }
    }
}

/// One thing that a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A button went down.
    Press(Button),
    /// A click on this cell of the game's board.
    Click(Pos),
    /// A click on the item with this index in a menu or a list.
    Pick(usize),
    /// A character that was typed while the console asks for text.
    Char(char),
    /// A held button repeats. Only directions act on this, and only where a repeat is harmless, as
    /// on a cursor.
    Repeat(Button),
    /// A button went up. Until then, a game sees it held.
    Release(Button),
}
