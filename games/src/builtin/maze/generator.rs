//! Generates a maze that is worth playing: running straight for the exit must fail, but there must
//! be a way out.
//!
//! Random mazes are generated and tested by search until one passes. Some settings have few such
//! mazes or none, so the requirements are dropped one by one as more work is spent. Only the
//! requirement of a way out is never dropped.
//!
//! Stored games are replayed from their seeds, so changing a limit in this file would break them.

use super::rules::Maze;
use super::search::{EscapeSearch, MoveSet, SearchResult};
use super::spec::MazeSpec;
use crate::engine::{Rng, Work};

/// Until this much work is spent, the exit must be reachable without destroying an obstacle.
const WALKABLE_UNTIL: u32 = THOROUGH_UNTIL / 2;
/// Until this much work is spent, running straight for the exit must fail.
const TRICKY_UNTIL: u32 = THOROUGH_UNTIL / 4 * 3;
/// Until this much work is spent, each search may run to its end. After that, searches are cut
/// short so that more mazes can be tried, because one failed search costs as much as many
/// successful ones.
const THOROUGH_UNTIL: u32 = 30 * Work::SEARCH_BUDGET;
/// Until this much work is spent, every chaser starts between the player and the exits. After that,
/// only one does.
const GUARDED_UNTIL: u32 = 40 * Work::SEARCH_BUDGET;
/// After this much work, the generator stops searching and builds a maze with a clear path that the
/// player is sure to win on.
const MAX_WORK: u32 = 60 * Work::SEARCH_BUDGET;
/// The number of moves that a short search may try, for each cell of the maze's mean side.
const SHORT_PROBES: usize = 24;

const WORK_PER_CANDIDATE: u32 = 400;
const WORK_PER_CANDIDATE_CELL: u32 = 3;

pub(super) struct Generator {
    spec: MazeSpec,
    candidate: Maze,
    state: State,
    spent: u32,
    /// The number of moves that a short search has tried in this candidate.
    probes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Generated,
    Trying(MoveSet),
    Rejected,
    Accepted,
}

impl Generator {
    pub(super) fn new(spec: MazeSpec, rng: &mut Rng) -> Self {
        Self { spec, candidate: spec.generate(rng), state: State::Generated, spent: 0, probes: 0 }
    }

    /// Returns the maze that is being tested.
    pub(super) fn candidate(&self) -> &Maze {
        &self.candidate
    }

    /// Continues the work. Returns the accepted maze, or `None` if `work` ran out first.
    pub(super) fn advance(
        &mut self,
        search: &mut EscapeSearch,
        rng: &mut Rng,
        work: &mut Work,
    ) -> Option<Maze> {
        while self.state != State::Accepted {
            let cost = match self.state {
                State::Trying(_) => EscapeSearch::probe_cost(&self.candidate),
                _ => {
                    WORK_PER_CANDIDATE + WORK_PER_CANDIDATE_CELL * self.candidate.size.area() as u32
                }
            };
            if !work.spend(cost) {
                return None;
            }
            self.probes += usize::from(self.spent >= THOROUGH_UNTIL);
            self.spent = self.spent.saturating_add(cost);
            self.state = self.next_state(search, rng);
        }
        Some(self.candidate.clone())
    }

    fn next_state(&mut self, search: &mut EscapeSearch, rng: &mut Rng) -> State {
        match self.state {
            State::Generated | State::Trying(_) if self.should_give_up() => State::Rejected,
            State::Generated => {
                let move_set =
                    if self.spent < TRICKY_UNTIL { MoveSet::Direct } else { MoveSet::All };
                search.start(&self.candidate, move_set);
                let is_fit = self.spent >= WALKABLE_UNTIL || self.is_walkable(search);
                if is_fit { State::Trying(move_set) } else { State::Rejected }
            }
            State::Trying(move_set) => match (move_set, search.probe()) {
                (_, None) => self.state,
                (MoveSet::Direct, Some(SearchResult::NoneFound)) => {
                    search.start(&self.candidate, MoveSet::All);
                    State::Trying(MoveSet::All)
                }
                (MoveSet::All, Some(SearchResult::WayOut)) => State::Accepted,
                _ => State::Rejected,
            },
            State::Rejected if self.spent >= MAX_WORK => {
                let Some(race) = self.spec.generate_race(rng) else { return State::Rejected };
                self.candidate = race;
                State::Accepted
            }
            State::Rejected => {
                let guards = if self.spent < GUARDED_UNTIL { self.spec.chasers } else { 1 };
                (self.candidate, self.probes) = (self.spec.generate_guarded(guards, rng), 0);
                State::Generated
            }
            State::Accepted => State::Accepted,
        }
    }

    fn should_give_up(&self) -> bool {
        self.probes > SHORT_PROBES * self.spec.mean_side() || self.spent >= MAX_WORK
    }

    /// Whether the player can walk to an exit, and every chaser can walk to one in fewer steps.
    fn is_walkable(&self, search: &EscapeSearch) -> bool {
        let Maze { player, chasers, .. } = &self.candidate;
        search.walking_distance(player.at).is_some_and(|steps| {
            chasers
                .iter()
                .all(|chaser| search.walking_distance(chaser.at).is_some_and(|own| own < steps))
        })
    }
}
