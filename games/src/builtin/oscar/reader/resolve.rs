//! The second pass over a file, which resolves names now that every state, variable and field is
//! known.

use alloc::string::String;
use alloc::vec;

use dot64_core::{Error, Size};

use super::dead_rules::RuleLine;
use super::keywords::{Keyword, check_room};
use super::words::{Words, is_name};
use super::{END, Reader, TRACE, placement};
use crate::builtin::oscar::field::{MAX_RISE, MAX_STRENGTH};
use crate::builtin::oscar::fixed::Fixed;
use crate::builtin::oscar::program::{
    Condition, Emission, Initial, Kingdom, MAX_BIRTHS, MAX_SENSORS, Placement, Rule, Sensor, State,
    StateId, VariableIndex,
};
use crate::render::text::quoted;

/// The most `status` or `trace` lines in one state. The limit keeps each agent's turn short.
const MAX_RULES: usize = 256;
/// The most cells that all `agent` lines may cover, so that every world starts quickly. It is
/// sixteen times the largest world.
const MAX_CELLS_PLACED: usize = 1 << 24;
const COMPARISONS: &str = "<, <=, =, >= or >";

fn is_sign(word: &str) -> bool {
    ["<", ">", "="].contains(&word)
}

impl<'a> Reader<'a> {
    pub(super) fn resolve(
        &mut self,
        keyword: Keyword,
        mut words: Words<'a>,
        size: Size,
    ) -> Result<(), Error> {
        let kingdom = self.states[self.current].kingdom;
        match keyword {
            Keyword::World | Keyword::Param => return Ok(()),
            Keyword::State(_) => {
                self.current += 1;
                self.emitters.clear();
                return Ok(());
            }
            Keyword::Agent => return self.agent(words.with_lists(), size),
            Keyword::Birth if kingdom == Kingdom::Mineral => {
                return Err(self.wrong_kingdom(&words, "a vegetal or an animal"));
            }
            Keyword::Trace if kingdom != Kingdom::Animal => {
                return Err(self.wrong_kingdom(&words, "an animal"));
            }
            Keyword::Var => self.variable(&mut words)?,
            Keyword::Field => self.field(&mut words)?,
            Keyword::Sensor => self.sensor(&mut words)?,
            Keyword::Status | Keyword::Birth | Keyword::Trace => self.rule(keyword, &mut words)?,
        }
        words.finish()
    }

    fn wrong_kingdom(&self, words: &Words<'a>, needed: &str) -> Error {
        let state = quoted(&self.states[self.current].name);
        words.word_error(format_args!("is for {needed}, which {state} is not"))
    }

    fn variable(&mut self, words: &mut Words<'a>) -> Result<(), Error> {
        let slot = self.slot(words)?;
        let is_emitted = self.emitted.find(words.last()).is_some();
        let initial = match words.peek() {
            None => return Ok(()),
            Some(word)
                if is_name(word)
                    && !word.starts_with(|c: char| c.is_ascii_digit())
                    && words.parameter(word).is_none()
                    || self.variable_names.find(word).is_some() =>
            {
                let name = self.variable_names.find(words.word("a variable")?);
                Initial::Inherited(name.ok_or_else(|| {
                    let known = self.variable_names.iter().chain(words.parameter_names());
                    words.unknown("a number or a variable", known)
                })?)
            }
            Some(_) => {
                let number = words.number()?;
                if is_emitted && number != number.within(Fixed::whole(MAX_STRENGTH)) {
                    let why = format_args!("is too large; a field goes up to {MAX_STRENGTH}");
                    return Err(words.word_error(why));
                }
                Initial::Number(number)
            }
        };
        let variable = &mut self.states[self.current].variables[slot];
        variable.initial = initial;
        if words.peek().is_some() {
            variable.per_step = words.number()?;
        }
        self.adjustable.extend(words.is_adjustable.then_some((self.current, slot)));
        Ok(())
    }

    fn field(&mut self, words: &mut Words<'a>) -> Result<(), Error> {
        let slot = self.slot(words)?;
        let field = self.sensed.find(words.last());
        let state = &mut self.states[self.current];
        if self.emitters.contains(&slot) {
            return Err(
                words.word_error(format_args!("is already a field of {}", quoted(&state.name)))
            );
        }
        self.emitters.push(slot);
        let per_cell = words.number()?;
        if per_cell > Fixed::whole(MAX_RISE) {
            return Err(
                words.word_error(format_args!("is too large; PER_CELL goes up to {MAX_RISE}"))
            );
        }
        state.emissions.extend(field.map(|field| Emission { field, slot, per_cell }));
        // Sensors above this line were read before this field was known, so they are corrected now.
        state.absorbs.retain(|&(_, held)| held != slot);
        let of_own_field = state.sensors.iter_mut().filter(|sensor| Some(sensor.field) == field);
        of_own_field.for_each(|sensor| sensor.own = Some(slot));
        Ok(())
    }

