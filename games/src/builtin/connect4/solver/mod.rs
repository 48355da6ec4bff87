//! The exact solver. It narrows a position's score by asking the search one question after another.

mod order;
pub(crate) mod score;
pub(crate) mod search;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod zugzwang;

use super::rules::Position;
use score::Bounds;
use search::Search;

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
pub struct Solver(Search);

/// What [`Solver::solve`] found. It is the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// 0 for a draw, else 22 minus the discs that the winner has played on winning; negative if the
    /// side to move loses.
    pub score: i8,
    /// The calls of the search that it took.
    pub nodes: u64,
}

impl Solver {
    /// Reserves a table of `table_bytes`. Any size gives the same scores; a small one takes longer.
    pub fn new(table_bytes: usize) -> Self {
        Self(Search::new(table_bytes))
    }

    /// Solves a position from a cleared table. The first few moves of a game can take minutes.
    pub fn solve(&mut self, position: Position) -> Solution {
        let search = &mut self.0;
        search.clear();
        let mut known = Bounds::UNKNOWN;
        while let Some(target) = known.next_target(position) {
            search.ask(position, target);
            known = known.and(search.finish());
        }
        Solution { score: known.lower, nodes: search.nodes() }
    }
}
