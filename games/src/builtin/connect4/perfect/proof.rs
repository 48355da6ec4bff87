//! The proof of a win: a list of positions in which the opponent is known to lose.
//!
//! The transposition table overwrites old entries, so a win that was found once might not be found
//! again within the budget. This list keeps everything.
//!
//! A position is added only when every move from it has an answer that wins at once, leads to a
//! listed position, or wins by zugzwang. So a player who only moves to such positions always has
//! another to move to, and wins. A full list accepts no more positions, so this remains true.

use alloc::vec::Vec;
use core::task::Poll;

use arrayvec::ArrayVec;

use crate::builtin::connect4::bitboard::{self, Bitboard};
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

    /// Returns a callback for the lost positions that a search finds. It records those in which the
    /// opponent of `root`'s side is to move.
    pub(super) fn recorder(&mut self, root: Position) -> impl FnMut(Position) {
        move |lost| {
            if lost.first_player_moves() != root.first_player_moves() && !self.is_full() {
                self.0.push(lost.key());
            }
        }
    }
}

/// A scan of the proof for the moves that it shows to win. It reads a page of keys at a time, so
/// that it can be spread over several ticks.
pub(super) struct ProofScan {
    /// Each safe move, with the key of the position after it.
    moves: ArrayVec<(Bitboard, u64), MAX_COLUMNS>,
    winning: Bitboard,
    page: usize,
}

impl ProofScan {
    pub(super) fn new(position: Position) -> Self {
        let mut scan = Self { moves: ArrayVec::new(), winning: 0, page: 0 };
        for cell in bitboard::each(position.safe_moves(position.threats())) {
            let next = position.after(cell);
            scan.moves.push((cell, next.key()));
            if zugzwang::upper_bound(next, next.threats()) < DRAW {
                scan.winning |= cell;
            }
        }
        scan
    }

    pub(super) fn advance(&mut self, proof: &Proof, work: &mut Work) -> Poll<Bitboard> {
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
