//! The first player's winning moves on 7x6, wherever a move's allowance would not find one.
//!
//! A line of `book.txt` is the columns played, a colon, and the columns to choose from. It stands
//! for every order of those moves and for the mirror image too.

use crate::builtin::connect4::cells::Cells;
use crate::builtin::connect4::rules::{Position, Size};

pub(super) const TEXT: &str = include_str!("book.txt");

/// Each line's moves and answers. Comments have no colon.
pub(super) fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEXT.lines().filter_map(|line| line.split_once(':'))
}

pub(super) fn look_up(position: Position) -> Option<Cells> {
    if position.size() != Size::SevenBySix {
        return None;
    }
    lines().filter(|(moves, _)| moves.len() == position.played()).find_map(|(moves, answers)| {
        let listed = moves.parse().ok().filter(|p: &Position| p.key() == position.key())?;
        let landing = |digit: u8| listed.landing(usize::from(digit - b'1'));
        let cells = answers.bytes().filter_map(landing).fold(0, |cells, cell| cells | cell);
        let straight = if listed == position { cells } else { 0 };
        let mirrored = if listed.mirrored() == position { listed.reflect(cells) } else { 0 };
        Some(straight | mirrored)
    })
}
