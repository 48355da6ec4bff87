//! The part of a player's input that reaches a game.

use core::ops::BitOr;

use arrayvec::ArrayVec;
use dot64_core::{Button, Dir, Pos};

/// One input to a game. The console keeps the other buttons, such as Pause, for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// One of the four directions.
    Move(Dir),
    A,
    B,
    Step,
    /// Another button, for a game that [takes](super::Game::takes) it.
    Button(Button),
    /// A click on this cell, which is always inside the board.
    Click(Pos),
    /// The turn's `Status::time_limit` has passed.
    TimeUp,
}

impl Action {
    /// The action for a button, or `None` if that button belongs to the console.
    pub(crate) fn of(button: Button) -> Option<Self> {
        match button {
            Button::A => Some(Self::A),
            Button::B => Some(Self::B),
            Button::Step => Some(Self::Step),
            _ => button.direction().map(Self::Move),
        }
    }

    /// The button that makes this action. A script waits with [`Action::Step`], so that has none.
    pub(crate) fn button(self) -> Option<Button> {
        match self {
            Self::Move(dir) => {
                Button::DIRECTIONS.iter().copied().find(|button| button.direction() == Some(dir))
            }
            Self::A => Some(Button::A),
            Self::B => Some(Button::B),
            Self::Button(button) => Some(button),
            Self::Step | Self::Click(_) | Self::TimeUp => None,
        }
    }
}

/// The actions that make one step of a turn-based game, such as picking a piece and placing it.
pub(crate) type Move = ArrayVec<Action, 2>;

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Buttons(u16);

impl Buttons {
    pub(crate) const NONE: Self = Self(0);

    /// The set of only this button. It is empty for a button that never reaches a game.
    pub(crate) const fn of(button: Button) -> Self {
        match button {
            Button::Pause | Button::Back | Button::Help => Self::NONE,
            _ => Self(1 << button as u16),
        }
    }

    pub(crate) fn for_action(action: Action) -> Self {
        action.button().map_or(Self::NONE, Self::of)
    }

    pub(crate) fn has(self, button: Button) -> bool {
        self.0 & Self::of(button).0 != 0
    }

    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}
