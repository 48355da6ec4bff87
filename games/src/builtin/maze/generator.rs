//! Finds a maze worth playing: one that defeats every straight run for the exit, and that can be
//! won all the same.
//!
//! Mazes are drawn and tried by search. Some settings have few such mazes or none, so the demands
//! are given up one by one as the work allowed runs out. A way out is never given up.
//!
//! Stored games are replayed from their seeds, so these limits are part of the rules.

use super::layout::Recipe;
use super::rules::Maze;
use super::search::{Search, Style, Verdict};
use crate::engine::{Rng, Work};

/// Until this much is spent, the exit must be within reach without digging.
const WALKABLE_UNTIL: u32 = THOROUGH_UNTIL / 2;
/// Until this much is spent, a straight run must fail.
const TRICKY_UNTIL: u32 = THOROUGH_UNTIL / 4 * 3;
/// Until this much is spent, a search may run to its end. One that fails costs as much as many that
/// succeed, so short searches of many mazes follow.
const THOROUGH_UNTIL: u32 = 30 * Work::SEARCH_BUDGET;
/// Until this much is spent, every chaser starts between the player and the exits; then only one.
const GUARDED_UNTIL: u32 = 40 * Work::SEARCH_BUDGET;
/// After this much, the maze is a race that is built to be won.
const MAX_WORK: u32 = 60 * Work::SEARCH_BUDGET;
/// The length of a short search, for each cell of the maze's span.
const SHORT_PROBES: usize = 24;

const WORK_PER_DRAW: u32 = 400;
const WORK_PER_DRAWN_CELL: u32 = 3;

pub(super) struct Generator {
    recipe: Recipe,
    candidate: Maze,
    state: State,
    spent: u32,
    /// Of a short search of this candidate.
    probes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Drawn,
    Trying(Style),
    Rejected,
    Accepted,
}

impl Generator {
    pub(super) fn new(recipe: Recipe, rng: &mut Rng) -> Self {
        Self { recipe, candidate: recipe.draw(rng), state: State::Drawn, spent: 0, probes: 0 }
    }

    /// The maze that is being tried.
    pub(super) fn candidate(&self) -> &Maze {
        &self.candidate
    }

    /// The maze, once it is chosen.
    pub(super) fn advance(
        &mut self,
        search: &mut Search,
        rng: &mut Rng,
        work: &mut Work,
    ) -> Option<Maze> {
        while self.state != State::Accepted {
            let cost = match self.state {
                State::Trying(_) => Search::probe_cost(&self.candidate),
                _ => WORK_PER_DRAW + WORK_PER_DRAWN_CELL * self.candidate.size.area() as u32,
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

    fn next_state(&mut self, search: &mut Search, rng: &mut Rng) -> State {
        match self.state {
            State::Drawn | State::Trying(_) if self.has_had_its_turn() => State::Rejected,
            State::Drawn => {
                let style =
                    if self.spent < TRICKY_UNTIL { Style::Heedless } else { Style::Cunning };
                search.start(&self.candidate, style);
                let is_fit = self.spent >= WALKABLE_UNTIL || self.is_walkable(search);
                if is_fit { State::Trying(style) } else { State::Rejected }
            }
            State::Trying(style) => match (style, search.probe()) {
                (_, None) => self.state,
                (Style::Heedless, Some(Verdict::NoneFound)) => {
                    search.start(&self.candidate, Style::Cunning);
                    State::Trying(Style::Cunning)
                }
                (Style::Cunning, Some(Verdict::WayOut)) => State::Accepted,
                _ => State::Rejected,
            },
            State::Rejected if self.spent >= MAX_WORK => {
                let Some(race) = self.recipe.draw_race(rng) else { return State::Rejected };
                self.candidate = race;
                State::Accepted
            }
            State::Rejected => {
                let guards = if self.spent < GUARDED_UNTIL { self.recipe.chasers } else { 1 };
                (self.candidate, self.probes) = (self.recipe.draw_guarded(guards, rng), 0);
                State::Drawn
            }
            State::Accepted => State::Accepted,
        }
    }

    fn has_had_its_turn(&self) -> bool {
        self.probes > SHORT_PROBES * self.recipe.span() || self.spent >= MAX_WORK
    }

    /// Whether the player can walk to an exit, and every chaser in fewer steps.
    fn is_walkable(&self, search: &Search) -> bool {
        let Maze { player, chasers, .. } = &self.candidate;
        search.walk(player.at).is_some_and(|steps| {
            chasers.iter().all(|chaser| search.walk(chaser.at).is_some_and(|own| own < steps))
        })
    }
}
