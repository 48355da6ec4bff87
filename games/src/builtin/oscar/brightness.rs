//! Gives each state a brightness level for panels of one colour. Rarer states are brighter, except
//! for those whose level is fixed.
//!
//! The counts of states change and overtake each other all the time. To avoid flicker, a state
//! keeps its level until another has been clearly rarer for several steps.

use alloc::vec;
use alloc::vec::Vec;

use crate::engine::sort::sort_by_key;
use crate::render::look::Level;

const STEPS_BEFORE_RERANKING: u32 = 12;

pub(super) struct Brightness {
    /// The level of each state. It is `None` until the state has first appeared.
    levels: Vec<Option<Level>>,
    is_fixed: Vec<bool>,
    /// The levels to share out, brightest first.
    available: &'static [Level],
    /// The states that are present and have no fixed level, with the rarest first.
    ranking: Vec<usize>,
    steps_out_of_order: u32,
}

impl Brightness {
    /// `levels` has an item for each state: its level if that is fixed, and otherwise `None`.
    pub(super) fn new(levels: Vec<Option<Level>>) -> Self {
        const LEVELS: &[Level] = &[Level::Full, Level::Medium, Level::Dim];
        Self {
            is_fixed: levels.iter().map(Option::is_some).collect(),
            available: &LEVELS[usize::from(levels.contains(&Some(Level::Full)))..],
            ranking: vec![0; levels.len()],
            levels,
            steps_out_of_order: 0,
        }
    }

    pub(super) fn level(&self, state: usize) -> Level {
        self.levels[state].unwrap_or(Level::Full)
    }

    /// Whether some state is dim because it is more common than others, rather than because it is
    /// part of a fading trail.
    pub(super) fn has_common_state(&self) -> bool {
        self.ranking.iter().any(|&state| self.levels[state] == Some(Level::Dim))
    }

    /// Takes the count of each state after a step.
    pub(super) fn follow(&mut self, counts: &[usize]) {
        let Self { levels, is_fixed, available, ranking, steps_out_of_order } = self;
        ranking.clear();
        ranking.extend((0..counts.len()).filter(|&n| counts[n] > 0 && !is_fixed[n]));
        let has_newcomer = ranking.iter().any(|&state| levels[state].is_none());
        let handicap = |state: usize| match levels[state] {
            _ if has_newcomer => 1,
            Some(Level::Dim) => 6,
            Some(Level::Medium) => 5,
            _ => 4,
        };
        sort_by_key(ranking, |&state| (counts[state] * handicap(state), state));

        let due = |(rank, &state)| (state, Some(level_of(rank, ranking.len(), available)));
        let due = ranking.iter().enumerate().map(due);
        let is_in_order = due.clone().all(|(state, level)| levels[state] == level);
        *steps_out_of_order = if is_in_order { 0 } else { *steps_out_of_order + 1 };
        if has_newcomer || *steps_out_of_order >= STEPS_BEFORE_RERANKING {
            due.for_each(|(state, level)| levels[state] = level);
            *steps_out_of_order = 0;
        }
    }
}

/// The level for a rank. The rarest state gets the brightest level and the most common the dimmest,
/// so that two states differ as much as possible.
fn level_of(rank: usize, states: usize, available: &[Level]) -> Level {
    let last = states.max(2) - 1;
    available[((available.len() - 1) * rank + last / 2) / last]
}

#[cfg(test)]
mod tests {
    use Level::{Dim, Full, Medium, Off};

    use super::*;

    fn after(history: impl IntoIterator<Item = [usize; 4]>) -> Vec<[Level; 4]> {
        let mut brightness = Brightness::new(vec![Some(Off), None, None, None]);
        let mut seen = Vec::new();
        for counts in history {
            brightness.follow(&counts);
            seen.push([0, 1, 2, 3].map(|state| brightness.level(state)));
        }
        seen.dedup();
        seen
    }

    #[test]
    fn rarer_is_brighter_and_the_absent_take_no_level() {
        assert_eq!(after([[1, 50, 2, 9]]), [[Off, Dim, Full, Medium]]);
        assert_eq!(after([[1, 50, 0, 9]])[0][1], Dim);
        assert_eq!(after([[1, 50, 0, 0]])[0][1], Full);
    }

    #[test]
    fn close_or_swinging_counts_do_not_flicker() {
        let close = (0..200).map(|step| [0, 100, if step / 20 % 2 == 0 { 90 } else { 110 }, 500]);
        let swinging = (0..200).map(|step| [0, 100, if step / 4 % 2 == 0 { 5 } else { 900 }, 500]);
        assert_eq!(after(close), [[Off, Medium, Full, Dim]]);
        assert_eq!(after(swinging), [[Off, Medium, Full, Dim]]);
    }

    #[test]
    fn a_lasting_change_is_followed() {
        let history = [[0, 10, 50, 500]].into_iter().chain([[0, 900, 50, 500]; 12]);
        assert_eq!(after(history), [[Off, Full, Medium, Dim], [Off, Dim, Full, Medium]]);
    }
}
