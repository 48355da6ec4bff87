//! Gives each agent one turn per step, in a new random order each time. A round of turns can stop
//! when the tick's work runs out, and continue in the next tick.

use alloc::vec::Vec;
use core::ops::Range;

use super::shuffle::Shuffler;
use crate::engine::{Rng, Work};

/// How many agents' turns are prefetched together.
pub(crate) const BATCH: usize = 64;

/// The rules of a world: what an agent does in its turn.
pub(crate) trait AgentRules {
    type Agent: Copy;

    /// The cost of one turn, in units of [`Work`].
    const TURN_COST: u32;

    /// This is asked before each round and before each turn. A dead agent gets no turn, and is
    /// removed at the next shuffle.
    fn is_alive(&self, _agent: &Self::Agent) -> bool {
        true
    }

    /// Reads the memory that the next turns, at most [`BATCH`], will need. The processor then waits
    /// for all of those cache misses at once.
    fn prefetch(&self, _agents: &[Self::Agent]) {}

    /// Plays one turn. It may return a newborn agent, whose first turn is in the next round.
    fn act(&mut self, agent: &mut Self::Agent, rng: &mut Rng) -> Option<Self::Agent>;
}

pub(crate) struct Scheduler<T> {
    agents: Vec<T>,
    shuffler: Shuffler<T>,
    /// The agents that have not yet acted in this round. It is `None` while they are being
    /// shuffled.
    waiting: Option<Range<usize>>,
}

impl<T: Copy> Scheduler<T> {
    /// At most `max_len` agents may be alive at a time. `agents` needs the capacity for all that start
    /// a round and all that are born in it, so that play allocates nothing.
    pub(crate) fn new(agents: Vec<T>, max_len: usize) -> Self {
        Self { agents, shuffler: Shuffler::new(max_len), waiting: None }
    }

    /// All agents, including those that died in the last round. Call it only between rounds.
    pub(crate) fn agents(&self) -> &[T] {
        &self.agents
    }

    /// Adds an agent at any time. It may miss the round that is under way.
    pub(crate) fn add(&mut self, agent: T) {
        self.agents.push(agent);
    }

    /// Continues the round, and returns true when it is complete. The next call starts another.
    pub(crate) fn round<H: AgentRules<Agent = T>>(
        &mut self,
        rules: &mut H,
        rng: &mut Rng,
        work: &mut Work,
    ) -> bool {
        let is_alive = |agent: &T| rules.is_alive(agent);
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
                rules.prefetch(&self.agents[turn..waiting.end.min(turn + BATCH)]);
            }
            let agent = &mut self.agents[turn];
            if rules.is_alive(agent)
                && let Some(newborn) = rules.act(agent, rng)
            {
                self.agents.push(newborn);
            }
        }
        true
    }
}
