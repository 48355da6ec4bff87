//! Negamax search with alpha-beta pruning and a null window. It tests whether the side to move
//! scores at least a given target.
//!
//! The search keeps an explicit stack instead of recursing, so that it can stop after any node and
//! resume in a later tick with the same result.

use alloc::vec::Vec;

use super::order::{HistoryTable, MoveRanker};
use super::score::{self, Bounds, DRAW, SolverScore};
use super::table::TranspositionTable;
use super::zugzwang;
use crate::builtin::connect4::bitboard::{self, Bitboard};
use crate::builtin::connect4::rules::{MAX_COLUMNS, Position};

// These costs were measured, in units of `Work`. The opening book is only valid for these values.
const NODE_COST: u32 = 8;
const MOVE_COST: u32 = 8;

/// The first four columns. On the 7x6 board they include the middle one.
const LEFT_HALF: Bitboard = bitboard::cell(MAX_COLUMNS / 2, 0) - 1;
/// The stack needs one frame for each cell of the larger board.
const MAX_DEPTH: usize = 56;

/// A move, and what is already known about the position after it.
#[derive(Clone, Copy, Default)]
struct Branch {
    cell: Bitboard,
    threats: Bitboard,
    rank: i32,
    upper: SolverScore,
}

/// A position whose branches are being searched.
struct StackFrame {
    position: Position,
    target: SolverScore,
    known: Bounds,
    /// The highest upper bound of the branches that have been searched so far.
    best: SolverScore,
    branches: [Branch; MAX_COLUMNS],
    count: usize,
    current: usize,
    nodes_before: u64,
}

pub(crate) struct NullWindowSearch {
    table: TranspositionTable,
    history: HistoryTable,
    stack: Vec<StackFrame>,
    /// The result of the last node, until its parent takes it.
    returned: Option<Bounds>,
    nodes: u64,
    /// The work that has been done but not yet charged to the caller.
    uncharged_work: u32,
}

impl NullWindowSearch {
    pub(crate) fn new(table_bytes: usize) -> Self {
        Self {
            table: TranspositionTable::new(table_bytes),
            history: HistoryTable::EMPTY,
            stack: Vec::with_capacity(MAX_DEPTH),
            returned: None,
            nodes: 0,
            uncharged_work: 0,
        }
    }

    /// Forgets everything that earlier searches have learnt.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.history = HistoryTable::EMPTY;
        (self.nodes, self.uncharged_work) = (0, 0);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Returns the rank by which the search would order this move.
    pub(crate) fn rank(&self, position: Position, cell: Bitboard) -> i32 {
        let made = position.after(cell).threats();
        MoveRanker::new(position, position.threats()).rank(cell, made, &self.history)
    }

    /// Abandons any earlier search, and starts testing whether the side to move scores at least
    /// `target`.
    pub(crate) fn start_search(&mut self, position: Position, target: SolverScore) {
        self.stack.clear();
        self.returned = if position.winning_moves() == 0 {
            let threats = position.threats();
            self.visit(position, threats, zugzwang::upper_bound(position, threats), target)
        } else {
            self.nodes += 1;
            Some(Bounds::exactly(score::win_in(position, 1)))
        };
    }

    /// Continues the search, and returns bounds that decide the test. It reports its work to `pay`,
    /// and pauses with `None` when that returns false.
    ///
    /// `on_lost` is called for each position that is proved lost by trying all its moves.
    pub(crate) fn run(
        &mut self,
        mut pay: impl FnMut(u32) -> bool,
        mut on_lost: impl FnMut(Position),
    ) -> Option<Bounds> {
        while let Some(frame) = self.stack.last_mut() {
            if let Some(reply) = self.returned {
                self.returned = frame.take(reply.negated(), &mut self.history);
                if let Some(bounds) = self.returned {
                    self.table.put(frame.position.key(), bounds, self.nodes - frame.nodes_before);
                    if bounds.upper < DRAW.min(frame.known.upper) {
                        on_lost(frame.position);
                    }
                    self.stack.pop();
                }
            } else if pay(core::mem::take(&mut self.uncharged_work)) {
                let Branch { cell, threats, upper, .. } = frame.branches[frame.current];
                let (next, target) = (frame.position.after(cell), 1 - frame.target);
                self.returned = self.visit(next, threats, upper, target);
            } else {
                return None;
            }
        }
        self.returned
    }

