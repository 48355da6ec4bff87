//! Finds the `status`, `trace` and `birth` lines that can never fire.
//!
//! Each variable has a range of values that it can take. Only the first matching line counts, so a
//! line that does not match narrows that range for the lines below. Whatever depends on a parameter
//! is assumed to be possible, so that a warning holds for every setting.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::Error;

use super::keywords::Keyword;
use crate::builtin::oscar::fixed::Fixed;
use crate::builtin::oscar::program::{
    Chance, Condition, Initial, Program, Rule, State, VariableIndex,
};
use crate::engine::settings::source::Source;
use crate::engine::sort::sort_by_key;

/// Nobody would read more warnings than this.
const MAX_WARNINGS: usize = 20;

/// A rule, and where in the file it was written.
pub(super) struct RuleLine {
    pub(super) line: usize,
    pub(super) keyword: Keyword,
    pub(super) state: usize,
    pub(super) rule: Rule,
    /// Whether it uses a parameter.
    pub(super) is_adjustable: bool,
}

/// One end of a range. The end itself is inside the range.
#[derive(Clone, Copy)]
struct Bound {
    value: Fixed,
    /// The earlier line that matches all values beyond this end. It is `None` if the variable
    /// simply never gets beyond it.
    line: Option<usize>,
}

/// The values that an agent's variables can have when a line is tried.
struct Possible {
    /// The lowest and the highest value of each variable.
    ranges: Vec<[Option<Bound>; 2]>,
    /// For each variable that only time changes, its first value and what each step adds.
    clocks: Vec<Option<(Fixed, Fixed)>>,
    /// The `=` conditions that have not matched, with their lines.
    unequal: Vec<(Condition, usize)>,
    /// The earlier line after which no values remain for the lines below.
    last: Option<usize>,
}

/// `rules` must be in the order of the file. `adjustable` lists the state and the slot of each
/// variable that depends on a parameter.
pub(super) fn warnings(
    source: Source<'_>,
    program: &Program,
    rules: &[RuleLine],
    adjustable: &[(usize, VariableIndex)],
) -> Vec<Error> {
    let mut found = Vec::new();
    for rules in rules.chunk_by(|a, b| a.state == b.state) {
        for (keyword, name) in
            [(Keyword::Status, "status"), (Keyword::Trace, "trace"), (Keyword::Birth, "birth")]
        {
            let state = rules[0].state;
            let mut possible = Possible::in_state(&program.states[state], |slot| {
                adjustable.contains(&(state, slot))
            });
            for rule in rules.iter().filter(|rule| rule.keyword == keyword) {
                match possible.obstacle(rule) {
                    Some(why) => found.push((rule.line, name, why)),
                    // Every `birth` line is tried, whatever those above did.
                    None if keyword == Keyword::Birth => {}
                    None => possible.rule_out(rule),
                }
            }
        }
    }
    sort_by_key(&mut found, |&(line, ..)| line);
    let warning =
        |(line, name, why)| source.error(line, format!("this '{name}' can never fire: {why}"));
    found.into_iter().take(MAX_WARNINGS).map(warning).collect()
}

impl Possible {
    fn in_state(state: &State, is_adjustable: impl Fn(VariableIndex) -> bool) -> Self {
        let clock = |slot| clock(state, slot).filter(|_| !is_adjustable(slot));
        let clocks: Vec<_> = (0..state.variables.len()).map(clock).collect();
        let range = |(value, step): (Fixed, Fixed)| {
            let first = Bound { value, line: None };
            [(step >= Fixed::ZERO).then_some(first), (step <= Fixed::ZERO).then_some(first)]
        };
        let ranges = clocks.iter().map(|clock| clock.map_or([None, None], range)).collect();
        Self { ranges, clocks, unequal: Vec::new(), last: None }
    }

    /// Why a rule cannot be the first to match, if it cannot.
    fn obstacle(&self, written: &RuleLine) -> Option<String> {
        let Rule { condition, chance, .. } = written.rule;
        let least = |slot: VariableIndex| self.ranges[slot][0];
        let most = |slot: VariableIndex| self.ranges[slot][1];
        let bound = match condition {
            _ if self.last.is_some() => Some(Bound { value: Fixed::ZERO, line: self.last }),
            _ if written.is_adjustable => None,
            _ if chance == Some(Chance::NEVER) => return Some("its chance is 0".into()),
            Condition::Always => None,
            Condition::Below(slot, limit) => least(slot).filter(|it| it.value >= limit),
            Condition::Above(slot, limit) => most(slot).filter(|it| it.value <= limit),
            Condition::Equal(slot, value) => (least(slot).filter(|it| it.value > value))
                .or(most(slot).filter(|it| it.value < value))
                .or_else(|| self.gap(slot, value)),
        };
        Some(match bound?.line {
            Some(line) => {
                format!(
                    "line {line} or one above it always matches first, and the first match wins"
                )
            }
            None => "its variable never gets there; see its 'var' line".into(),
        })
    }

    /// Why a variable cannot have a value that lies within its range: either its steps skip that
    /// value, or an earlier line matches it.
    fn gap(&self, slot: VariableIndex, value: Fixed) -> Option<Bound> {
        let is_skipped = self.clocks[slot].is_some_and(|(first, step)| {
            value.minus(first).millionths().checked_rem(step.millionths()).is_some_and(|it| it != 0)
        });
        let taken = self.unequal.iter().find(|(it, _)| *it == Condition::Equal(slot, value));
        let line = taken.map(|&(_, line)| line);
        (is_skipped || line.is_some()).then_some(Bound { value, line })
    }

    /// Removes the values that a rule matches, since the lines below are tried only when it has not
    /// matched.
    fn rule_out(&mut self, written: &RuleLine) {
        let (Rule { condition, chance, .. }, line) = (written.rule, Some(written.line));
        if written.is_adjustable || chance.is_some_and(|chance| chance != Chance::ALWAYS) {
            return;
        }
        let is_at = |slot: VariableIndex, end: usize, value| {
            self.ranges[slot][end].is_some_and(|bound| bound.value == value)
        };
        let (slot, end, value) = match condition {
            Condition::Always => {
                self.last = line;
                return;
            }
            Condition::Below(slot, limit) => (slot, 0, limit),
            Condition::Above(slot, limit) => (slot, 1, limit),
            Condition::Equal(slot, it) if is_at(slot, 0, it) => {
                (slot, 0, it.plus(Fixed::MILLIONTH))
            }
            Condition::Equal(slot, it) if is_at(slot, 1, it) => {
                (slot, 1, it.minus(Fixed::MILLIONTH))
            }
            Condition::Equal(..) => return self.unequal.push((condition, written.line)),
        };
        self.ranges[slot][end] = Some(Bound { value, line });
        match self.ranges[slot] {
            [Some(least), Some(most)] if least.value > most.value => self.last = line,
            [Some(least), Some(most)] if least.value == most.value => {
                self.last = self.gap(slot, value).and(line);
            }
            _ => {}
        }
    }
}

/// The first value and the step of a variable that only time changes. It has already had one step
/// when the rules are first tried.
fn clock(state: &State, slot: VariableIndex) -> Option<(Fixed, Fixed)> {
    let is_changed = state.sensors.iter().any(|sensor| sensor.slot == slot)
        || state.absorbs.iter().any(|&(_, held)| held == slot)
        || state.emissions.iter().any(|emission| emission.slot == slot);
    let variable = &state.variables[slot];
    match variable.initial {
        Initial::Number(initial) if !is_changed => {
            Some((initial.plus(variable.per_step), variable.per_step))
        }
        _ => None,
    }
}
