//! Upper bounds that need no search, because the opponent has a strategy that works until the end
//! of the game.
//!
//! The strategy is to answer each disc by playing on top of it, which takes every second cell of
//! each column (Victor Allis's "claimeven"). A column with an odd number of free cells has a spare
//! cell at the bottom. When the mover takes one spare, the opponent answers with another. No column
//! can grow past an opponent's threat on an answering row, because the answer there wins. If the
//! mover could not make four in a line even with all the other cells, the mover cannot win.
//!
//! If the strategy works in a position, it still works after any move and the strategy's answer to
//! it. The perfect player relies on that.

use super::score::{self, Bounds, DRAW, SLOWEST_WIN, SolverScore};
use crate::builtin::connect4::bitboard::{self, Bitboard};
use crate::builtin::connect4::rules::Position;

/// Returns the highest score that the side to move could reach. It faces `threats`, and must have
/// no immediate win.
pub(crate) fn upper_bound(position: Position, threats: Bitboard) -> SolverScore {
    if position.safe_moves(threats) == 0 {
        return -score::win_in(position, 2);
    }
    let rows = position.answering_rows();
    let bound = if position.first_player_moves() {
        against_answers(position, threats, rows)
    } else {
        // The number of spare cells is odd. The strategy only works if a threat on one of the other
        // rows ends a column, so that the answers there can switch rows.
        bitboard::each(threats & !rows & !position.moves())
            .map(|threat| rows ^ bitboard::column(bitboard::column_of(threat)))
            .filter_map(|rows| against_answers(position, threats, rows))
            .min()
    };
    bound.unwrap_or(Bounds::UNKNOWN.upper)
}

/// Returns the mover's best score if the opponent answers on `rows`, or `None` if the mover might
/// still make four in a line.
fn against_answers(position: Position, threats: Bitboard, rows: Bitboard) -> Option<SolverScore> {
    let answers = rows & !position.moves();
    let blocking_threats = threats & answers;
    let reachable = position.free() & !bitboard::above(blocking_threats);
    if bitboard::has_four(position.mover() | reachable & !answers) {
        None
    } else if blocking_threats != 0 {
        // The mover must eventually play under one of these threats. Each of the others stays free,
        // and so does the cell below it.
        let others = (blocking_threats & reachable).count_ones() - 1;
        let left_free = (position.free() & !reachable).count_ones() + 2 * others;
        Some(-score::win_leaving(left_free as u8))
    } else if bitboard::has_four(position.opponent() | reachable & answers) {
        Some(-SLOWEST_WIN)
    } else {
        Some(DRAW)
    }
}
