//! The `perfect` player.
//!
//! Moving first on 7x6 it cannot fail, in three stages. The book holds winning moves. Wherever a game
//! can leave the book, its maker has run the very analysis that this player then runs, from the same
//! empty table, and has seen it find a win in time. From there on the proof of that win is at hand.
//! Later analyses only look for quicker wins.
//!
//! After an undo or a resume, a new player takes over in the middle of the game, with no proof. The
//! position is still won, so it searches beyond its allowance until it has found a win again.

mod analysis;
mod book;
mod maker;
mod proof;
#[cfg(test)]
mod tests;

use core::task::{Poll, ready};

use super::cells::Cells;
use super::rules::{Position, Size};
use super::solver::score::{DRAW, SLOWEST_WIN};
use super::solver::search::Search;
use crate::engine::Work;
use analysis::Analysis;
pub use maker::make_book;
use proof::{Proof, Reading};

// The book depends on these two.
const TABLE_BYTES: usize = 8 << 20;
/// Leaves enough of ten seconds for the hard player's search and for the disc to fall.
const ALLOWANCE: u64 = 400 * Work::SEARCH_BUDGET as u64;

/// With more free cells than this an analysis hardly ever ends, so it is not begun.
const MAX_FREE_CELLS: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    /// These moves are equally good.
    AnyOf(Cells),
    /// The position is out of reach. Nothing is known against these moves.
    GuessAmong(Cells),
}

pub(super) struct Perfect {
    search: Search,
    proof: Proof,
    /// The book is closed by the first analysis: its promise needs an empty table.
    in_book: bool,
    thought: Option<Thought>,
}

struct Thought {
    analysis: Analysis,
    /// Follows the analysis.
    reading: Option<Reading>,
}

impl Perfect {
    /// A player for one side of one game.
    pub(super) fn new() -> Self {
        Self { search: Search::new(TABLE_BYTES), proof: Proof::new(), in_book: true, thought: None }
    }

    /// Call it with the same position until it is ready.
    pub(super) fn advise(&mut self, position: Position, work: &mut Work) -> Poll<Advice> {
        let Thought { analysis, reading } = match &mut self.thought {
            Some(thought) => thought,
            None => {
                if let Some(advice) = self.at_sight(position) {
                    return Poll::Ready(advice);
                }
                self.in_book = false;
                let analysis = Analysis::new(position, &self.search, ALLOWANCE);
                self.thought.insert(Thought { analysis, reading: None })
            }
        };
        if reading.is_none() {
            ready!(analysis.advance(&mut self.search, work, self.proof.recorder(position)));
        }
        let begun = reading.get_or_insert_with(|| Reading::new(position));
        let proved = ready!(begun.advance(&self.proof, work));

        let known = analysis.bounds();
        let has_promised = position.size() == Size::SevenBySix && position.first_player_moves();
        if has_promised && proved == 0 && !known.settle(SLOWEST_WIN) {
            analysis.extend();
            *reading = None;
            return self.advise(position, work);
        }
        let advice = if proved != 0 {
            Advice::AnyOf(analysis.surest_of(proved))
        } else if known.lower >= DRAW.min(known.upper) {
            Advice::AnyOf(analysis.surest_of(position.moves()))
        } else {
            Advice::GuessAmong(analysis.moves_where(|b| b.upper >= DRAW.min(known.upper)))
        };
        self.thought = None;
        Poll::Ready(advice)
    }

    fn at_sight(&self, position: Position) -> Option<Advice> {
        let from_book = || self.in_book.then(|| book::look_up(position))?;
        let too_early = position.free_count() > MAX_FREE_CELLS;
        let known = obvious_moves(position).or_else(from_book).map(Advice::AnyOf);
        known.or(too_early.then(|| Advice::GuessAmong(position.moves())))
    }
}

/// The moves to make when there is a four to play, or no choice of safe moves.
fn obvious_moves(position: Position) -> Option<Cells> {
    let safe = position.safe_moves(position.threats());
    (position.winning_moves() != 0 || safe.count_ones() <= 1).then(|| position.sensible_moves())
}
