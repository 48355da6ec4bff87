//! Move ordering. It does not affect any score, but most of the search's speed comes from trying
//! good moves first.

use crate::builtin::connect4::bitboard::{self, ACROSS, Bitboard};
use crate::builtin::connect4::rules::Position;

// The weights of the features that raise a move's rank.
const THREAT: i32 = 90;
const OPEN_LINE: i32 = 10;
const LINE_EXTENDED: i32 = 8;
const LINE_BLOCKED: i32 = 6;
const ANSWERING_ROW: i32 = 20;
const STEP_FROM_EDGE: i32 = 6;

/// History values stay between this and its negative.
const HISTORY_LIMIT: i32 = 1024;
/// Each update moves a history value towards the limit, by the remaining distance divided by this.
const HISTORY_DAMPING: i32 = 32;
const HISTORY_PER_POINT: i32 = 16;

/// The history heuristic: for each side and cell, how well that move has done elsewhere in the
/// search.
pub(super) struct HistoryTable([[i32; Bitboard::BITS as usize]; 2]);

impl HistoryTable {
    pub(super) const EMPTY: Self = Self([[0; Bitboard::BITS as usize]; 2]);

    fn of(&self, position: Position, cell: Bitboard) -> i32 {
        self.0[usize::from(position.first_player_moves())][cell.trailing_zeros() as usize]
    }

    /// Records that `good` caused a cutoff after `bad` had failed to.
    pub(super) fn prefer(&mut self, position: Position, good: Bitboard, bad: Bitboard) {
        let side = &mut self.0[usize::from(position.first_player_moves())];
        for (cell, limit) in [(good, HISTORY_LIMIT), (bad, -HISTORY_LIMIT)] {
            let value = &mut side[cell.trailing_zeros() as usize];
            *value += (limit - *value) / HISTORY_DAMPING;
        }
    }
}

/// Ranks the moves of one position. It works out only once which lines each side can still
/// complete.
pub(super) struct MoveRanker {
    position: Position,
    /// The cells directly above an opponent's threat, which the game is unlikely to reach.
    shadowed: Bitboard,
    open: [Bitboard; ACROSS.len()],
    begun: [Bitboard; ACROSS.len()],
    enemy: [Bitboard; ACROSS.len()],
}

impl MoveRanker {
    pub(super) fn new(position: Position, threats: Bitboard) -> Self {
        let open = |discs, step| bitboard::lines_within(discs | position.free(), step);
        let begun = |discs, step| open(discs, step) & bitboard::lines_meeting(discs, step);
        Self {
            position,
            shadowed: threats << 1,
            open: ACROSS.map(|step| open(position.mover(), step)),
            begun: ACROSS.map(|step| begun(position.mover(), step)),
            enemy: ACROSS.map(|step| begun(position.opponent(), step)),
        }
    }

    /// Returns the rank of playing `cell`, which gives the mover the threats `made`. Moves with a
    /// higher rank are tried first.
    pub(super) fn rank(&self, cell: Bitboard, made: Bitboard, history: &HistoryTable) -> i32 {
        let count = |cells: Bitboard| cells.count_ones() as i32;
        let column = bitboard::column_of(cell);
        let from_edge = column.min(self.position.size().columns() - 1 - column);
        let mut rank = THREAT * count(made & !self.shadowed)
            + ANSWERING_ROW * i32::from(cell & self.position.answering_rows() != 0)
            + STEP_FROM_EDGE * from_edge as i32
            + history.of(self.position, cell) / HISTORY_PER_POINT;
        for (direction, step) in ACROSS.into_iter().enumerate() {
            let lines = bitboard::lines_meeting(cell, step);
            rank += OPEN_LINE * count(lines & self.open[direction])
                + LINE_EXTENDED * count(lines & self.begun[direction])
                + LINE_BLOCKED * count(lines & self.enemy[direction]);
        }
        rank
    }
}
