//! Parses a world's file into a [`Program`].
//!
//! A name may be used above its definition, so the file is read in two passes. The first, in this
//! file, collects the declarations. The second, in `links`, resolves the references to them. A Life
//! pattern is read by `life` instead.

mod dialect;
mod life;
mod links;
mod names;
mod paint;
mod parameters;
mod placement;
mod reach;
mod words;

use alloc::vec;
use alloc::vec::Vec;

use super::fixed::Fixed;
use super::memory::{MAX_BYTES, MEGABYTE, bytes_needed};
use super::program::{
    Initial, MAX_STATES, MAX_VARIABLES, Order, Placement, Program, Slot, State, StateId, Variable,
};
use crate::engine::settings::Parameter;
use crate::engine::settings::source::Source;
use crate::render::text::quoted;
use dot64_core::Error;
use dot64_core::Size;
use life::Notation;
use names::Names;
use reach::RuleLine;
use words::Words;

const MAX_SIDE: usize = 1024;

const VOID: &str = "void";
const END: &str = "end";
const TRACE: &str = "trace";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keyword {
    World,
    Param,
    State(Order),
    Var,
    Field,
    Sensor,
    Status,
    Birth,
    Trace,
    Agent,
}

/// Each keyword, with the syntax of its line for error messages.
const KEYWORDS: [(Keyword, &str); 12] = [
    (Keyword::World, "world ROWS COLS COLOUR"),
    (Keyword::Param, "param NAME DEFAULT MIN MAX"),
    (Keyword::State(Order::Mineral), "mineral STATE COLOUR"),
    (Keyword::State(Order::Vegetal), "vegetal STATE COLOUR"),
    (Keyword::State(Order::Animal), "animal STATE COLOUR"),
    (Keyword::Var, "var NAME [INITIAL [PER_STEP]]"),
    (Keyword::Field, "field NAME PER_CELL"),
    (Keyword::Sensor, "sensor VARIABLE FIELD WEIGHT"),
    (Keyword::Status, "status [VARIABLE <|<=|=|>=|> NUMBER] STATE [chance NUMBER]"),
    (Keyword::Birth, "birth [VARIABLE <|<=|=|>=|> NUMBER] STATE [chance NUMBER]"),
    (Keyword::Trace, "trace [VARIABLE <|<=|=|>=|> NUMBER] STATE [chance NUMBER]"),
    (Keyword::Agent, "agent STATE|(STATE,STATE...) (ROWS,COLS)... [chance NUMBER]"),
];

#[derive(Default)]
struct Reader<'a> {
    /// The size, and the line that gave it.
    world: Option<(Size, usize)>,
    states: Vec<State>,
    /// The state that the current line belongs to. Above the first state's line it is `void`.
    open: usize,
    state_names: Names<'a>,
    variable_names: Names<'a>,
    emitted: Names<'a>,
    sensed: Names<'a>,
    /// The variables that the current state emits, whether or not any state senses them.
    emitters: Vec<Slot>,
    placements: Vec<Placement>,
    cells_placed: usize,
    rule_lines: Vec<RuleLine>,
    /// The state and slot of each variable whose `var` line uses a parameter.
    adjustable: Vec<(usize, Slot)>,
}

/// Reads a world with each parameter at its default.
pub(super) fn read(source: Source<'_>) -> Result<Program, Error> {
    read_with(source, &parameters::read(source).map_err(|error| dialect::explain(source, error))?)
}

pub(super) fn read_with(source: Source<'_>, parameters: &[Parameter]) -> Result<Program, Error> {
    read_any(source, parameters).map(|(program, _)| program)
}

/// The parameters that a file declares, or none if it has errors.
pub(super) fn parameters(source: Source<'_>) -> Vec<Parameter> {
    parameters::read(source).unwrap_or_default()
}

/// Warnings about lines that are valid but cannot be what their author meant.
pub(super) fn warnings(source: Source<'_>) -> Vec<Error> {
    read_any(source, &parameters(source)).map_or(Vec::new(), |(_, warnings)| warnings)
}

pub(super) fn typical_lines(source: Source<'_>) -> usize {
    let notation = Notation::of(source);
    let is_typical = |line: &str| match notation {
        // A row of dots alone does not count, since a row of a map looks the same.
        Some(Notation::Cells) => line.contains(['!', 'O', 'o', '*']),
        Some(Notation::Rle | Notation::Obsolete) => true,
        None => {
            KEYWORDS.iter().any(|(_, form)| first_word(form).eq_ignore_ascii_case(first_word(line)))
        }
    };
    source.lines(Some('#')).filter(|(_, line)| is_typical(line)).count()
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or(line)
}

fn read_any(source: Source<'_>, parameters: &[Parameter]) -> Result<(Program, Vec<Error>), Error> {
    match Notation::of(source) {
        Some(notation) => life::read(source, notation),
        None => read_world(source, parameters).map_err(|error| dialect::explain(source, error)),
    }
}

