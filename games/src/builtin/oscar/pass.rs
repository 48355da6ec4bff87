//! A pass over many items that can stop anywhere and continue in the next tick.

use core::ops::Range;

use super::program::StateId;
use crate::engine::Work;

/// An estimated time on a PC, in nanoseconds. The units of [`Work`] are too coarse for one cell.
pub(super) type Nanos = usize;

const NANOS_PER_UNIT: Nanos = 10;

#[derive(Default)]
pub(super) struct PassCursor {
    next: usize,
}

impl PassCursor {
    /// Visits `0..count` in batches, and charges `work` after each. It returns true when all have
    /// been visited, and the next call then starts another pass.
    pub(super) fn run(
        &mut self,
        count: usize,
        batch: usize,
        work: &mut Work,
        mut visit: impl FnMut(Range<usize>) -> Nanos,
    ) -> bool {
        while self.next < count {
            if !work.spend(1) {
                return false;
            }
            let end = count.min(self.next + batch);
            work.spend((visit(self.next..end) / NANOS_PER_UNIT) as u32);
            self.next = end;
        }
        self.next = 0;
        true
    }
}

/// A subset of the cells of a batch.
///
/// A batch is processed one state at a time. Each state's rules are then looked up once, branch
/// prediction works well, and states that have nothing to do cost almost nothing.
#[derive(Clone)]
pub(super) struct Group {
    first: usize,
    members: u64,
}

impl Group {
    pub(super) const MAX_CELLS: usize = u64::BITS as usize;

    /// The group of all these cells. There must be from 1 to [`Group::MAX_CELLS`].
    pub(super) fn of(cells: Range<usize>) -> Self {
        Self { first: cells.start, members: u64::MAX >> (Self::MAX_CELLS - cells.len()) }
    }

    /// Removes and returns the cells that are in the same state as the first.
    pub(super) fn take_alike(&mut self, states: &[StateId]) -> Option<(StateId, Self)> {
        let state = states[self.clone().next()?];
        let batch = &states[self.first..states.len().min(self.first + Self::MAX_CELLS)];
        let mut is_alike = [0; Self::MAX_CELLS];
        is_alike.iter_mut().zip(batch).for_each(|(is, each)| *is = u8::from(*each == state));
        let bytes = core::array::from_fn(|byte| packed(is_alike.as_chunks().0[byte]));
        let members = self.members & u64::from_le_bytes(bytes);
        self.members &= !members;
        Some((state, Self { members, ..*self }))
    }
}

/// Packs eight bytes of 0 or 1 into eight bits. The multiplication shifts each into its place in
/// the top byte.
fn packed(bits: [u8; 8]) -> u8 {
    (u64::from_le_bytes(bits).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

impl Iterator for Group {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let offset = self.members.trailing_zeros() as usize;
        self.members &= self.members.checked_sub(1)?;
        Some(self.first + offset)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.members.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Group {}
