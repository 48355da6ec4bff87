//! Parses a position from the columns that were played, such as `4453`.

use core::fmt;
use core::str::FromStr;

use super::rules::{BoardSize, Position};

/// The error for text that is not a valid [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadMove {
    number: usize,
    symbol: char,
    kind: BadMoveKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BadMoveKind {
    NoSuchColumn,
    FullColumn,
    EndsTheGame,
}

impl fmt::Display for BadMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, symbol, kind } = self;
        match kind {
            BadMoveKind::NoSuchColumn => {
                write!(f, "move {number} is {symbol:?}; columns are 1 to 7")
            }
            BadMoveKind::FullColumn => {
                write!(f, "move {number} is in column {symbol}, which is full")
            }
            BadMoveKind::EndsTheGame => {
                write!(f, "move {number} makes a four, so the game is over")
            }
        }
    }
}

impl core::error::Error for BadMove {}

impl FromStr for Position {
    type Err = BadMove;

    fn from_str(moves: &str) -> Result<Self, BadMove> {
        let start = Self::empty(BoardSize::SevenBySix);
        moves.chars().zip(1..).try_fold(start, |position, (symbol, number)| {
            let bad = |kind| BadMove { number, symbol, kind };
            let column =
                ('1'..='7').position(|c| c == symbol).ok_or(bad(BadMoveKind::NoSuchColumn))?;
            let next =
                position.after(position.landing(column).ok_or(bad(BadMoveKind::FullColumn))?);
            if next.is_won() { Err(bad(BadMoveKind::EndsTheGame)) } else { Ok(next) }
        })
    }
}
