//! Parameters are numbers that a level file declares. The user sets them like settings, while that
//! level is chosen.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use dot64_core::Error;

use super::source::quotient;
use crate::render::text::quoted;

const MILLION: i64 = 1_000_000;
/// The highest value of a parameter on a microcontroller, unless its default is higher. A parameter
/// may be the side of a world, which costs memory.
const MAX_WHEN_SMALL: f64 = 48.0;

/// A number that the chosen level declares, such as the density of an OSCAR world's forest.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    name: String,
    value: f64,
    range: RangeInclusive<f64>,
}

impl Parameter {
    /// Returns `None` if the default is outside the range.
    pub(crate) fn new(name: &str, default: f64, range: RangeInclusive<f64>) -> Option<Self> {
        range.contains(&default).then(|| Self { name: name.into(), value: default, range })
    }

    /// The parameter's name, as in `--set NAME=VALUE`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that the user has set, or else the default. It has at most six decimals.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The range of allowed values.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.range.clone()
    }

    /// Narrows the range to what a microcontroller has memory for.
    pub(super) fn limit_for_small_machine(&mut self) {
        self.range = *self.range.start()..=self.range.end().min(self.value.max(MAX_WHEN_SMALL));
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// The range in words, to follow "it takes" in a message.
    pub(crate) fn allowed(&self) -> String {
        format!("{} to {}", self.range.start(), self.range.end())
    }

    /// The next round value up or down. The step is a power of ten that gives 10 to 100 values in
    /// the range. It is at least 1 if the value and both ends are whole numbers, except in a range
    /// as narrow as 0 to 1.
    pub(crate) fn nudged(&self, up: bool) -> f64 {
        let [min, max, value] =
            [*self.range.start(), *self.range.end(), self.value].map(millionths);
        let is_whole = [min, max, value].iter().all(|it| it % MILLION == 0) && max - min > MILLION;
        let stride = 10_i64.pow(((max - min) / 10).checked_ilog10().unwrap_or(0));
        let stride = if is_whole { stride.max(MILLION) } else { stride };
        let strides =
            if up { value.div_euclid(stride) + 1 } else { (value - 1).div_euclid(stride) };
        (strides * stride).clamp(min, max) as f64 / MILLION as f64
    }
}

/// The values that the user has given to the parameters of any of a game's levels.
#[derive(Clone, Debug, Default)]
pub(super) struct ParameterValues(Vec<ParameterValue>);

#[derive(Clone, Debug)]
struct ParameterValue {
    level: String,
    name: String,
    value: f64,
}

impl ParameterValues {
    /// Gives a parameter of `level` the value that the user typed.
    pub(super) fn set(
        &mut self,
        level: &str,
        parameter: Parameter,
        text: &str,
    ) -> Result<(), Error> {
        let value = quotient(text).map(rounded).filter(|value| parameter.range.contains(value));
        let value = value.ok_or_else(|| {
            let (name, text, allowed) = (&parameter.name, quoted(text), parameter.allowed());
            Error::new(format_args!("{name} cannot be {text}; it takes {allowed}"))
        })?;
        self.0.retain(|given| given.level != level || !parameter.is_called(&given.name));
        self.0.push(ParameterValue { level: level.into(), name: parameter.name, value });
        Ok(())
    }

    /// Replaces the defaults in the `parameters` of `level` by the user's values.
    pub(super) fn apply(&self, level: &str, parameters: &mut [Parameter]) {
        for given in self.0.iter().filter(|given| given.level == level) {
            // The range is checked again, because the file may have been edited since.
            let fits = |each: &&mut Parameter| {
                each.is_called(&given.name) && each.range.contains(&given.value)
            };
            parameters.iter_mut().filter(fits).for_each(|each| each.value = given.value);
        }
    }
}

/// Rounds to six decimals, so that a computed 0.30000000000000004 becomes 0.3.
fn rounded(number: f64) -> f64 {
    millionths(number) as f64 / MILLION as f64
}

fn millionths(number: f64) -> i64 {
    let half = if number < 0.0 { -0.5 } else { 0.5 };
    (number * MILLION as f64 + half) as i64
}
