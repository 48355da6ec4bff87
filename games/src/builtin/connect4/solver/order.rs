//! Which move to try first. It changes no score, but most of the search's speed comes from it.

use crate::builtin::connect4::cells::{self, ACROSS, Cells};
use crate::builtin::connect4::rules::Position;

// What a move gains for each of these.
const THREAT: i32 = 90;
const OPEN_LINE: i32 = 10;
const LINE_EXTENDED: i32 = 8;
const LINE_BLOCKED: i32 = 6;
const ANSWERING_ROW: i32 = 20;
const STEP_FROM_EDGE: i32 = 6;

/// History stays within this much of zero.
const HISTORY_LIMIT: i32 = 1024;
/// Each lesson moves a cell's history one part in this many towards the limit.
const HISTORY_INERTIA: i32 = 32;
const HISTORY_PER_POINT: i32 = 16;

/// How well each cell has served each side in other branches.
pub(super) struct History([[i32; Cells::BITS as usize]; 2]);

impl History {
    pub(super) const BLANK: Self = Self([[0; Cells::BITS as usize]; 2]);

    fn of(&self, position: Position, cell: Cells) -> i32 {
        self.0[usize::from(position.first_player_moves())][cell.trailing_zeros() as usize]
    }

    /// Learns that `good` reached the target after `bad` had been tried in vain.
    pub(super) fn prefer(&mut self, position: Position, good: Cells, bad: Cells) {
        let side = &mut self.0[usize::from(position.first_player_moves())];
        for (cell, limit) in [(good, HISTORY_LIMIT), (bad, -HISTORY_LIMIT)] {
            let value = &mut side[cell.trailing_zeros() as usize];
            *value += (limit - *value) / HISTORY_INERTIA;
        }
    }
}

/// The lines that either side can still complete, worked out once for all moves of a position.
pub(super) struct Prospects {
    position: Position,
    /// Cells just over an enemy threat, which the game is unlikely to reach.
    shadowed: Cells,
    open: [Cells; ACROSS.len()],
    begun: [Cells; ACROSS.len()],
    enemy: [Cells; ACROSS.len()],
}

impl Prospects {
    pub(super) fn new(position: Position, threats: Cells) -> Self {
        let open = |discs, step| cells::lines_within(discs | position.free(), step);
        let begun = |discs, step| open(discs, step) & cells::lines_meeting(discs, step);
        Self {
            position,
            shadowed: threats << 1,
            open: ACROSS.map(|step| open(position.mover(), step)),
            begun: ACROSS.map(|step| begun(position.mover(), step)),
            enemy: ACROSS.map(|step| begun(position.waiter(), step)),
        }
    }

    /// The promise of playing `cell`, after which the mover has the threats `made`.
    pub(super) fn rank(&self, cell: Cells, made: Cells, history: &History) -> i32 {
        let count = |cells: Cells| cells.count_ones() as i32;
        let column = cells::column_of(cell);
        let from_edge = column.min(self.position.size().columns() - 1 - column);
        let mut rank = THREAT * count(made & !self.shadowed)
            + ANSWERING_ROW * i32::from(cell & self.position.answering_rows() != 0)
            + STEP_FROM_EDGE * from_edge as i32
            + history.of(self.position, cell) / HISTORY_PER_POINT;
        for (direction, step) in ACROSS.into_iter().enumerate() {
            let lines = cells::lines_meeting(cell, step);
            rank += OPEN_LINE * count(lines & self.open[direction])
                + LINE_EXTENDED * count(lines & self.begun[direction])
                + LINE_BLOCKED * count(lines & self.enemy[direction]);
        }
        rank
    }
}
