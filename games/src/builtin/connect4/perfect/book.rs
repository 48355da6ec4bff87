//! The opening book: the first player's winning moves on 7x6, in the positions where an analysis
//! would not find one within its budget.
//!
//! Each line of `book.txt` holds the columns played so far, a colon, and the columns to choose
//! from. It also applies to other move orders that reach the same position, and to the mirror
//! image.

use crate::builtin::connect4::bitboard::Bitboard;
use crate::builtin::connect4::rules::{BoardSize, Position};

const TEXT: &str = include_str!("book.txt");

/// Iterates over the book's entries, as the text before and after the colon. Comment lines have no
/// colon, so they are skipped.
pub(super) fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEXT.lines().filter_map(|line| line.split_once(':'))
}

pub(super) fn look_up(position: Position) -> Option<Bitboard> {
    if position.size() != BoardSize::SevenBySix {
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
