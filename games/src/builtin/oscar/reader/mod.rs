//! Parses a world's file into a [`Program`].
//!
//! A name may be used above its definition, so the file is read in two passes. The first, in this
//! file, collects the declarations. The second, in `resolve`, resolves the references to them. A Life
//! pattern is read by `life` instead.

mod dead_rules;
mod dialect;
mod keywords;
mod life;
mod names;
mod paint;
mod parameters;
mod placement;
mod resolve;
mod words;

use alloc::vec;
use alloc::vec::Vec;

use dead_rules::RuleLine;
use dot64_core::{Error, Size};
use keywords::{KEYWORDS, Keyword, check_room, each_line, first_word};
use life::Notation;
use names::Names;
pub(super) use parameters::WORLD_SETTING;
use words::Words;

use super::fixed::Fixed;
use super::memory::{MAX_BYTES, MEGABYTE};
use super::program::{
    Initial, Kingdom, MAX_SIDE, MAX_STATES, MAX_VARIABLES, Placement, Program, State, StateId,
    Variable, VariableIndex,
};
use super::simulation::bytes_needed;
use crate::engine::settings::Parameter;
use crate::engine::settings::source::Source;
use crate::render::text::quoted;

const VOID: &str = "void";
const END: &str = "end";
const TRACE: &str = "trace";

#[derive(Default)]
struct Reader<'a> {
    /// The size, and the line that gave it.
    world: Option<(Size, usize)>,
    states: Vec<State>,
    /// The state that the current line belongs to. Above the first state's line it is `void`.
    current: usize,
    state_names: Names<'a>,
    variable_names: Names<'a>,
    emitted: Names<'a>,
    sensed: Names<'a>,
    /// The variables that the current state emits, whether or not any state senses them.
    emitters: Vec<VariableIndex>,
    placements: Vec<Placement>,
    cells_placed: usize,
    rule_lines: Vec<RuleLine>,
    /// The state and slot of each variable whose `var` line uses a parameter.
    adjustable: Vec<(usize, VariableIndex)>,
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

fn read_any(source: Source<'_>, parameters: &[Parameter]) -> Result<(Program, Vec<Error>), Error> {
    match Notation::of(source) {
        Some(notation) => {
            let pattern = life::translate(source, notation)?;
            let (mut program, _) = read_world(Source { text: &pattern.world, ..source }, &[])?;
            program.placements.push(pattern.live_cells);
            Ok((program, pattern.warnings))
        }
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
    reader.current = 0;
    each_line(source, parameters, |keyword, words| reader.resolve(keyword, words, size))?;

    let program = Program {
        size,
        fields: reader.sensed.len(),
        end: reader.state_names.find(END).map(|index| StateId(index as u8)),
        states: reader.states,
        placements: reader.placements,
    };
    check_memory(&program).map_err(|why| source.error(line, why))?;
    let warnings = dead_rules::warnings(source, &program, &reader.rule_lines, &reader.adjustable);
    Ok((program, warnings))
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

impl<'a> Reader<'a> {
    fn declare(&mut self, keyword: Keyword, mut words: Words<'a>) -> Result<(), Error> {
        match keyword {
            Keyword::World => self.declare_world(words),
            Keyword::State(kingdom) => self.declare_state(kingdom, words),
            Keyword::Param | Keyword::Agent => Ok(()),
            _ if self.current == 0 => {
                Err(words.word_error("needs a mineral, vegetal or animal line above it"))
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
            return Err(words.word_error(format_args!("was already given on line {line}")));
        }
        let mut side = |what| match words.whole(what)? {
            length @ 1..=MAX_SIDE => Ok(length),
            _ => Err(words.word_error(format_args!("cannot be {what}; it takes 1-{MAX_SIDE}"))),
        };
        let size = Size::new(side("the number of rows")?, side("the number of columns")?);
        self.world = Some((size, words.line));
        self.states[StateId::VOID.index()].paint = paint::read(&mut words)?;
        words.finish()
    }

    fn declare_state(&mut self, kingdom: Kingdom, mut words: Words<'a>) -> Result<(), Error> {
        let name = words.name("a name for the state")?;
        check_room(&words, self.states.len() - 1, MAX_STATES, "states")?;
        self.current = self.state_names.add(name);
        if self.current == StateId::VOID.index() {
            return Err(words.word_error("is an empty cell, and the 'world' line gives its colour"));
        } else if self.current < self.states.len() {
            return Err(words.word_error("is already a state"));
        }
        let paint = paint::read(&mut words)?;
        self.states.push(State { name: name.into(), kingdom, paint, ..State::default() });
        words.finish()
    }

    fn declare_variable(&mut self, mut words: Words<'a>) -> Result<(), Error> {
        let name = self.variable_names.add(words.name("a name for the variable")?);
        if words.parameter(words.last()).is_some() {
            return Err(words.word_error("is already a parameter; give the variable another name"));
        }
        let state = &mut self.states[self.current];
        if state.slot_of(name).is_some() {
            return Err(
                words.word_error(format_args!("is already a variable of {}", quoted(&state.name)))
            );
        }
        check_room(&words, state.variables.len(), MAX_VARIABLES, "variables in a state")?;
        let initial = Initial::Number(Fixed::ZERO);
        state.variables.push(Variable { name, initial, per_step: Fixed::ZERO });
        Ok(())
    }
}
