//! Connect-4 for the search that all games for two share: a few moves ahead, then a guess.

use alloc::vec::Vec;

use super::cells::{self, ACROSS, Cells};
use super::rules::{MAX_COLUMNS, Position};
use crate::builtin::kit::duel::{self, WIN};

// What a side has in each of these.
const BEGUN_LINE: i32 = 2;
const HALF_LINE: i32 = 5;
const THREAT: i32 = 12;
/// As the board fills, the first player gets the odd rows and the second the even ones.
const THREAT_ON_OWN_ROW: i32 = 30;

/// From the middle outwards.
const COLUMN_ORDER: [usize; MAX_COLUMNS] = [3, 4, 2, 5, 1, 6, 0, 7];

#[derive(Clone)]
pub(super) struct Guess {
    pub(super) position: Position,
    /// The moves to consider here.
    pub(super) among: Cells,
}

impl duel::Position for Guess {
    type Move = Cells;

    const MAX_MOVES: usize = MAX_COLUMNS;
    const VALUE_COST: u32 = 5;
    const MOVES_COST: u32 = 2;
    const WEIGHT_WHEN_SMALL: u32 = 2;

    fn moves(&self, into: &mut Vec<Cells>) {
        if !self.position.is_over() {
            let moves = self.position.sensible_moves() & self.among;
            let in_order = COLUMN_ORDER.into_iter().map(|column| moves & cells::column(column));
            into.extend(in_order.filter(|&cell| cell != 0));
        }
    }

    fn after(&self, cell: Cells) -> Self {
        Self { position: self.position.after(cell), among: Cells::MAX }
    }

    fn value(&self) -> i32 {
        let position = self.position;
        if position.is_won() {
            return -WIN;
        }
        let free = position.free();
        let (own, enemy) = (cells::completing(position.mover()) & free, position.threats());
        let answering = position.answering_rows();
        let rows = if position.first_player_moves() { !answering } else { answering };
        promise(position.mover(), free, own & !(enemy << 1), rows)
            - promise(position.waiter(), free, enemy & !(own << 1), !rows)
    }
}

fn promise(discs: Cells, free: Cells, threats: Cells, own_rows: Cells) -> i32 {
    let count = |cells: Cells| cells.count_ones() as i32;
    let lines = ACROSS.into_iter().map(|step| {
        let open = cells::lines_within(discs | free, step);
        BEGUN_LINE * count(open & cells::lines_meeting(discs, step))
            + HALF_LINE * count(open & cells::lines_meeting_twice(discs, step))
    });
    lines.sum::<i32>() + THREAT * count(threats) + THREAT_ON_OWN_ROW * count(threats & own_rows)
}
