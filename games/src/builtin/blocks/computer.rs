//! The computer player. It tries every placement of the piece, and chooses the one that leaves the
//! well with the lowest penalty.

use super::rules::{LEFT, RIGHT, Tetromino, Well};

/// The moves that lead to a placement: `turns` clockwise turns, and then `steps` steps to the
/// right, or to the left if negative.
#[derive(Clone, Copy, Default)]
pub(super) struct MovePlan {
    pub(super) turns: i32,
    pub(super) steps: i32,
}

pub(super) fn plan(well: &Well, piece: Tetromino) -> MovePlan {
    let mut best = (i32::MAX, MovePlan::default());
    let rotations = core::iter::successors(Some(piece), |&piece| well.turned(piece, true));
    for (turns, turned) in (0..4).zip(rotations) {
        for way in [LEFT, RIGHT] {
            let places = core::iter::successors(Some(turned), |&piece| well.shifted(piece, way));
            for (steps, place) in (0..).zip(places) {
                // Of two equally good placements the nearer one wins, so the plan does not change
                // on the way there.
                let cost = 100 * penalty(well, well.dropped(place)) + 10 * turns + steps;
                if cost < best.0 {
                    best = (cost, MovePlan { turns, steps: steps * way.x });
                }
            }
        }
    }
    best.1
}

/// Returns the penalty for leaving a piece here. Height, covered holes, narrow shafts and ragged
/// edges all add to it.
fn penalty(well: &Well, piece: Tetromino) -> i32 {
    let mut well = well.clone();
    well.add(piece);
    well.clear_full_rows();
    let mut penalty = piece.cells().iter().map(|cell| well.height - cell.y).sum::<i32>();
    // Each row becomes a bit mask, with a set bit at each end for the walls.
    let bits = |y| well.row(y).iter().fold(1, |bits, cell| bits << 1 | u32::from(cell.is_some()));
    let (mut above, mut covered) = (0, 0);
    for row in (0..well.height).map(|y| bits(y) << 1 | 1) {
        let edges = (row ^ row >> 1).count_ones() + 2 * (row ^ above).count_ones();
        let holes = (covered & !row).count_ones();
        let shafts = (!row & row << 1 & row >> 1).count_ones();
        penalty += (3 * edges + 12 * holes + 3 * shafts) as i32;
        (above, covered) = (row, covered | row);
    }
    penalty + 6 * (well.width - above.count_ones() as i32) + 1000 * i32::from(well.has_overflowed())
}
