//! Builds the opening book, and in doing so proves that it wins.
//!
//! It explores every reply of the second player, breadth first. Where the perfect player's own
//! analysis finds a win within its budget, that branch ends. Elsewhere a search without a budget
//! finds the winning moves, which go into the book.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::format;
use alloc::string::String;

use super::analysis::Analysis;
use super::{MAX_FREE_CELLS, MOVE_BUDGET, Perfect, obvious_moves};
use crate::builtin::connect4::bitboard::{self, Bitboard};
use crate::builtin::connect4::rules::{BoardSize, Position};
use crate::builtin::connect4::solver::score::DRAW;
use crate::builtin::connect4::solver::search::NullWindowSearch;
use crate::engine::Work;

const HEADER: &str = "# dot64 Connect-4 book, version 1, made by `dot64-sim book`";
const ORACLE_TABLE_BYTES: usize = 256 << 20;
const PLIES_OF_VARIETY: usize = 4;

/// Builds the opening book of the `perfect` player, and passes it to `write` line by line.
///
/// This takes about a minute and 300 MB, and gives the same text on every platform. It stops at the
/// first error from `write`.
pub fn make_book<E>(mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
    write(HEADER)?;
    let mut player = Perfect::new();
    let mut oracle = NullWindowSearch::new(ORACLE_TABLE_BYTES);
    let mut queue = VecDeque::from([(String::new(), Position::empty(BoardSize::SevenBySix))]);
    let mut seen = BTreeSet::new();
    let mut exits = 0;
    while let Some((moves, position)) = queue.pop_front() {
        let answers = if let Some(forced) = obvious_moves(position) {
            forced
        } else if player.proves_a_win(position) {
            exits += 1;
            continue;
        } else {
            let answers = wins_to_offer(&mut oracle, position);
            write(&format!("{moves}:{}", bitboard::each(answers).map(digit).collect::<String>()))?;
            answers
        };
        for answer in bitboard::each(answers) {
            let answered = position.after(answer);
            for reply in bitboard::each(answered.moves()) {
                let next = answered.after(reply);
                if next.winning_moves() == 0 && seen.insert(next.key()) {
                    queue.push_back((format!("{moves}{}{}", digit(answer), digit(reply)), next));
                }
            }
        }
    }
    write(&format!("# {exits} ways out of the book, each won in time"))
}

fn digit(cell: Bitboard) -> char {
    char::from(b'1' + bitboard::column_of(cell) as u8)
}

/// Returns the moves to put in the book. In the first few plies these are all the winning moves, so
/// that games vary. Later they are only the quickest wins, so that the book stays small.
fn wins_to_offer(oracle: &mut NullWindowSearch, position: Position) -> Bitboard {
    if position.played() < PLIES_OF_VARIETY {
        let wins = bitboard::each(position.moves()).filter(|&cell| {
            oracle.start_search(position.after(cell), DRAW);
            oracle.finish().upper < DRAW
        });
        return wins.sum();
    }
    let mut analysis = Analysis::new(position, oracle, u64::MAX);
    while analysis.advance(oracle, &mut Work::new(u32::MAX), |_| {}).is_pending() {}
    assert!(analysis.bounds().lower > DRAW, "the book only leads to won positions");
    analysis.best_proven(position.moves())
}

impl Perfect {
    /// Whether a new player that leaves the book in this position finds a complete proof of a win
    /// within its budget.
    pub(super) fn proves_a_win(&mut self, position: Position) -> bool {
        if position.free_count() > MAX_FREE_CELLS {
            return false;
        }
        self.search.clear();
        self.proof.clear();
        let mut analysis = Analysis::new(position, &self.search, MOVE_BUDGET);
        loop {
            let tick = &mut Work::slice();
            let poll = analysis.advance(&mut self.search, tick, self.proof.recorder(position));
            if analysis.bounds().lower > DRAW && !self.proof.is_full() {
                return true;
            } else if poll.is_ready() {
                return false;
            }
        }
    }
}
