//! The transposition table, which stores the bounds that the search has found for each position.
//!
//! The table starts small and gains a bucket with each new entry, up to its limit (linear hashing).
//! An easy problem therefore stays in the processor's cache, and clearing the table is cheap. The
//! reserved memory is also touched a little at a time, so page faults do not stall a tick.

use alloc::vec::Vec;

use super::score::{Bounds, SolverScore};

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 256;

/// Bounds, and the logarithm of the number of nodes that it took to find them, in 16 bits. All
/// zeros means unknown bounds, so an unused slot needs no flag.
#[derive(Clone, Copy, Default)]
struct PackedBounds(u16);

impl PackedBounds {
    const BOUND_BITS: u32 = 6;
    const BOUND_MASK: u16 = (1 << Self::BOUND_BITS) - 1;
    const MAX_EFFORT: u32 = 15;

    fn new(bounds: Bounds, nodes: u64) -> Self {
        let effort = (nodes.max(1).ilog2() + 1).min(Self::MAX_EFFORT) as u16;
        let lower = (bounds.lower - Bounds::UNKNOWN.lower) as u16;
        let upper = (Bounds::UNKNOWN.upper - bounds.upper) as u16;
        Self(lower | upper << Self::BOUND_BITS | effort << (2 * Self::BOUND_BITS))
    }

    fn bounds(self) -> Bounds {
        let field = |bits: u16| (bits & Self::BOUND_MASK) as SolverScore;
        Bounds {
            lower: Bounds::UNKNOWN.lower + field(self.0),
            upper: Bounds::UNKNOWN.upper - field(self.0 >> Self::BOUND_BITS),
        }
    }

    fn effort(self) -> u16 {
        self.0 >> (2 * Self::BOUND_BITS)
    }
}

/// A bucket stores whole keys, so that one position is never mistaken for another.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    keys: [u64; WAYS],
    entries: [PackedBounds; WAYS],
}

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    limit: usize,
}

impl TranspositionTable {
    pub(super) fn new(bytes: usize) -> Self {
        let limit = (bytes / size_of::<Bucket>()).max(1);
        let mut table = Self { buckets: Vec::with_capacity(limit), limit };
        table.clear();
        table
    }

    pub(super) fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize(FIRST_BUCKETS.min(self.limit), Bucket::default());
    }

    pub(super) fn get(&self, key: u64) -> Bounds {
        let Bucket { keys, entries } = &self.buckets[self.index(key)];
        // There is no branch on the values read, so the cache misses of several look-ups can
        // overlap.
        let bits = |way: usize| entries[way].0 * u16::from(keys[way] == key);
        PackedBounds((0..WAYS).fold(0, |found, way| found | bits(way))).bounds()
    }

    /// Stores bounds that took `nodes` nodes to find. A new key replaces the entry in its bucket
    /// that took the least effort.
    pub(super) fn put(&mut self, key: u64, bounds: Bounds, nodes: u64) {
        let index = self.index(key);
        let Bucket { keys, entries } = &mut self.buckets[index];
        let known = keys.iter().position(|&other| other == key);
        let way = known.or_else(|| (0..WAYS).min_by_key(|&way| entries[way].effort())).unwrap_or(0);
        keys[way] = key;
        entries[way] = PackedBounds::new(bounds, nodes);
        if known.is_none() && self.buckets.len() < self.limit {
            self.grow();
        }
    }

    fn index(&self, key: u64) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = ((key ^ key >> 29).wrapping_mul(GOLDEN_RATIO) >> 32) as usize;
        let mask = usize::MAX >> self.buckets.len().leading_zeros();
        hash & if hash & mask < self.buckets.len() { mask } else { mask >> 1 }
    }

    /// Adds a bucket by splitting an older one, and moves the entries that now hash to the new
    /// bucket.
    fn grow(&mut self) {
        let new = self.buckets.len();
        let split = new - (1 << new.ilog2());
        self.buckets.push(Bucket::default());
        let old = core::mem::take(&mut self.buckets[split]);
        for way in 0..WAYS {
            let home = if self.index(old.keys[way]) == new { new } else { split };
            self.buckets[home].keys[way] = old.keys[way];
            self.buckets[home].entries[way] = old.entries[way];
        }
    }
}
