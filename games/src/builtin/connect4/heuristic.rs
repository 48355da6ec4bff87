//! Connect-4 for the alpha-beta search of the duel kit, which looks a few moves ahead and then
//! evaluates the position with a heuristic.

use alloc::vec::Vec;

use super::bitboard::{self, ACROSS, Bitboard};
use super::rules::{MAX_COLUMNS, Position};
use crate::builtin::kit::duel::{SearchPosition, WIN};

// The weights of the heuristic. A line counts if the opponent has no disc in it: once for holding a
// disc, and again for holding two. A threat is a free cell that would complete a line.
const BEGUN_LINE: i32 = 2;
const HALF_LINE: i32 = 5;
const THREAT: i32 = 12;
/// A bonus for a threat on a row that its side is likely to get. As the board fills, the first
/// player tends to get the odd rows and the second player the even ones.
const THREAT_ON_OWN_ROW: i32 = 30;

/// Moves are tried from the middle outwards.
const COLUMN_ORDER: [usize; MAX_COLUMNS] = [3, 4, 2, 5, 1, 6, 0, 7];

#[derive(Clone)]
pub(super) struct HeuristicPosition {
    pub(super) position: Position,
    /// The moves that may be tried in this position. Only the root restricts them.
    pub(super) among: Bitboard,
}

impl SearchPosition for HeuristicPosition {
    type Move = Bitboard;

    const MAX_MOVES: usize = MAX_COLUMNS;
    const VALUE_COST: u32 = 5;
    const MOVES_COST: u32 = 2;
    const WEIGHT_WHEN_SMALL: u32 = 2;

    fn moves(&self, into: &mut Vec<Bitboard>) {
        if !self.position.is_over() {
            let moves = self.position.sensible_moves() & self.among;
            let in_order = COLUMN_ORDER.into_iter().map(|column| moves & bitboard::column(column));
            into.extend(in_order.filter(|&cell| cell != 0));
        }
    }

    fn after(&self, cell: Bitboard) -> Self {
        Self { position: self.position.after(cell), among: Bitboard::MAX }
    }

    fn value(&self) -> i32 {
        let position = self.position;
        if position.is_won() {
            return -WIN;
        }
        let free = position.free();
        let (own, enemy) = (bitboard::completing(position.mover()) & free, position.threats());
        let answering = position.answering_rows();
        let rows = if position.first_player_moves() { !answering } else { answering };
        evaluate_side(position.mover(), free, own & !(enemy << 1), rows)
            - evaluate_side(position.opponent(), free, enemy & !(own << 1), !rows)
    }
}

/// Evaluates the position for the side that owns `discs`.
fn evaluate_side(discs: Bitboard, free: Bitboard, threats: Bitboard, own_rows: Bitboard) -> i32 {
    let count = |cells: Bitboard| cells.count_ones() as i32;
    let lines = ACROSS.into_iter().map(|step| {
        let open = bitboard::lines_within(discs | free, step);
        BEGUN_LINE * count(open & bitboard::lines_meeting(discs, step))
            + HALF_LINE * count(open & bitboard::lines_meeting_twice(discs, step))
    });
    lines.sum::<i32>() + THREAT * count(threats) + THREAT_ON_OWN_ROW * count(threats & own_rows)
}
