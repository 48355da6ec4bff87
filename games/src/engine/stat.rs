//! Named measurements of a game, for JSON, CSV and charts.

use alloc::string::String;
use alloc::vec::Vec;

use embedded_graphics::pixelcolor::Rgb888;

/// One measurement of a game at its current step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stat {
    /// The key in JSON and the heading in CSV. It may come from a user's file.
    pub name: String,
    /// The measured value.
    pub measure: Measure,
    /// The colour of the curve in the live chart, or `None` if the stat is not charted.
    pub colour: Option<Rgb888>,
}

/// The value of a [`Stat`].
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// A whole number.
    Count(u64),
    /// A share from 0 to 1.
    Share(f64),
    /// A number for each cell, row by row, with `None` for a wall.
    Map(Vec<Vec<Option<i32>>>),
}

impl Stat {
    pub(crate) fn new(name: &str, measure: Measure) -> Self {
        Self { name: name.into(), measure, colour: None }
    }

    pub(crate) fn count(name: &str, count: usize) -> Self {
        Self::new(name, Measure::Count(count as u64))
    }

    pub(crate) fn charted(self, colour: Rgb888) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// The value, unless it is a map.
    pub fn number(&self) -> Option<f64> {
        match self.measure {
            Measure::Count(count) => Some(count as f64),
            Measure::Share(share) => Some(share),
            Measure::Map(_) => None,
        }
    }
}
