//! The exact solver. It narrows down a position's score with a series of null-window searches.
//!
//! - `search.rs` is the negamax search, and `score.rs` defines what it returns.
//! - `table.rs` is the transposition table, and `order.rs` the move ordering.
//! - `zugzwang.rs` bounds a score without searching.

mod order;
pub(crate) mod score;
pub(crate) mod search;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod zugzwang;

use score::Bounds;
use search::NullWindowSearch;

use super::rules::Position;

/// Finds the outcome of Connect-4 positions under best play, without an opening book.
///
/// ```
/// use dot64_games::platform::connect4::Solver;
///
/// let mut solver = Solver::new(1 << 20);
/// // The first player opens a row of three at both ends, and wins with the fourth disc.
/// assert_eq!(solver.solve("4455".parse()?).score, 22 - 4);
/// # Ok::<(), dot64_games::platform::connect4::BadMove>(())
/// ```
pub struct Solver(NullWindowSearch);

/// The result of [`Solver::solve`]. It is the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// 0 for a draw. Otherwise it is 22 minus the number of discs that the winner plays in the
    /// whole game, and negative if the side to move loses.
    pub score: i8,
    /// The number of positions that the search visited.
    pub nodes: u64,
}

impl Solver {
    /// Reserves a transposition table of `table_bytes`. Every size gives the same scores, but a
    /// small table makes the search slower.
    pub fn new(table_bytes: usize) -> Self {
        Self(NullWindowSearch::new(table_bytes))
    }

    /// Solves a position, starting from an empty table. A position from the first few moves of a
    /// game can take minutes.
    pub fn solve(&mut self, position: Position) -> Solution {
        let search = &mut self.0;
        search.clear();
        let mut known = Bounds::UNKNOWN;
        while let Some(target) = known.next_target(position) {
            search.start_search(position, target);
            known = known.and(search.finish());
        }
        Solution { score: known.lower, nodes: search.nodes() }
    }
}
