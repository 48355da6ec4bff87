//! What one move's allowance of work can tell about each move of a position.
//!
//! It first looks for the best score, then spends a little on finding other moves as good, so that
//! games vary. It always studies the canonical one of two mirror images, so that whatever the book's
//! maker has checked for one holds for both.

use core::cmp::Reverse;
use core::task::Poll;

use arrayvec::ArrayVec;

use crate::builtin::connect4::cells::{self, Cells};
use crate::builtin::connect4::rules::{MAX_COLUMNS, Position};
use crate::builtin::connect4::solver::score::{Bounds, SLOWEST_WIN, Score};
use crate::builtin::connect4::solver::search::Search;
use crate::engine::Work;

/// For finding equal moves, once the best score is known.
const VARIETY_ALLOWANCE: u64 = 40 * Work::SEARCH_BUDGET as u64;

#[derive(Clone, Copy)]
struct Candidate {
    /// On the board as it is played.
    cell: Cells,
    /// The position after it, as it is studied.
    next: Position,
    bounds: Bounds,
}

pub(super) struct Analysis {
    position: Position,
    /// The safe moves, most promising first.
    candidates: ArrayVec<Candidate, MAX_COLUMNS>,
    /// The candidate that the search is working on.
    asked: Option<usize>,
    allowance: u64,
    /// Whether it only asks if the position is won, and no longer how quickly.
    seeks_any_win: bool,
}

impl Analysis {
    /// The mover has a safe move, and no four to play.
    pub(super) fn new(position: Position, search: &Search, allowance: u64) -> Self {
        let as_played = position.is_canonical();
        let studied = if as_played { position } else { position.mirrored() };
        let mut moves: ArrayVec<Cells, MAX_COLUMNS> =
            cells::each(studied.safe_moves(studied.threats())).collect();
        moves.sort_unstable_by_key(|&cell| (Reverse(search.rank(studied, cell)), cell));
        let candidate = |cell| Candidate {
            cell: if as_played { cell } else { position.reflect(cell) },
            next: studied.after(cell),
            bounds: Bounds::UNKNOWN,
        };
        let candidates = moves.into_iter().map(candidate).collect();
        Self { position, candidates, asked: None, allowance, seeks_any_win: false }
    }

    /// Lifts the allowance, so that the analysis goes on until it knows whether the position is won.
    pub(super) fn extend(&mut self) {
        (self.allowance, self.seeks_any_win) = (u64::MAX, true);
    }

    /// Ready when there is nothing more to learn, or the allowance is spent.
    pub(super) fn advance(
        &mut self,
        search: &mut Search,
        work: &mut Work,
        mut on_lost: impl FnMut(Position),
    ) -> Poll<()> {
        while let Some(index) = self.asked.or_else(|| self.ask(search)) {
            let pay = |units: u32| {
                self.allowance = self.allowance.saturating_sub(units.into());
                work.spend(units) && self.allowance > 0
            };
            let Some(reply) = search.run(pay, &mut on_lost) else {
                return if self.allowance > 0 { Poll::Pending } else { Poll::Ready(()) };
            };
            let bounds = &mut self.candidates[index].bounds;
            *bounds = bounds.and(reply.negated());
            self.asked = None;
        }
        Poll::Ready(())
    }

    fn ask(&mut self, search: &mut Search) -> Option<usize> {
        let known = self.bounds();
        let target = if self.seeks_any_win {
            (!known.settle(SLOWEST_WIN)).then_some(SLOWEST_WIN)?
        } else {
            known.next_target(self.position).unwrap_or_else(|| {
                self.allowance = self.allowance.min(VARIETY_ALLOWANCE);
                known.lower
            })
        };
        let index = self.candidates.iter().position(|c| !c.bounds.settle(target))?;
        search.ask(self.candidates[index].next, 1 - target);
        self.asked = Some(index);
        self.asked
    }

    /// What is known of the position's own score.
    pub(super) fn bounds(&self) -> Bounds {
        let best = |end: fn(&Candidate) -> Score| self.candidates.iter().map(end).max();
        Bounds {
            lower: best(|c| c.bounds.lower).unwrap_or(Bounds::UNKNOWN.lower),
            upper: best(|c| c.bounds.upper).unwrap_or(Bounds::UNKNOWN.upper),
        }
    }

    /// Those of the `moves` that are sure of the most.
    pub(super) fn surest_of(&self, moves: Cells) -> Cells {
        let offered = self.candidates.iter().filter(|c| c.cell & moves != 0);
        let most = offered.map(|c| c.bounds.lower).max();
        moves & self.moves_where(|bounds| Some(bounds.lower) == most)
    }

    pub(super) fn moves_where(&self, wanted: impl Fn(Bounds) -> bool) -> Cells {
        self.candidates.iter().filter(|c| wanted(c.bounds)).fold(0, |moves, c| moves | c.cell)
    }
}
