//! The rules of Drop.

use arrayvec::ArrayVec;
use dot64_core::{Dir, Pos, Size};
use rand::RngExt;

use crate::builtin::kit::grid::{Grid, GroupFinder, Topology};
use crate::engine::Rng;

/// The rank of a block, starting at 1.
pub(super) type Rank = u8;
/// The ranks of the left and the right block.
pub(super) type BlockPair = [Rank; 2];

const MIN_GROUP: usize = 3;
/// The number of groups that fit in the largest well, including the row above it.
const MAX_GROUPS: usize = 13 * 12 / MIN_GROUP;

/// One visible step of the well's settling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SettleStep {
    /// Blocks fell by one row.
    Fell,
    /// Groups were marked, and will merge in the next step. The first one merges into this cell.
    Grouped(Pos),
    Merged,
}

pub(super) struct DropWell {
    /// Row 0 is above the well.
    blocks: Grid<Option<Rank>>,
    marked: Grid<bool>,
    /// The cell into which each marked group will merge.
    merge_targets: ArrayVec<Pos, MAX_GROUPS>,
    groups: GroupFinder,
    highest: Rank,
    /// The highest possible rank. A group of this rank vanishes instead of merging.
    top: Rank,
    score: usize,
}

impl DropWell {
    /// `size` includes the row above the well.
    pub(super) fn new(size: Size, colours: Rank, top: Rank) -> Self {
        Self {
            blocks: Grid::new(size, None),
            marked: Grid::new(size, false),
            merge_targets: ArrayVec::new(),
            groups: GroupFinder::new(Topology::bounded(size)),
            highest: colours,
            top,
            score: 0,
        }
    }

    /// Copies a settled well of the same size, without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.blocks.copy_from(&other.blocks);
        (self.highest, self.score) = (other.highest, other.score);
    }

    pub(super) fn deal(&self, rng: &mut Rng) -> BlockPair {
        [(); 2].map(|()| rng.random_range(1..=self.highest))
    }

    /// Releases a pair above the column `col` and the next one.
    pub(super) fn release(&mut self, pair: BlockPair, col: usize) {
        for (col, rank) in (col..).zip(pair) {
            self.blocks[Pos::new(0, col)] = Some(rank);
        }
    }

    /// Does the next step of settling. Returns `None` once the well has settled. Nothing merges
    /// until every block has landed.
    pub(super) fn settle(&mut self) -> Option<SettleStep> {
        if !self.merge_targets.is_empty() {
            self.merge();
            Some(SettleStep::Merged)
        } else if self.blocks.fall() {
            Some(SettleStep::Fell)
        } else {
            self.mark_groups();
            self.merge_targets.first().copied().map(SettleStep::Grouped)
        }
    }

    /// Marks the groups that will merge. The scan starts at the bottom left, so it meets each group
    /// at the cell into which it merges: the leftmost of its lowest cells.
    fn mark_groups(&mut self) {
        let Size { rows, cols } = self.size();
        for at in (0..rows).rev().flat_map(|row| (0..cols).map(move |col| Pos::new(row, col))) {
            if self.blocks[at].is_some() && !self.marked[at] {
                let group = self.groups.find(at, |cell| self.blocks[cell] == self.blocks[at]);
                if group.len() >= MIN_GROUP {
                    group.iter().for_each(|&cell| self.marked[cell] = true);
                    self.merge_targets.push(at);
                }
            }
        }
    }

    fn merge(&mut self) {
        for at in self.size().positions() {
            if core::mem::take(&mut self.marked[at])
                && let Some(rank) = self.blocks[at].take()
            {
                self.score += usize::from(rank);
                if rank < self.top && self.merge_targets.contains(&at) {
                    self.blocks[at] = Some(rank + 1);
                    self.highest = self.highest.max(rank + 1);
                }
            }
        }
        self.merge_targets.clear();
    }

    pub(super) fn size(&self) -> Size {
        self.blocks.size()
    }

    pub(super) fn block(&self, at: Pos) -> Option<Rank> {
        self.blocks[at]
    }

    pub(super) fn is_marked(&self, at: Pos) -> bool {
        self.marked[at]
    }

    /// Returns the row on which a block would land in this column of a settled well.
    pub(super) fn landing(&self, col: usize) -> usize {
        (1..self.size().rows).take_while(|&row| self.block(Pos::new(row, col)).is_none()).count()
    }

    /// Returns the blocks of a settled well that a block of `rank` would join if it fell in `col`.
    /// A settled well has no group of more than two, so these are its neighbours and their
    /// neighbours. A block may be listed twice.
    pub(super) fn joined_by(&self, rank: Rank, col: usize) -> impl Iterator<Item = Pos> {
        let alike_beside = move |at: Pos| {
            let beside = Dir::FOUR.into_iter().filter_map(move |dir| self.size().step(at, dir));
            beside.filter(move |&cell| self.block(cell) == Some(rank))
        };
        alike_beside(Pos::new(self.landing(col), col))
            .flat_map(move |near| alike_beside(near).chain([near]))
    }

    /// Whether a block is above the well. If the well has settled, this ends the game.
    pub(super) fn overflows(&self) -> bool {
        (0..self.size().cols).any(|col| self.block(Pos::new(0, col)).is_some())
    }

    /// Returns the highest rank that can be dealt.
    pub(super) fn highest(&self) -> Rank {
        self.highest
    }

    pub(super) fn top(&self) -> Rank {
        self.top
    }

    pub(super) fn score(&self) -> usize {
        self.score
    }
}