fn read_world(
    source: Source<'_>,
    parameters: &[Parameter],
) -> Result<(Program, Vec<Error>), Error> {
    let void = State { name: VOID.into(), ..State::default() };
    let mut reader = Reader { states: vec![void], ..Reader::default() };
    reader.state_names.add(VOID);
    each_line(source, parameters, |keyword, words| reader.declare(keyword, words))?;
    let (size, line) = reader.world.ok_or_else(|| {
        source.error(1, format_args!("there is no 'world' line; write: {}", KEYWORDS[0].1))
    })?;
    reader.open = 0;
    each_line(source, parameters, |keyword, words| reader.link(keyword, words, size))?;

    let program = Program {
        size,
        fields: reader.sensed.len(),
        end: reader.state_names.find(END).map(|index| StateId(index as u8)),
        states: reader.states,
        placements: reader.placements,
    };
    check_memory(&program).map_err(|why| source.error(line, why))?;
    let warnings = reach::warnings(source, &program, &reader.rule_lines, &reader.adjustable);
    Ok((program, warnings))
}

fn each_line<'a>(
    source: Source<'a>,
    parameters: &'a [Parameter],
    mut read: impl FnMut(Keyword, Words<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    source.lines(Some('#')).try_for_each(|(line, text)| {
        let mut words = Words::new(source, line, text, parameters);
        let first = words.word("a keyword")?;
        match KEYWORDS.iter().find(|(_, form)| first_word(form).eq_ignore_ascii_case(first)) {
            Some(&(keyword, form)) => read(keyword, words.of_form(form)),
            None => {
                Err(words.unknown("a keyword", KEYWORDS.iter().map(|(_, form)| first_word(form))))
            }
        }
    })
}

fn check_memory(program: &Program) -> Result<(), alloc::string::String> {
    let bytes = bytes_needed(program);
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let Size { rows, cols } = program.size;
    Err(alloc::format!(
        "a 'world' of {rows}x{cols} with {} variables and {} fields needs {} MB, and the limit is \
         {} MB; make it smaller, or use fewer",
        program.slots(),
        program.fields,
        bytes.div_ceil(MEGABYTE),
        MAX_BYTES / MEGABYTE,
    ))
}

/// Returns an error if `count` has reached its limit, so that no more can be added.
fn check_room(words: &Words<'_>, count: usize, limit: usize, things: &str) -> Result<(), Error> {
    if count < limit {
        return Ok(());
    }
    Err(words.fault(format_args!("is one too many; the limit is {limit} {things}")))
}

impl<'a> Reader<'a> {
    fn declare(&mut self, keyword: Keyword, mut words: Words<'a>) -> Result<(), Error> {
        match keyword {
            Keyword::World => self.declare_world(words),
            Keyword::State(order) => self.declare_state(order, words),
            Keyword::Param | Keyword::Agent => Ok(()),
            _ if self.open == 0 => {
                Err(words.fault("needs a mineral, vegetal or animal line above it"))
            }
            Keyword::Var => self.declare_variable(words),
            Keyword::Field => words.name("a variable").map(|name| _ = self.emitted.add(name)),
            Keyword::Sensor => {
                words.name("a variable")?;
                words.name("a field").map(|name| _ = self.sensed.add(name))
            }
            Keyword::Status | Keyword::Birth | Keyword::Trace => Ok(()),
        }
    }

    fn declare_world(&mut self, mut words: Words<'a>) -> Result<(), Error> {
        if let Some((_, line)) = self.world {
            return Err(words.fault(format_args!("was already given on line {line}")));
        }
        let mut side = |what| match words.whole(what)? {
            length @ 1..=MAX_SIDE => Ok(length),
            _ => Err(words.fault(format_args!("cannot be {what}; it takes 1-{MAX_SIDE}"))),
        };
        let size = Size::new(side("the number of rows")?, side("the number of columns")?);
        self.world = Some((size, words.line));
        self.states[StateId::VOID.index()].paint = paint::read(&mut words)?;
        words.finish()
    }

    fn declare_state(&mut self, order: Order, mut words: Words<'a>) -> Result<(), Error> {
        let name = words.name("a name for the state")?;
        check_room(&words, self.states.len() - 1, MAX_STATES, "states")?;
        self.open = self.state_names.add(name);
        if self.open == StateId::VOID.index() {
            return Err(words.fault("is an empty cell, and the 'world' line gives its colour"));
        } else if self.open < self.states.len() {
            return Err(words.fault("is already a state"));
        }
        let paint = paint::read(&mut words)?;
        self.states.push(State { name: name.into(), order, paint, ..State::default() });
        words.finish()
    }

    fn declare_variable(&mut self, mut words: Words<'a>) -> Result<(), Error> {
        let name = self.variable_names.add(words.name("a name for the variable")?);
        if words.parameter(words.last()).is_some() {
            return Err(words.fault("is already a parameter; give the variable another name"));
        }
        let state = &mut self.states[self.open];
        if state.slot_of(name).is_some() {
            return Err(
                words.fault(format_args!("is already a variable of {}", quoted(&state.name)))
            );
        }
        check_room(&words, state.variables.len(), MAX_VARIABLES, "variables in a state")?;
        let initial = Initial::Number(Fixed::ZERO);
        state.variables.push(Variable { name, initial, per_step: Fixed::ZERO });
        Ok(())
    }
}
