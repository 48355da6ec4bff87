//! Finds bounds on the score of each move in a position, within a budget of work.
//!
//! The analysis first looks for the best score. Then it spends a little more on finding other moves
//! that are as good, so that games vary. Of a position and its mirror image it always searches the
//! canonical one, so whatever the book builder has checked for one also holds for the other.

use core::cmp::Reverse;
use core::task::Poll;

use arrayvec::ArrayVec;

use crate::builtin::connect4::bitboard::{self, Bitboard};
use crate::builtin::connect4::rules::{MAX_COLUMNS, Position};
use crate::builtin::connect4::solver::score::{Bounds, SLOWEST_WIN, SolverScore};
use crate::builtin::connect4::solver::search::NullWindowSearch;
use crate::engine::Work;
use crate::engine::sort::sort_by_key;

/// The budget for finding equally good moves, once the best score is known.
const VARIETY_BUDGET: u64 = 40 * Work::SEARCH_BUDGET as u64;

#[derive(Clone, Copy)]
struct RootMove {
    /// The move on the real board.
    cell: Bitboard,
    /// The position after the move, mirrored if the real position is not canonical.
    next: Position,
    bounds: Bounds,
}

pub(super) struct Analysis {
    position: Position,
    /// The safe moves, most promising first.
    candidates: ArrayVec<RootMove, MAX_COLUMNS>,
    /// The index of the candidate that is being searched.
    searching: Option<usize>,
    budget: u64,
    /// Whether the analysis only needs to know if the position is won, and not how quickly.
    seeks_any_win: bool,
}

impl Analysis {
    /// The side to move must have a safe move, and no immediate win.
    pub(super) fn new(position: Position, search: &NullWindowSearch, budget: u64) -> Self {
        let as_played = position.is_canonical();
        let canonical = if as_played { position } else { position.mirrored() };
        let mut moves: ArrayVec<Bitboard, MAX_COLUMNS> =
            bitboard::each(canonical.safe_moves(canonical.threats())).collect();
        sort_by_key(&mut moves, |&cell| (Reverse(search.rank(canonical, cell)), cell));
        let candidate = |cell| RootMove {
            cell: if as_played { cell } else { position.reflect(cell) },
            next: canonical.after(cell),
            bounds: Bounds::UNKNOWN,
        };
        let candidates = moves.into_iter().map(candidate).collect();
        Self { position, candidates, searching: None, budget, seeks_any_win: false }
    }

    /// Removes the budget, so that the analysis continues until it knows whether the position is
    /// won.
    pub(super) fn extend(&mut self) {
        (self.budget, self.seeks_any_win) = (u64::MAX, true);
    }

    /// Continues the analysis. It is ready when there is nothing more to learn, or when the budget
    /// is spent.
    pub(super) fn advance(
        &mut self,
        search: &mut NullWindowSearch,
        work: &mut Work,
        mut on_lost: impl FnMut(Position),
    ) -> Poll<()> {
        while let Some(index) = self.searching.or_else(|| self.start_search(search)) {
            let pay = |units: u32| {
                self.budget = self.budget.saturating_sub(units.into());
                work.spend(units) && self.budget > 0
            };
            let Some(reply) = search.run(pay, &mut on_lost) else {
                return if self.budget > 0 { Poll::Pending } else { Poll::Ready(()) };
            };
            let bounds = &mut self.candidates[index].bounds;
            *bounds = bounds.and(reply.negated());
            self.searching = None;
        }
        Poll::Ready(())
    }

    /// Starts the next null-window search, if one is needed, and returns the index of its
    /// candidate.
    fn start_search(&mut self, search: &mut NullWindowSearch) -> Option<usize> {
        let known = self.bounds();
        let target = if self.seeks_any_win {
            (!known.decides(SLOWEST_WIN)).then_some(SLOWEST_WIN)?
        } else {
            known.next_target(self.position).unwrap_or_else(|| {
                self.budget = self.budget.min(VARIETY_BUDGET);
                known.lower
            })
        };
        let index = self.candidates.iter().position(|c| !c.bounds.decides(target))?;
        search.start_search(self.candidates[index].next, 1 - target);
        self.searching = Some(index);
        self.searching
    }

    /// Returns the known bounds on the score of the position itself.
    pub(super) fn bounds(&self) -> Bounds {
        let best = |end: fn(&RootMove) -> SolverScore| self.candidates.iter().map(end).max();
        Bounds {
            lower: best(|c| c.bounds.lower).unwrap_or(Bounds::UNKNOWN.lower),
            upper: best(|c| c.bounds.upper).unwrap_or(Bounds::UNKNOWN.upper),
        }
    }

    /// Returns those of `moves` that have the highest lower bound.
    pub(super) fn best_proven(&self, moves: Bitboard) -> Bitboard {
        let offered = self.candidates.iter().filter(|c| c.cell & moves != 0);
        let best = offered.map(|c| c.bounds.lower).max();
        moves & self.moves_where(|bounds| Some(bounds.lower) == best)
    }

    pub(super) fn moves_where(&self, wanted: impl Fn(Bounds) -> bool) -> Bitboard {
        self.candidates.iter().filter(|c| wanted(c.bounds)).fold(0, |moves, c| moves | c.cell)
    }
}
