//! A shuffle that stays in the cache.
//!
//! Fisher-Yates on a million agents waits for memory at every swap. This deals them at random into
//! piles instead, and shuffles one small pile at a time (the method of Rao and Sandelius). Every
//! order is still as likely as any other.

use alloc::vec::Vec;

use rand::RngExt;

use crate::engine::{Rng, Work};

const PILES: u32 = 64;
/// Of dealing one item, and of picking it up again.
const COST: u32 = 2;

pub(super) struct Shuffler<T> {
    piles: Vec<Vec<T>>,
    pile_limit: usize,
    task: Task,
}

#[derive(Clone, Copy)]
enum Task {
    /// This many items are dealt.
    Dealing(usize),
    /// This pile is being shuffled onto the end of the list, from `start` on.
    Gathering { pile: usize, start: usize },
}

impl<T: Copy> Shuffler<T> {
    /// For lists of which at most this many items are kept.
    pub(super) fn new(most: usize) -> Self {
        // Over five standard deviations above the mean, at any size.
        let mean = most / PILES as usize;
        let pile_limit = mean + mean / 8 + 64;
        let piles = (0..PILES).map(|_| Vec::with_capacity(pile_limit)).collect();
        Self { piles, pile_limit, task: Task::Dealing(0) }
    }

    /// Goes on shuffling `items`, and drops those not to `keep`. True when it is complete.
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

/// Moves a pile to random places in `items[start..]`. True when the pile is empty.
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
