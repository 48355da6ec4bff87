//! Agents that each take one turn a step, in a new random order, a slice at a time.

use alloc::vec::Vec;
use core::ops::Range;

use super::order::Shuffler;
use crate::engine::{Rng, Work};

/// The turns that are prefetched together.
pub(crate) const BATCH: usize = 64;

/// What agents do, and the world that they do it to.
pub(crate) trait Habits {
    type Agent: Copy;

    /// Of one turn, in units of [`Work`].
    const TURN_COST: u32;

    /// Asked before each round and before each turn. The dead are forgotten.
    fn is_alive(&self, _agent: &Self::Agent) -> bool {
        true
    }

    /// Reads what the next turns, at most [`BATCH`], will need. The processor then waits for all of
    /// their memory at once.
    fn prefetch(&self, _agents: &[Self::Agent]) {}

    /// One turn. It may give a newborn, whose first turn is in the next round.
    fn act(&mut self, agent: &mut Self::Agent, rng: &mut Rng) -> Option<Self::Agent>;
}

pub(crate) struct Crowd<T> {
    agents: Vec<T>,
    shuffler: Shuffler<T>,
    /// Those who have yet to act in this round; `None` until the order is drawn.
    waiting: Option<Range<usize>>,
}

impl<T: Copy> Crowd<T> {
    /// At `most` so many are alive at a time. `agents` needs the capacity for those who start a
    /// round and those who are born in it.
    pub(crate) fn new(agents: Vec<T>, most: usize) -> Self {
        Self { agents, shuffler: Shuffler::new(most), waiting: None }
    }

    /// Between rounds: everyone, with those who died in the last round.
    pub(crate) fn agents(&self) -> &[T] {
        &self.agents
    }

    /// At any time. The newcomer may miss the round that is under way.
    pub(crate) fn add(&mut self, agent: T) {
        self.agents.push(agent);
    }

    /// Goes on with the round. True when it is complete; the next call starts another.
    pub(crate) fn round<H: Habits<Agent = T>>(
        &mut self,
        habits: &mut H,
        rng: &mut Rng,
        work: &mut Work,
    ) -> bool {
        let is_alive = |agent: &T| habits.is_alive(agent);
        let waiting = match self.waiting.take() {
            Some(waiting) => waiting,
            None if self.shuffler.shuffle(&mut self.agents, is_alive, rng, work) => {
                0..self.agents.len()
            }
            None => return false,
        };
        for turn in waiting.clone() {
            if !work.spend(H::TURN_COST) {
                self.waiting = Some(turn..waiting.end);
                return false;
            }
            if turn % BATCH == 0 {
                habits.prefetch(&self.agents[turn..waiting.end.min(turn + BATCH)]);
            }
            let agent = &mut self.agents[turn];
            if habits.is_alive(agent)
                && let Some(newborn) = habits.act(agent, rng)
            {
                self.agents.push(newborn);
            }
        }
        true
    }
}
