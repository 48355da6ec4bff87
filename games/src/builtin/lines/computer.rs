//! The computer player. It tries every move, and greedily chooses the one that most improves the
//! chances of future lines.

use arrayvec::ArrayVec;
use dot64_core::{Dir, Pos};

use super::rules::{BallColour, BallGrid, LINE_LENGTH, LinesBoard, MAX_COLOURS};
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::Work;

/// The cost of trying every destination of one ball, for each cell of the board.
const COST_PER_CELL: u32 = 40;

/// The value of five cells in a line, indexed by the number of balls of their most common colour.
const WINDOW_VALUES: [i32; LINE_LENGTH + 1] = [0, 4, 24, 120, 600, 20_000];
/// Each ball of another colour in those cells divides the value by this, because it has to be moved
/// away first.
const BLOCKER_DIVISOR: i32 = 4;

pub(super) struct LinesComputer {
    trial: BallGrid,
    reach: DistanceMap,
    /// The number of cells, in reading order, whose balls have been tried.
    tried: usize,
    best: Option<(i32, Pos, Pos)>,
}

pub(super) enum ComputerMove {
    Move { from: Pos, to: Pos },
    Pass,
}

impl LinesComputer {
    pub(super) fn new(board: &LinesBoard) -> Self {
        let reach = DistanceMap::new(board.topology());
        Self { trial: board.balls.clone(), reach, tried: 0, best: None }
    }

    /// Returns the best move, or `None` if `work` ran out. In that case, call it again.
    pub(super) fn choose(&mut self, board: &LinesBoard, work: &mut Work) -> Option<ComputerMove> {
        let size = board.balls.size();
        while self.tried < size.area() {
            let from = size.position(self.tried);
            if let Some(colour) = board.balls[from] {
                if !work.spend(COST_PER_CELL * size.area() as u32) {
                    return None;
                }
                self.try_ball(board, from, colour);
            }
            self.tried += 1;
        }
        self.tried = 0;
        Some(
            self.best
                .take()
                .map_or(ComputerMove::Pass, |(_, from, to)| ComputerMove::Move { from, to }),
        )
    }

    fn try_ball(&mut self, board: &LinesBoard, from: Pos, colour: BallColour) {
        self.trial.copy_from(&board.balls);
        self.trial[from] = None;
        self.reach.fill([from], |at| board.is_free(at));
        let staying = added_value(&self.trial, from, colour);
        for &to in &self.reach.reached()[1..] {
            let gain = added_value(&self.trial, to, colour) - staying;
            if self.best.is_none_or(|(best, ..)| gain > best) {
                self.best = Some((gain, from, to));
            }
        }
    }
}

/// Returns how much a ball of `colour` on the free cell `at` would add to the value of the board.
fn added_value(balls: &BallGrid, at: Pos, colour: BallColour) -> i32 {
    let size = balls.size();
    let mut added_value = 0;
    for axis in Dir::AXES {
        let start = size.ray(at, axis.reversed()).take(LINE_LENGTH - 1).last().unwrap_or(at);
        let end = size.ray(at, axis).take(LINE_LENGTH - 1).last().unwrap_or(at);
        let length = start.row.abs_diff(end.row).max(start.col.abs_diff(end.col)) + 1;
        let cells = [start].into_iter().chain(size.ray(start, axis)).take(length);
        let line: ArrayVec<_, { 2 * LINE_LENGTH - 1 }> = cells.map(|cell| balls[cell]).collect();
        for window in line.windows(LINE_LENGTH) {
            let mut counts = [0; MAX_COLOURS];
            window.iter().flatten().for_each(|&ball| counts[usize::from(ball) - 1] += 1);
            added_value -= window_value(counts);
            counts[usize::from(colour) - 1] += 1;
            added_value += window_value(counts);
        }
    }
    added_value
}

fn window_value(counts: [u8; MAX_COLOURS]) -> i32 {
    let (all, commonest) = (counts.iter().sum::<u8>(), counts.into_iter().max().unwrap_or(0));
    WINDOW_VALUES[usize::from(commonest)] / BLOCKER_DIVISOR.pow((all - commonest).into())
}