    fn sensor(&mut self, words: &mut Words<'a>) -> Result<(), Error> {
        check_room(words, self.states[self.current].sensors.len(), MAX_SENSORS, "in a state")?;
        let slot = self.slot(words)?;
        let name = words.name("a field")?;
        if self.emitted.find(name).is_none() {
            return Err(words.unknown("a field that a state emits", self.emitted.iter()));
        }
        let (field, weight) = (self.sensed.add(name), words.number()?);
        let state = &mut self.states[self.current];
        let after = state.sensors.partition_point(|sensor| sensor.slot <= slot);
        let own = state.emission(field).map(|emission| emission.slot);
        state.sensors.insert(after, Sensor { slot, field, weight, own });
        if let Some(held) = self.variable_names.find(name).and_then(|name| state.slot_of(name))
            && own.is_none()
            && !state.absorbs.contains(&(field, held))
        {
            state.absorbs.push((field, held));
        }
        Ok(())
    }

    fn rule(&mut self, keyword: Keyword, words: &mut Words<'a>) -> Result<(), Error> {
        let at_keyword = words.clone();
        let rule = Rule {
            condition: self.condition(words)?,
            state: self.state(words)?,
            chance: words.chance()?,
        };
        let state = &mut self.states[self.current];
        let (rules, limit) = match keyword {
            Keyword::Birth => (&mut state.births, MAX_BIRTHS),
            Keyword::Trace => (&mut state.traces, MAX_RULES),
            _ => (&mut state.statuses, MAX_RULES),
        };
        check_room(&at_keyword, rules.len(), limit, "in a state")?;
        let (line, is_adjustable) = (words.line, words.is_adjustable);
        self.rule_lines.push(RuleLine { line, keyword, state: self.current, rule, is_adjustable });
        rules.push(rule);
        Ok(())
    }

    fn condition(&self, words: &mut Words<'a>) -> Result<Condition, Error> {
        let mut ahead = words.clone();
        let first = ahead.name("a state or a variable")?;
        let is_variable = self.find_slot(first).is_some() && !ahead.is_at_chance();
        if !ahead.peek().is_some_and(|next| is_sign(next) || is_variable) {
            return Ok(Condition::Always);
        }
        let slot = self.slot(words)?;
        let mut sign = String::from(words.word(COMPARISONS)?);
        while words.peek().is_some_and(is_sign) {
            sign += words.word(COMPARISONS)?;
        }
        Ok(match sign.as_str() {
            "<" => Condition::Below(slot, words.number()?),
            "<=" => Condition::Below(slot, words.number()?.plus(Fixed::MILLIONTH)),
            "=" => Condition::Equal(slot, words.number()?),
            ">=" => Condition::Above(slot, words.number()?.minus(Fixed::MILLIONTH)),
            ">" => Condition::Above(slot, words.number()?),
            _ => {
                let found = quoted(&sign);
                return Err(words.syntax_error(format_args!("expected {COMPARISONS}, not {found}")));
            }
        })
    }

    fn agent(&mut self, mut words: Words<'a>, size: Size) -> Result<(), Error> {
        let is_list = words.skip("(");
        let mut states = vec![self.state(&mut words)?];
        if is_list {
            while words.skip(",") {
                states.push(self.state(&mut words)?);
            }
            words.sign(")")?;
        }
        let blocks = placement::blocks(&mut words, size)?;
        for [rows, cols] in &blocks {
            self.cells_placed += rows.iter().len() * cols.iter().len();
            if self.cells_placed > MAX_CELLS_PLACED {
                return Err(words.error(format_args!(
                    "the 'agent' lines so far cover too much; the limit is {MAX_CELLS_PLACED} cells"
                )));
            }
        }
        self.placements.push(Placement { states, blocks, chance: words.chance()? });
        words.finish()
    }

    fn find_slot(&self, name: &str) -> Option<VariableIndex> {
        self.states[self.current].slot_of(self.variable_names.find(name)?)
    }

    /// Reads the name of one of the current state's variables.
    fn slot(&self, words: &mut Words<'a>) -> Result<VariableIndex, Error> {
        self.find_slot(words.name("a variable")?).ok_or_else(|| {
            let state = &self.states[self.current];
            let own = state.variables.iter().map(|each| self.variable_names.spelling(each.name));
            words.unknown(format_args!("a 'var' of {}", quoted(&state.name)), own)
        })
    }

    /// Reads the name of a state. `end` and `trace` are defined by their first use.
    fn state(&mut self, words: &mut Words<'a>) -> Result<StateId, Error> {
        let name = words.name("a state")?;
        let undefined =
            [TRACE, END].into_iter().filter(|name| self.state_names.find(name).is_none());
        let index = match self.state_names.find(name) {
            Some(index) => index,
            None => {
                let known = self.state_names.iter().chain(undefined.clone());
                let predefined = undefined.clone().find(|known| known.eq_ignore_ascii_case(name));
                let name = predefined.ok_or_else(|| words.unknown("a state", known))?;
                self.states.push(State { name: name.into(), ..State::default() });
                self.state_names.add(name)
            }
        };
        Ok(StateId(index as u8))
    }
}
