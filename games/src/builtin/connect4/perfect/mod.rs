//! The `perfect` player, which always wins when it moves first on 7x6.
//!
//! It starts with the winning moves of an opening book. For every position at which a game can
//! leave the book, the book builder has run the same analysis that this player will run, from the
//! same empty transposition table, and has checked that it finds a win within the budget. From then
//! on the player holds a proof of that win, and later analyses only look for quicker wins.
//!
//! After an undo or a resume, a new player takes over in the middle of the game, without a proof.
//! The position is still won, so it exceeds its budget until it has found a win again.
//!
//! - `book.rs` reads the opening book, and `book_builder.rs` builds it.
//! - `analysis.rs` runs the solver's search on each move, within a budget.
//! - `proof.rs` keeps the positions that have been proved won.

mod analysis;
mod book;
mod book_builder;
mod proof;
#[cfg(test)]
mod tests;

use core::task::{Poll, ready};

use analysis::Analysis;
pub use book_builder::make_book;
use proof::{Proof, ProofScan};

use super::bitboard::Bitboard;
use super::rules::{BoardSize, Position};
use super::solver::score::{DRAW, SLOWEST_WIN};
use super::solver::search::NullWindowSearch;
use crate::engine::Work;

// The opening book is only valid for these two values.
const TABLE_BYTES: usize = 8 << 20;
/// The work allowed for one move. Of the ten seconds that a move may take, it leaves enough for the
/// hard player's search and for the disc to fall.
const MOVE_BUDGET: u64 = 400 * Work::SEARCH_BUDGET as u64;

/// With more free cells than this, an analysis almost never finishes within the budget, so none is
/// started.
const MAX_FREE_CELLS: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    /// These moves are equally good.
    AnyOf(Bitboard),
    /// The position could not be solved. These moves are not known to be worse than any other, so
    /// the heuristic search should choose among them.
    SearchAmong(Bitboard),
}

pub(super) struct Perfect {
    search: NullWindowSearch,
    proof: Proof,
    /// Whether the book may still be used. The first analysis ends that, because the book's
    /// guarantee needs an empty transposition table.
    in_book: bool,
    pending: Option<PendingAnalysis>,
}

struct PendingAnalysis {
    analysis: Analysis,
    /// The scan of the proof, which starts when the analysis has finished.
    scan: Option<ProofScan>,
}

impl Perfect {
    /// Creates a player, which must only be used for one side of one game.
    pub(super) fn new() -> Self {
        Self {
            search: NullWindowSearch::new(TABLE_BYTES),
            proof: Proof::new(),
            in_book: true,
            pending: None,
        }
    }

    /// Returns the moves to choose from. While the result is pending, call it again with the same
    /// position.
    pub(super) fn advise(&mut self, position: Position, work: &mut Work) -> Poll<Advice> {
        let PendingAnalysis { analysis, scan } = match &mut self.pending {
            Some(pending) => pending,
            None => {
                if let Some(advice) = self.advice_without_search(position) {
                    return Poll::Ready(advice);
                }
                self.in_book = false;
                let analysis = Analysis::new(position, &self.search, MOVE_BUDGET);
                self.pending.insert(PendingAnalysis { analysis, scan: None })
            }
        };
        if scan.is_none() {
            ready!(analysis.advance(&mut self.search, work, self.proof.recorder(position)));
        }
        let begun = scan.get_or_insert_with(|| ProofScan::new(position));
        let proved = ready!(begun.advance(&self.proof, work));

        let known = analysis.bounds();
        let must_win = position.size() == BoardSize::SevenBySix && position.first_player_moves();
        if must_win && proved == 0 && !known.decides(SLOWEST_WIN) {
            analysis.extend();
            *scan = None;
            return self.advise(position, work);
        }
        let advice = if proved != 0 {
            Advice::AnyOf(analysis.best_proven(proved))
        } else if known.lower >= DRAW.min(known.upper) {
            Advice::AnyOf(analysis.best_proven(position.moves()))
        } else {
            Advice::SearchAmong(analysis.moves_where(|b| b.upper >= DRAW.min(known.upper)))
        };
        self.pending = None;
        Poll::Ready(advice)
    }

    fn advice_without_search(&self, position: Position) -> Option<Advice> {
        let from_book = || self.in_book.then(|| book::look_up(position))?;
        let too_early = position.free_count() > MAX_FREE_CELLS;
        let known = obvious_moves(position).or_else(from_book).map(Advice::AnyOf);
        known.or(too_early.then(|| Advice::SearchAmong(position.moves())))
    }
}

/// Returns the moves to make if no search is needed: there is an immediate win, or at most one safe
/// move.
fn obvious_moves(position: Position) -> Option<Bitboard> {
    let safe = position.safe_moves(position.threats());
    (position.winning_moves() != 0 || safe.count_ones() <= 1).then(|| position.sensible_moves())
}
