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
}

/// The actions that make one step of a turn-based game, such as picking a piece and placing it.
pub(crate) type Move = ArrayVec<Action, 2>;

/// A set of the six buttons that a game can see held: the four directions, A and B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Buttons(u8);

impl Buttons {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn of(button: Button) -> Self {
        Action::of(button).map_or(Self::NONE, Self::for_action)
    }

    pub(crate) fn for_action(action: Action) -> Self {
        let all = Dir::FOUR.map(Action::Move).into_iter().chain([Action::A, Action::B]);
        Self(all.zip(0..).find(|&(each, _)| each == action).map_or(0, |(_, bit)| 1 << bit))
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