    /// Runs the search to its end, however long that takes.
    pub(crate) fn finish(&mut self) -> Bounds {
        self.run(|_| true, |_| {}).unwrap_or(Bounds::UNKNOWN)
    }

    /// Visits one node. Returns its bounds if they decide the test at once, and otherwise pushes a
    /// frame to search its moves.
    ///
    /// The side to move must have no immediate win. It faces `threats`, and scores at most `upper`.
    fn visit(
        &mut self,
        position: Position,
        threats: Bitboard,
        upper: SolverScore,
        target: SolverScore,
    ) -> Option<Bounds> {
        self.nodes += 1;
        self.uncharged_work += NODE_COST;
        let mut moves = position.safe_moves(threats);
        if moves == 0 {
            return Some(Bounds::exactly(-score::win_in(position, 2)));
        }
        let upper = upper.min(score::win_in(position, 3));
        let mut known = Bounds { lower: -score::win_in(position, 4), upper };
        known = known.and(self.table.get(position.key()));
        if known.decides(target) {
            return Some(known);
        }
        if position.is_symmetric() {
            moves &= LEFT_HALF;
        }

        // Look up every move before searching any, because one of them often causes a cutoff. This
        // is known as an enhanced transposition cutoff.
        let mut branches = [Branch::default(); MAX_COLUMNS];
        let mut count = 0;
        for (branch, cell) in branches.iter_mut().zip(bitboard::each(moves)) {
            let next = position.after(cell);
            *branch = Branch { cell, upper: self.table.get(next.key()).upper, ..*branch };
            count += 1;
        }
        for branch in &mut branches[..count] {
            self.uncharged_work += MOVE_COST;
            let next = position.after(branch.cell);
            branch.threats = next.threats();
            branch.upper = branch.upper.min(zugzwang::upper_bound(next, branch.threats));
            known.lower = known.lower.max(-branch.upper);
            if known.lower >= target {
                self.table.put(position.key(), known, 1);
                return Some(known);
            }
        }
        // The loop above would have found a win in three plies.
        known.upper = known.upper.min(score::win_in(position, 5));
        if known.decides(target) {
            return Some(known);
        }

        if count > 1 {
            let ranker = MoveRanker::new(position, threats);
            for branch in &mut branches[..count] {
                branch.rank = ranker.rank(branch.cell, branch.threats, &self.history);
            }
            sort(&mut branches[..count]);
        }
        let (best, nodes_before) = (Bounds::UNKNOWN.lower, self.nodes);
        let frame =
            StackFrame { position, target, known, best, branches, count, current: 0, nodes_before };
        self.stack.push(frame);
        None
    }
}

impl StackFrame {
    /// Takes the result of the current branch. Returns the frame's own bounds once they decide its
    /// test.
    fn take(&mut self, result: Bounds, history: &mut HistoryTable) -> Option<Bounds> {
        if result.lower >= self.target {
            for tried in &self.branches[..self.current] {
                history.prefer(self.position, self.branches[self.current].cell, tried.cell);
            }
            return Some(Bounds { lower: result.lower, ..self.known });
        }
        self.best = self.best.max(result.upper);
        self.current += 1;
        (self.current == self.count).then_some(Bounds { upper: self.best, ..self.known })
    }
}

/// Sorts by descending rank. This insertion sort is stable, so that node counts are the same on
/// every platform.
fn sort(branches: &mut [Branch]) {
    for unsorted in 1..branches.len() {
        let branch = branches[unsorted];
        let mut place = unsorted;
        while place > 0 && branches[place - 1].rank < branch.rank {
            branches[place] = branches[place - 1];
            place -= 1;
        }
        branches[place] = branch;
    }
}
