//! A world's file after parsing. Every name has become an index, so a step does not look up names.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter::StepBy;
use core::ops::{Index, Range};

use dot64_core::Size;
use embedded_graphics::pixelcolor::Rgb888;
use rand::RngExt;

use super::fixed::Fixed;
use crate::engine::Rng;

/// The most rows, and the most columns, in a world.
pub(super) const MAX_SIDE: usize = 1024;
/// The most states in a world, not counting `void`, `end` and `trace`.
pub(super) const MAX_STATES: usize = 200;
/// The most variables, and below it the most sensors, in one state.
pub(super) const MAX_VARIABLES: usize = 32;
pub(super) const MAX_SENSORS: usize = 32;
/// An agent has one bit for each of its state's `birth` lines.
pub(super) const MAX_BIRTHS: usize = u16::BITS as usize;

/// An index into [`Program::states`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct StateId(pub(super) u8);

impl StateId {
    pub(super) const VOID: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// The index of a variable among those of its state.
pub(super) type VariableIndex = usize;
/// The number of a variable's name. Variables of the same name in different states share it.
pub(super) type NameId = usize;
/// The number of a field that some state senses. A field that none senses has no effect, and is
/// dropped.
pub(super) type FieldId = usize;

#[derive(Debug, PartialEq)]
pub(super) struct Program {
    pub(super) size: Size,
    /// `void` comes first, then the states in the order of the file, and then `trace` and `end` if
    /// the file uses them without defining them.
    pub(super) states: Vec<State>,
    pub(super) fields: usize,
    pub(super) end: Option<StateId>,
    pub(super) placements: Vec<Placement>,
}

impl Program {
    /// How many variables each cell needs room for.
    pub(super) fn slots(&self) -> usize {
        self.states.iter().map(|state| state.variables.len()).max().unwrap_or(0)
    }
}

impl Index<StateId> for Program {
    type Output = State;

    fn index(&self, id: StateId) -> &State {
        &self.states[id.index()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kingdom {
    #[default]
    Mineral,
    Vegetal,
    Animal,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Paint {
    /// A predefined state has no colour in the file.
    #[default]
    Unset,
    Colour(Rgb888),
    Icon(String),
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct State {
    pub(super) name: String,
    pub(super) kingdom: Kingdom,
    pub(super) paint: Paint,
    pub(super) variables: Vec<Variable>,
    pub(super) emissions: Vec<Emission>,
    /// They are sorted by the variable that they write.
    pub(super) sensors: Vec<Sensor>,
    /// The fields that it takes from its neighbours, each with the variable that stores what it
    /// takes.
    pub(super) absorbs: Vec<(FieldId, VariableIndex)>,
    pub(super) statuses: Vec<Rule>,
    pub(super) births: Vec<Rule>,
    pub(super) traces: Vec<Rule>,
}

impl State {
    pub(super) fn slot_of(&self, name: NameId) -> Option<VariableIndex> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    pub(super) fn emission(&self, field: FieldId) -> Option<&Emission> {
        self.emissions.iter().find(|emission| emission.field == field)
    }

    pub(super) fn ages(&self) -> bool {
        self.variables.iter().any(|variable| variable.per_step != Fixed::ZERO)
    }

    pub(super) fn moves_or_breeds(&self) -> bool {
        self.kingdom == Kingdom::Animal || !self.births.is_empty()
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Variable {
    pub(super) name: NameId,
    pub(super) initial: Initial,
    pub(super) per_step: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Initial {
    Number(Fixed),
    /// The value of a variable of the previous state, or 0 if that state has none of this name.
    Inherited(NameId),
}

#[derive(Debug, PartialEq)]
pub(super) struct Emission {
    pub(super) field: FieldId,
    pub(super) slot: VariableIndex,
    pub(super) per_cell: Fixed,
}

#[derive(Debug, PartialEq)]
pub(super) struct Sensor {
    pub(super) slot: VariableIndex,
    pub(super) field: FieldId,
    pub(super) weight: Fixed,
    /// The variable with which the state itself emits this field.
    pub(super) own: Option<VariableIndex>,
}

/// A `status`, `birth` or `trace` line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rule {
    pub(super) condition: Condition,
    pub(super) state: StateId,
    pub(super) chance: Option<Chance>,
}

/// The probability that a line takes effect, in millionths. A line without a chance uses no random
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chance(u32);

impl Chance {
    pub(super) const NEVER: Self = Self(0);
    pub(super) const ALWAYS: Self = Self(1_000_000);

    /// It returns `None` unless `share` is from 0 to 1.
    pub(super) fn new(share: Fixed) -> Option<Self> {
        u32::try_from(share.millionths()).ok().filter(|&times| times <= Self::ALWAYS.0).map(Self)
    }

    pub(super) fn comes_up(self, rng: &mut Rng) -> bool {
        rng.random_range(0..Self::ALWAYS.0) < self.0
    }
}

/// Numbers are exact, so `<=` and `>=` are stored as `Below` and `Above` a threshold that is one
/// millionth further.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Condition {
    Always,
    Below(VariableIndex, Fixed),
    Above(VariableIndex, Fixed),
    Equal(VariableIndex, Fixed),
}

impl Condition {
    pub(super) fn holds(self, values: &[Fixed]) -> bool {
        match self {
            Self::Always => true,
            Self::Below(slot, threshold) => values[slot] < threshold,
            Self::Above(slot, threshold) => values[slot] > threshold,
            Self::Equal(slot, number) => values[slot] == number,
        }
    }
}

pub(super) fn first_match(rules: &[Rule], values: &[Fixed], rng: &mut Rng) -> Option<StateId> {
    let matches = |rule: &&Rule| {
        rule.condition.holds(values) && rule.chance.is_none_or(|chance| chance.comes_up(rng))
    };
    rules.iter().find(matches).map(|rule| rule.state)
}

/// An `agent` line.
#[derive(Debug, PartialEq)]
pub(super) struct Placement {
    /// Each cell gets one of these at random.
    pub(super) states: Vec<StateId>,
    /// The rows and the columns of each block of cells.
    pub(super) blocks: Vec<[Span; 2]>,
    /// The chance is drawn for each cell. A cell for which it fails keeps its earlier state.
    pub(super) chance: Option<Chance>,
}

/// One or more evenly spaced rows or columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) step: usize,
}

impl Span {
    pub(super) fn iter(self) -> StepBy<Range<usize>> {
        (self.from..self.to).step_by(self.step)
    }
}
