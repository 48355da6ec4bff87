//! A shuffle that causes few cache misses.
//!
//! A Fisher-Yates shuffle of a million agents would miss the cache at every swap. This is the
//! Rao-Sandelius shuffle: it deals the agents at random into piles, and then shuffles one small
//! pile at a time. Every order is still equally likely.

use alloc::vec::Vec;

use rand::RngExt;

use crate::engine::{Rng, Work};

const PILES: u32 = 64;
/// The work of dealing one item, and also of gathering it again.
const COST: u32 = 2;

pub(super) struct Shuffler<T> {
    piles: Vec<Vec<T>>,
    pile_limit: usize,
    task: Task,
}

#[derive(Clone, Copy)]
enum Task {
    /// This many items have been dealt so far.
    Dealing(usize),
    /// This pile is being shuffled onto the end of the list, from `start` on.
    Gathering { pile: usize, start: usize },
}

impl<T: Copy> Shuffler<T> {
    /// Makes a shuffler for lists that keep at most this many items.
    pub(super) fn new(max_len: usize) -> Self {
        // The limit is over five standard deviations above the mean, so a pile is almost never
        // full.
        let mean = max_len / PILES as usize;
        let pile_limit = mean + mean / 8 + 64;
        let piles = (0..PILES).map(|_| Vec::with_capacity(pile_limit)).collect();
        Self { piles, pile_limit, task: Task::Dealing(0) }
    }

    /// Continues shuffling `items`, and drops those that `keep` rejects. It returns true when the
    /// shuffle is complete.
    pub(super) fn shuffle(
        &mut self,
        items: &mut Vec<T>,
        keep: impl Fn(&T) -> bool,
        rng: &mut Rng,
        work: &mut Work,
    ) -> bool {
        loop {
            let task = self.task;
            match task {
                Task::Dealing(dealt) if self.deal(items, dealt, &keep, rng, work) => {
                    items.clear();
                    self.task = Task::Gathering { pile: 0, start: 0 };
                }
                Task::Gathering { pile, .. } if pile == self.piles.len() => {
                    self.task = Task::Dealing(0);
                    return true;
                }
                Task::Gathering { pile, start }
                    if gather(&mut self.piles[pile], items, start, rng, work) =>
                {
                    self.task = Task::Gathering { pile: pile + 1, start: items.len() };
                }
                _ => return false,
            }
        }
    }

    fn deal(
        &mut self,
        items: &[T],
        dealt: usize,
        keep: impl Fn(&T) -> bool,
        rng: &mut Rng,
        work: &mut Work,
    ) -> bool {
        for (index, item) in items.iter().enumerate().skip(dealt) {
            if !work.spend(COST) {
                self.task = Task::Dealing(index);
                return false;
            }
            if keep(item) {
                let mut pile = rng.random_range(0..PILES) as usize;
                while self.piles[pile].len() == self.pile_limit {
                    pile = (pile + 1) % self.piles.len();
                }
                self.piles[pile].push(*item);
            }
        }
        true
    }
}

/// Moves a pile's items to random places in `items[start..]`. It returns true when the pile is
/// empty.
fn gather<T>(
    pile: &mut Vec<T>,
    items: &mut Vec<T>,
    start: usize,
    rng: &mut Rng,
    work: &mut Work,
) -> bool {
    while let Some(item) = pile.pop_if(|_| work.spend(COST)) {
        let last = items.len();
        items.push(item);
        items.swap(last, start + rng.random_range(0..(last - start + 1) as u32) as usize);
    }
    pile.is_empty()
}
