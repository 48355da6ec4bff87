//! Finds the chains of states that make a fading trail, and gives them levels from bright to faint,
//! however rare each is.
//!
//! A state fades into its traces, and into the states that time alone turns it into, unless those
//! move or breed. A chain follows from the rules, so its levels never change.

use alloc::vec;
use alloc::vec::Vec;

use super::fixed::Fixed;
use super::program::{Condition, Program, Rule, State, VariableIndex};
use crate::engine::sort::sort_by_key;
use crate::render::look::Level;

/// The level of each state that is part of a chain: full at the start of the chain, and faint at
/// its end.
pub(super) fn levels(program: &Program, is_lit: impl Fn(usize) -> bool) -> Vec<Option<Level>> {
    let fades_into = |(index, state): (usize, &State)| {
        let next = state.traces.iter().chain(timed_changes(state)).map(|rule| rule.state);
        let next = next.filter(|&id| !program[id].moves_or_breeds() && Some(id) != program.end);
        let next = next.map(|id| id.index()).filter(|&to| to != index);
        let mut next: Vec<_> = next.filter(|&to| is_lit(index) && is_lit(to)).collect();
        sort_by_key(&mut next, |&state| state);
        next.dedup();
        next
    };
    let next: Vec<_> = program.states.iter().enumerate().map(fades_into).collect();
    let lengths = lengths(&next);

    let mut levels = vec![None; next.len()];
    for state in (0..next.len()).filter(|&state| lengths[state] > Some(0)) {
        levels[state].get_or_insert(Level::Full);
        for &to in &next[state] {
            levels[to] = Some(match lengths[to] {
                Some(0) => Level::Faint,
                Some(1) => Level::Dim,
                _ => Level::Medium,
            });
        }
    }
    levels
}

/// The `status` lines that do not depend on the neighbours.
fn timed_changes(state: &State) -> impl Iterator<Item = &Rule> {
    let is_timer = |slot: VariableIndex| {
        state.variables[slot].per_step != Fixed::ZERO
            && state.sensors.iter().all(|sensor| sensor.slot != slot)
            && state.absorbs.iter().all(|&(_, kept)| kept != slot)
    };
    let mut all_are_timed = true;
    state.statuses.iter().filter(move |rule| {
        let is_timed = match rule.condition {
            // A line without a condition means "otherwise", so it is timed only if all lines above
            // it are.
            Condition::Always => all_are_timed,
            Condition::Below(slot, _) | Condition::Above(slot, _) | Condition::Equal(slot, _) => {
                is_timer(slot)
            }
        };
        all_are_timed &= is_timed;
        is_timed
    })
}

/// For each state, the length of the longest chain that follows it. It is `None` if the chain runs
/// into a cycle.
fn lengths(next: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut lengths: Vec<Option<usize>> = vec![None; next.len()];
    while let Some(state) = (0..next.len()).find(|&state| {
        lengths[state].is_none() && next[state].iter().all(|&to| lengths[to].is_some())
    }) {
        let longest = next[state].iter().filter_map(|&to| lengths[to]).max();
        lengths[state] = Some(longest.map_or(0, |length| length + 1));
    }
    lengths
}
