//! The computer tries every place for the piece, and takes the one that leaves the tidiest well.

use super::rules::{LEFT, Piece, RIGHT, Well};

/// The way to a place: so many clockwise turns, and then so many steps to the right.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub(super) turns: i32,
    pub(super) steps: i32,
}

pub(super) fn plan(well: &Well, piece: Piece) -> Plan {
    let mut best = (i32::MAX, Plan::default());
    let turnings = core::iter::successors(Some(piece), |&piece| well.turned(piece, true));
    for (turns, turned) in (0..4).zip(turnings) {
        for way in [LEFT, RIGHT] {
            let places = core::iter::successors(Some(turned), |&piece| well.shifted(piece, way));
            for (steps, place) in (0..).zip(places) {
                // Of two places that are as good, the nearer wins, so the plan holds on the way.
                let cost = 100 * mess(well, well.dropped(place)) + 10 * turns + steps;
                if cost < best.0 {
                    best = (cost, Plan { turns, steps: steps * way.x });
                }
            }
        }
    }
    best.1
}

/// How bad it is to leave a piece here: high up, over holes, or with shafts and ragged edges.
fn mess(well: &Well, piece: Piece) -> i32 {
    let mut well = well.clone();
    well.add(piece);
    well.clear_full_rows();
    let mut mess = piece.cells().iter().map(|cell| well.height - cell.y).sum::<i32>();
    // A row as bits, between two walls.
    let bits = |y| well.row(y).iter().fold(1, |bits, cell| bits << 1 | u32::from(cell.is_some()));
    let (mut above, mut covered) = (0, 0);
    for row in (0..well.height).map(|y| bits(y) << 1 | 1) {
        let edges = (row ^ row >> 1).count_ones() + 2 * (row ^ above).count_ones();
        let holes = (covered & !row).count_ones();
        let shafts = (!row & row << 1 & row >> 1).count_ones();
        mess += (3 * edges + 12 * holes + 3 * shafts) as i32;
        (above, covered) = (row, covered | row);
    }
    mess + 6 * (well.width - above.count_ones() as i32) + 1000 * i32::from(well.has_overflowed())
}
