//! The computer player. It tries every placement of the pair, and chooses the one that leaves the
//! well with the lowest penalty.

use dot64_core::{Dir, Pos};

use super::rules::{BlockPair, DropWell};
use crate::engine::Work;

/// The cost of trying one placement, for each cell of the well.
const COST_PER_CELL: u32 = 12;

// The weights of the penalty. Every block counts, and a high one counts more.
const BLOCK: i32 = 20;
const HEIGHT_SQUARED: i32 = 1;
/// The penalty for each rank by which a block exceeds the one below it. The next weight is for each
/// rank by which it falls short.
const RANK_ABOVE: i32 = 6;
const RANK_BELOW: i32 = 2;
/// The bonus for two touching blocks of the same rank. The next one is added if there is a free
/// cell beside them for a third.
const MATCH_BONUS: i32 = 8;
const OPEN_MATCH_BONUS: i32 = 10;

/// The column in which to drop the pair, and the order of its blocks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub(super) col: usize,
    pub(super) pair: BlockPair,
}

pub(super) struct DropComputer {
    trial: DropWell,
    tried: usize,
    best: Option<(i32, Aim)>,
}

impl DropComputer {
    pub(super) fn new(well: &DropWell) -> Self {
        Self { trial: DropWell::new(well.size(), well.highest(), well.top()), tried: 0, best: None }
    }

    /// Returns the best placement, or `None` if `work` ran out. It keeps returning the same one
    /// until [`DropComputer::reset`] is called.
    pub(super) fn aim(
        &mut self,
        well: &DropWell,
        [left, right]: BlockPair,
        work: &mut Work,
    ) -> Option<Aim> {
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
            let penalty = penalty(&self.trial);
            if self.best.is_none_or(|(least, _)| penalty < least) {
                self.best = Some((penalty, aim));
            }
            self.tried += 1;
        }
        self.best.map(|(_, aim)| aim)
    }

    pub(super) fn reset(&mut self) {
        (self.tried, self.best) = (0, None);
    }
}

fn penalty(well: &DropWell) -> i32 {
    if well.overflows() {
        return i32::MAX;
    }
    let size = well.size();
    let beside = |at: Pos, dir| size.step(at, dir).map(|at| (at, well.block(at)));
    let is_open = |at| Dir::FOUR.into_iter().any(|dir| matches!(beside(at, dir), Some((_, None))));
    let mut penalty = 0;
    for (at, rank) in size.positions().filter_map(|at| Some((at, well.block(at)?))) {
        penalty += BLOCK + HEIGHT_SQUARED * ((size.rows - at.row) as i32).pow(2);
        if let Some((_, Some(under))) = beside(at, Dir::DOWN) {
            penalty += i32::from(rank.abs_diff(under))
                * if rank > under { RANK_ABOVE } else { RANK_BELOW };
        }
        for (other, block) in [Dir::DOWN, Dir::RIGHT].into_iter().filter_map(|dir| beside(at, dir))
        {
            if block == Some(rank) {
                penalty -=
                    MATCH_BONUS + if is_open(at) || is_open(other) { OPEN_MATCH_BONUS } else { 0 };
            }
        }
    }
    penalty
}
