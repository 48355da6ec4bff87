//! The positions in which the opponent has been shown to be lost.
//!
//! The search's table forgets, so finding a win once does not promise finding it again in time. This
//! list does not forget. A position joins it only after each move from there has been met by a four,
//! by a position already listed, or by one that is lost to zugzwang. So a player who only moves to
//! such positions always has another to move to, and wins. A full list takes no more, which leaves
//! that true.

use alloc::vec::Vec;
use core::task::Poll;

use arrayvec::ArrayVec;

use crate::builtin::connect4::cells::{self, Cells};
use crate::builtin::connect4::rules::{MAX_COLUMNS, Position};
use crate::builtin::connect4::solver::score::DRAW;
use crate::builtin::connect4::solver::zugzwang;
use crate::engine::Work;

const CAPACITY: usize = 1 << 20;
const KEYS_PER_PAGE: usize = 1024;
const PAGE_COST: u32 = 400;

pub(super) struct Proof(Vec<u64>);

impl Proof {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(CAPACITY))
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn keys(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() == CAPACITY
    }

    /// Takes the lost positions of a search, and keeps those of the opponent of `root`'s mover.
    pub(super) fn recorder(&mut self, root: Position) -> impl FnMut(Position) {
        move |lost| {
            if lost.first_player_moves() != root.first_player_moves() && !self.is_full() {
                self.0.push(lost.key());
            }
        }
    }
}

/// A reading of the proof, a page at a time, for the moves that it shows to win.
pub(super) struct Reading {
    /// Each safe move, with the key of the position after it.
    moves: ArrayVec<(Cells, u64), MAX_COLUMNS>,
    winning: Cells,
    page: usize,
}

impl Reading {
    pub(super) fn new(position: Position) -> Self {
        let mut reading = Self { moves: ArrayVec::new(), winning: 0, page: 0 };
        for cell in cells::each(position.safe_moves(position.threats())) {
            let next = position.after(cell);
            reading.moves.push((cell, next.key()));
            if zugzwang::upper_bound(next, next.threats()) < DRAW {
                reading.winning |= cell;
            }
        }
        reading
    }

    pub(super) fn advance(&mut self, proof: &Proof, work: &mut Work) -> Poll<Cells> {
        for page in proof.keys().chunks(KEYS_PER_PAGE).skip(self.page) {
            if !work.spend(PAGE_COST) {
                return Poll::Pending;
            }
            for (cell, _) in self.moves.iter().filter(|(_, key)| page.contains(key)) {
                self.winning |= cell;
            }
            self.page += 1;
        }
        Poll::Ready(self.winning)
    }
}
