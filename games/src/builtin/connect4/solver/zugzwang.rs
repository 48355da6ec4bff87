//! Bounds that need no search, because the waiting side has a plan that lasts to the end.
//!
//! The plan is to answer each disc on top of it, which wins every second cell of each column (Victor
//! Allis's "claimeven"). A column with an odd number of free cells has a spare one at its foot; when
//! the mover takes a spare, the answer is another. No column grows past a threat on an answering
//! row, since the answer there wins. If the mover has no four even with all the other cells, the
//! mover cannot win.
//!
//! A plan that holds still holds after its own answer to any move. The perfect player relies on that.

use super::score::{self, Bounds, DRAW, SLOWEST_WIN, Score};
use crate::builtin::connect4::cells::{self, Cells};
use crate::builtin::connect4::rules::Position;

/// The most that the mover can score, given the `threats` against it and no four of its own to play.
pub(crate) fn upper_bound(position: Position, threats: Cells) -> Score {
    if position.safe_moves(threats) == 0 {
        return -score::win_in(position, 2);
    }
    let rows = position.answering_rows();
    let bound = if position.first_player_moves() {
        against_answers(position, threats, rows)
    } else {
        // One spare is left without a partner, unless a threat ends a column on the other rows.
        cells::each(threats & !rows & !position.moves())
            .map(|threat| rows ^ cells::column(cells::column_of(threat)))
            .filter_map(|rows| against_answers(position, threats, rows))
            .min()
    };
    bound.unwrap_or(Bounds::UNKNOWN.upper)
}

/// The mover's best against answers on `rows`, or nothing if the mover might make a four.
fn against_answers(position: Position, threats: Cells, rows: Cells) -> Option<Score> {
    let answers = rows & !position.moves();
    let ceilings = threats & answers;
    let reachable = position.free() & !cells::above(ceilings);
    if cells::has_four(position.mover() | reachable & !answers) {
        None
    } else if ceilings != 0 {
        // The mover gives way under one ceiling. Each other stays free, with the cell under it.
        let others = (ceilings & reachable).count_ones() - 1;
        let left_free = (position.free() & !reachable).count_ones() + 2 * others;
        Some(-score::win_leaving(left_free as u8))
    } else if cells::has_four(position.waiter() | reachable & answers) {
        Some(-SLOWEST_WIN)
    } else {
        Some(DRAW)
    }
}
