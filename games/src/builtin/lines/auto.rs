//! The computer player of Lines: of all moves, the one that does most for the lines to come.

use arrayvec::ArrayVec;

use super::rules::{Balls, Colour, Field, LINE, MAX_COLOURS};
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::Work;
use dot64_core::{Dir, Pos};

/// The work of trying every place for one ball, for each cell of the board.
const COST_PER_CELL: u32 = 40;

/// Of five cells in a line, by the balls of their commonest colour, if they hold no other.
const PROMISE: [i32; LINE + 1] = [0, 4, 24, 120, 600, 20_000];
/// Each ball of another colour has to be moved away first, and divides the promise by this.
const IN_THE_WAY: i32 = 4;

pub(super) struct Auto {
    trial: Balls,
    reach: DistanceMap,
    /// Cells, in reading order.
    tried: usize,
    best: Option<(i32, Pos, Pos)>,
}

pub(super) enum Choice {
    Move { from: Pos, to: Pos },
    Pass,
}

impl Auto {
    pub(super) fn new(field: &Field) -> Self {
        let reach = DistanceMap::new(field.topology());
        Self { trial: field.balls.clone(), reach, tried: 0, best: None }
    }

    /// `None` if `work` ran out: then ask again.
    pub(super) fn choose(&mut self, field: &Field, work: &mut Work) -> Option<Choice> {
        let size = field.balls.size();
        while self.tried < size.area() {
            let from = size.position(self.tried);
            if let Some(colour) = field.balls[from] {
                if !work.spend(COST_PER_CELL * size.area() as u32) {
                    return None;
                }
                self.try_ball(field, from, colour);
            }
            self.tried += 1;
        }
        self.tried = 0;
        Some(self.best.take().map_or(Choice::Pass, |(_, from, to)| Choice::Move { from, to }))
    }

    fn try_ball(&mut self, field: &Field, from: Pos, colour: Colour) {
        self.trial.copy_from(&field.balls);
        self.trial[from] = None;
        self.reach.fill([from], |at| field.is_free(at));
        let staying = worth(&self.trial, from, colour);
        for &to in &self.reach.reached()[1..] {
            let gain = worth(&self.trial, to, colour) - staying;
            if self.best.is_none_or(|(most, ..)| gain > most) {
                self.best = Some((gain, from, to));
            }
        }
    }
}

/// What a ball on this free cell would add to the promise of the board.
fn worth(balls: &Balls, at: Pos, colour: Colour) -> i32 {
    let size = balls.size();
    let mut worth = 0;
    for axis in Dir::AXES {
        let start = size.ray(at, axis.reversed()).take(LINE - 1).last().unwrap_or(at);
        let end = size.ray(at, axis).take(LINE - 1).last().unwrap_or(at);
        let length = start.row.abs_diff(end.row).max(start.col.abs_diff(end.col)) + 1;
        let cells = [start].into_iter().chain(size.ray(start, axis)).take(length);
        let line: ArrayVec<_, { 2 * LINE - 1 }> = cells.map(|cell| balls[cell]).collect();
        for window in line.windows(LINE) {
            let mut counts = [0; MAX_COLOURS];
            window.iter().flatten().for_each(|&ball| counts[usize::from(ball) - 1] += 1);
            worth -= promise(counts);
            counts[usize::from(colour) - 1] += 1;
            worth += promise(counts);
        }
    }
    worth
}

fn promise(counts: [u8; MAX_COLOURS]) -> i32 {
    let (all, most) = (counts.iter().sum::<u8>(), counts.into_iter().max().unwrap_or(0));
    PROMISE[usize::from(most)] / IN_THE_WAY.pow((all - most).into())
}
