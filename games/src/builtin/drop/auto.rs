//! Drop's computer player: it tries every place for the pair and keeps the tidiest well.

use super::rules::{Pair, Well};
use crate::engine::Work;
use dot64_core::{Dir, Pos};

/// The work of trying one place, for each cell of the well.
const COST_PER_CELL: u32 = 12;

// What makes a well untidy.
const BLOCK: i32 = 20;
const HEIGHT_SQUARED: i32 = 1;
/// For each level that a block is above or below the one under it.
const BURYING: i32 = 6;
const STEP_DOWN: i32 = 2;
/// In favour: two alike that touch, and more if a third can still be dropped against them.
const TWINS: i32 = 8;
const OPEN_TWINS: i32 = 10;

/// Where to drop the pair, and which way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub(super) col: usize,
    pub(super) pair: Pair,
}

pub(super) struct Auto {
    trial: Well,
    tried: usize,
    best: Option<(i32, Aim)>,
}

impl Auto {
    pub(super) fn new(well: &Well) -> Self {
        Self { trial: Well::new(well.size(), well.highest(), well.top()), tried: 0, best: None }
    }

    /// `None` if `work` ran out. The answer stays the same until [`Auto::forget`].
    pub(super) fn aim(&mut self, well: &Well, [left, right]: Pair, work: &mut Work) -> Option<Aim> {
        let size = well.size();
        while self.tried < 2 * (size.cols - 1) {
            if !work.spend(COST_PER_CELL * size.area() as u32) {
                return None;
            }
            let pair = [[left, right], [right, left]][self.tried % 2];
            let aim = Aim { col: self.tried / 2, pair };
            self.trial.copy_from(well);
            self.trial.release(aim.pair, aim.col);
            while self.trial.settle().is_some() {}
            let mess = mess(&self.trial);
            if self.best.is_none_or(|(least, _)| mess < least) {
                self.best = Some((mess, aim));
            }
            self.tried += 1;
        }
        self.best.map(|(_, aim)| aim)
    }

    pub(super) fn forget(&mut self) {
        (self.tried, self.best) = (0, None);
    }
}

fn mess(well: &Well) -> i32 {
    if well.overflows() {
        return i32::MAX;
    }
    let size = well.size();
    let beside = |at: Pos, dir| size.step(at, dir).map(|at| (at, well.block(at)));
    let is_open = |at| Dir::FOUR.into_iter().any(|dir| matches!(beside(at, dir), Some((_, None))));
    let mut mess = 0;
    for (at, rank) in size.positions().filter_map(|at| Some((at, well.block(at)?))) {
        mess += BLOCK + HEIGHT_SQUARED * ((size.rows - at.row) as i32).pow(2);
        if let Some((_, Some(under))) = beside(at, Dir::DOWN) {
            mess +=
                i32::from(rank.abs_diff(under)) * if rank > under { BURYING } else { STEP_DOWN };
        }
        for (other, block) in [Dir::DOWN, Dir::RIGHT].into_iter().filter_map(|dir| beside(at, dir))
        {
            if block == Some(rank) {
                mess -= TWINS + if is_open(at) || is_open(other) { OPEN_TWINS } else { 0 };
            }
        }
    }
    mess
}
