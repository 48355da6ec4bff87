//! The rules of Drop.

use arrayvec::ArrayVec;
use rand::RngExt;

use crate::builtin::kit::grid::{Grid, GroupFinder, Topology};
use crate::engine::Rng;
use dot64_core::{Dir, Pos, Size};

/// A block's level, from 1.
pub(super) type Rank = u8;
/// The left half and the right.
pub(super) type Pair = [Rank; 2];

const GROUP: usize = 3;
/// All that fit in the largest well and the row above it.
const MAX_GROUPS: usize = 13 * 12 / GROUP;

/// One visible stage of settling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// By one row.
    Fell,
    /// Groups are marked, to merge next. The first leaves its block here.
    Grouped(Pos),
    Merged,
}

pub(super) struct Well {
    /// Row 0 is above the well.
    blocks: Grid<Option<Rank>>,
    marked: Grid<bool>,
    /// Where each marked group leaves its block.
    heirs: ArrayVec<Pos, MAX_GROUPS>,
    groups: GroupFinder,
    highest: Rank,
    /// A group of this level vanishes.
    top: Rank,
    score: usize,
}

impl Well {
    /// `size` includes the row above the well.
    pub(super) fn new(size: Size, colours: Rank, top: Rank) -> Self {
        Self {
            blocks: Grid::new(size, None),
            marked: Grid::new(size, false),
            heirs: ArrayVec::new(),
            groups: GroupFinder::new(Topology::bounded(size)),
            highest: colours,
            top,
            score: 0,
        }
    }

    /// Becomes like a still well of the same size, without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.blocks.copy_from(&other.blocks);
        (self.highest, self.score) = (other.highest, other.score);
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Pair {
        [(); 2].map(|()| rng.random_range(1..=self.highest))
    }

    /// Lets go of a pair above this column and the next.
    pub(super) fn release(&mut self, pair: Pair, col: usize) {
        for (col, rank) in (col..).zip(pair) {
            self.blocks[Pos::new(0, col)] = Some(rank);
        }
    }

    /// The next stage, or `None` once all is still. Nothing merges until everything has landed.
    pub(super) fn settle(&mut self) -> Option<Change> {
        if !self.heirs.is_empty() {
            self.merge();
            Some(Change::Merged)
        } else if self.blocks.fall() {
            Some(Change::Fell)
        } else {
            self.mark_groups();
            self.heirs.first().copied().map(Change::Grouped)
        }
    }

    /// Going from the bottom left, each group is first met at its lowest, then leftmost, cell.
    fn mark_groups(&mut self) {
        let Size { rows, cols } = self.size();
        for at in (0..rows).rev().flat_map(|row| (0..cols).map(move |col| Pos::new(row, col))) {
            if self.blocks[at].is_some() && !self.marked[at] {
                let group = self.groups.find(at, |cell| self.blocks[cell] == self.blocks[at]);
                if group.len() >= GROUP {
                    group.iter().for_each(|&cell| self.marked[cell] = true);
                    self.heirs.push(at);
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
                if rank < self.top && self.heirs.contains(&at) {
                    self.blocks[at] = Some(rank + 1);
                    self.highest = self.highest.max(rank + 1);
                }
            }
        }
        self.heirs.clear();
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

    /// The row on which a block would come to rest in a still well.
    pub(super) fn landing(&self, col: usize) -> usize {
        (1..self.size().rows).take_while(|&row| self.block(Pos::new(row, col)).is_none()).count()
    }

    /// The blocks of a still well that a block of this level would join, if it fell in this column.
    /// No group there has more than two, so they are its neighbours and theirs. Some may come twice.
    pub(super) fn joined_by(&self, rank: Rank, col: usize) -> impl Iterator<Item = Pos> {
        let alike_beside = move |at: Pos| {
            let beside = Dir::FOUR.into_iter().filter_map(move |dir| self.size().step(at, dir));
            beside.filter(move |&cell| self.block(cell) == Some(rank))
        };
        alike_beside(Pos::new(self.landing(col), col))
            .flat_map(move |near| alike_beside(near).chain([near]))
    }

    /// In a still well, this ends the game.
    pub(super) fn overflows(&self) -> bool {
        (0..self.size().cols).any(|col| self.block(Pos::new(0, col)).is_some())
    }

    /// The highest level in the draw.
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
