//! The part of a player's input that reaches a game.

use core::ops::BitOr;

use arrayvec::ArrayVec;

use dot64_core::{Button, Dir, Pos};

/// The part of the input that reaches a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// One of the four directions.
    Move(Dir),
    A,
    B,
    Step,
    /// Always a cell of the board.
    Click(Pos),
    /// The turn's `Status::time_limit` has passed.
    TimeUp,
}

impl Action {
    /// What a button asks of a game. The console keeps the other buttons for itself.
    pub(crate) fn of(button: Button) -> Option<Self> {
        match button {
            Button::A => Some(Self::A),
            Button::B => Some(Self::B),
            Button::Step => Some(Self::Step),
            _ => button.direction().map(Self::Move),
        }
    }
}

/// What makes one step of a turn-based game.
pub(crate) type Move = ArrayVec<Action, 2>;

/// Some of the buttons that reach a game.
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
