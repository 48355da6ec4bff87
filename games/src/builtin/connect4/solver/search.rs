//! Answers one question: does the side to move score at least so much?
//!
//! This is alpha-beta with a null window. Its stack is data, so it can stop after any node and go on
//! in a later tick with the same result.

use alloc::vec::Vec;

use super::order::{History, Prospects};
use super::score::{self, Bounds, DRAW, Score};
use super::table::Table;
use super::zugzwang;
use crate::builtin::connect4::cells::{self, Cells};
use crate::builtin::connect4::rules::{MAX_COLUMNS, Position};

// Units of work, as measured. The opening book depends on them.
const NODE_COST: u32 = 8;
const MOVE_COST: u32 = 8;

/// The first four columns, which include the middle one of seven.
const LEFT_HALF: Cells = cells::cell(MAX_COLUMNS / 2, 0) - 1;
/// One frame for each cell of the largest board.
const MAX_DEPTH: usize = 56;

/// A move, with what was found out about the position after it.
#[derive(Clone, Copy, Default)]
struct Branch {
    cell: Cells,
    threats: Cells,
    rank: i32,
    upper: Score,
}

/// A position whose branches are being searched.
struct Frame {
    position: Position,
    target: Score,
    known: Bounds,
    /// The most that any branch tried so far can give.
    best: Score,
    branches: [Branch; MAX_COLUMNS],
    count: usize,
    current: usize,
    nodes_before: u64,
}

pub(crate) struct Search {
    table: Table,
    history: History,
    stack: Vec<Frame>,
    /// What the last node found, until its parent takes it.
    returned: Option<Bounds>,
    nodes: u64,
    /// Work done and not yet paid for.
    owed: u32,
}

impl Search {
    pub(crate) fn new(table_bytes: usize) -> Self {
        Self {
            table: Table::new(table_bytes),
            history: History::BLANK,
            stack: Vec::with_capacity(MAX_DEPTH),
            returned: None,
            nodes: 0,
            owed: 0,
        }
    }

    /// Makes it as good as new.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.history = History::BLANK;
        (self.nodes, self.owed) = (0, 0);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The promise of a move, by which the search itself would order it.
    pub(crate) fn rank(&self, position: Position, cell: Cells) -> i32 {
        let made = position.after(cell).threats();
        Prospects::new(position, position.threats()).rank(cell, made, &self.history)
    }

    /// Drops any earlier question, and asks whether the mover reaches `target`.
    pub(crate) fn ask(&mut self, position: Position, target: Score) {
        self.stack.clear();
        self.returned = if position.winning_moves() == 0 {
            let threats = position.threats();
            self.visit(position, threats, zugzwang::upper_bound(position, threats), target)
        } else {
            self.nodes += 1;
            Some(Bounds::exactly(score::win_in(position, 1)))
        };
    }

    /// Goes on until it has bounds that settle the question, or `pay` refuses the work done.
    ///
    /// `on_lost` hears of each position that is found to be lost by trying all its moves.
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
            } else if pay(core::mem::take(&mut self.owed)) {
                let Branch { cell, threats, upper, .. } = frame.branches[frame.current];
                let (next, target) = (frame.position.after(cell), 1 - frame.target);
                self.returned = self.visit(next, threats, upper, target);
            } else {
                return None;
            }
        }
        self.returned
    }

    /// Runs to the answer, however long it takes.
    pub(crate) fn finish(&mut self) -> Bounds {
        self.run(|_| true, |_| {}).unwrap_or(Bounds::UNKNOWN)
    }

    /// One node: settles the question at once, or else pushes a frame.
    ///
    /// The mover faces `threats`, has no four to play, and scores `upper` at most.
    fn visit(
        &mut self,
        position: Position,
        threats: Cells,
        upper: Score,
        target: Score,
    ) -> Option<Bounds> {
        self.nodes += 1;
        self.owed += NODE_COST;
        let mut moves = position.safe_moves(threats);
        if moves == 0 {
            return Some(Bounds::exactly(-score::win_in(position, 2)));
        }
        let upper = upper.min(score::win_in(position, 3));
        let mut known = Bounds { lower: -score::win_in(position, 4), upper };
        known = known.and(self.table.get(position.key()));
        if known.settle(target) {
            return Some(known);
        }
        if position.is_symmetric() {
            moves &= LEFT_HALF;
        }

        // A glance at every move often finds one good enough, before any is searched.
        let mut branches = [Branch::default(); MAX_COLUMNS];
        let mut count = 0;
        for (branch, cell) in branches.iter_mut().zip(cells::each(moves)) {
            let next = position.after(cell);
            *branch = Branch { cell, upper: self.table.get(next.key()).upper, ..*branch };
            count += 1;
        }
        for branch in &mut branches[..count] {
            self.owed += MOVE_COST;
            let next = position.after(branch.cell);
            branch.threats = next.threats();
            branch.upper = branch.upper.min(zugzwang::upper_bound(next, branch.threats));
            known.lower = known.lower.max(-branch.upper);
            if known.lower >= target {
                self.table.put(position.key(), known, 1);
                return Some(known);
            }
        }
        // That would have found a win in three plies.
        known.upper = known.upper.min(score::win_in(position, 5));
        if known.settle(target) {
            return Some(known);
        }

        if count > 1 {
            let prospects = Prospects::new(position, threats);
            for branch in &mut branches[..count] {
                branch.rank = prospects.rank(branch.cell, branch.threats, &self.history);
            }
            sort(&mut branches[..count]);
        }
        let (best, nodes_before) = (Bounds::UNKNOWN.lower, self.nodes);
        let frame =
            Frame { position, target, known, best, branches, count, current: 0, nodes_before };
        self.stack.push(frame);
        None
    }
}

impl Frame {
    /// Takes the result of the current branch, and gives the frame's own once it is settled.
    fn take(&mut self, result: Bounds, history: &mut History) -> Option<Bounds> {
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

/// Best first, and equals from the left: node counts must be the same on every platform.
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
