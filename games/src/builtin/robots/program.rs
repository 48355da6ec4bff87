//! Reads a robot's program from an `.rbt` file, which holds a description, the emergency
//! instruction, and then the steps.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::{Dir, Error};

use super::instruction::{DIRECTIONS, GO, Instruction, Language, ProgramStep, TEST, WORDS};
use crate::engine::settings::source::Source;
use crate::render::text::quoted;

const MIN_STEPS: usize = 5;
const MAX_STEPS: usize = 20;
const COMMENT: char = ';';
const DIRECTION_HELP: &str =
    "UP, DOWN, LEFT or RIGHT, or in French H (up), B (down), G (left) or D (right)";
const EMERGENCY_HELP: &str = "AL, MI, IN, PS or FT";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RobotProgram {
    pub(super) description: String,
    pub(super) emergency: Instruction,
    pub(super) steps: ArrayVec<ProgramStep, MAX_STEPS>,
}

pub(super) fn read(source: Source<'_>) -> Result<RobotProgram, Error> {
    let (number, first) = source.lines(None).next().unwrap_or((1, ""));
    let description = first.strip_prefix(COMMENT).ok_or_else(|| {
        let found = if first.is_empty() { "an empty file".into() } else { quoted(first) };
        let rule = "a program starts with a description, such as '; My first robot'";
        source.error(number, format_args!("{rule}; found {found}"))
    })?;

    let mut lines = source.lines(Some(COMMENT));
    let (number, line) = lines.next().ok_or_else(|| {
        source.error_at_end(format_args!("the emergency instruction is missing: {EMERGENCY_HELP}"))
    })?;
    let emergency = emergency(line).map_err(|why| source.error(number, why))?;

    let mut steps = ArrayVec::new();
    for (number, line) in lines {
        let step = step(line).map_err(|why| source.error(number, why))?;
        steps.try_push(step).map_err(|_| {
            source.error(
                number,
                format_args!("too many steps; a program has {MIN_STEPS} to {MAX_STEPS}"),
            )
        })?;
    }
    if steps.len() < MIN_STEPS {
        return Err(source.error_at_end(format_args!(
            "too few steps; a program has {MIN_STEPS} to {MAX_STEPS} after its emergency \
             instruction, and this one has {}",
            steps.len()
        )));
    }
    Ok(RobotProgram { description: description.trim().into(), emergency, steps })
}

/// Counts the lines that look like part of a program, which helps to guess which game a file is
/// for.
pub(super) fn typical_lines(source: Source<'_>) -> usize {
    let descriptions = source.lines(None).take(1).filter(|(_, line)| line.starts_with(COMMENT));
    let steps = source.lines(Some(COMMENT)).filter(|(_, line)| step(line).is_ok());
    descriptions.count() + steps.count()
}

/// Warns about `DD D` in a program that has English directions, where it was probably meant as
/// "down".
pub(super) fn warnings(source: Source<'_>) -> Vec<Error> {
    let moves = source.lines(Some(COMMENT)).filter_map(|(number, line)| match step(line) {
        Ok(ProgramStep::Do(Instruction::Go(dir, language))) => Some((number, dir, language)),
        _ => None,
    });
    let has_english = moves.clone().any(|(.., language)| language == Language::English);
    let why = "DD D goes right, as D is for droite; write DD RIGHT or DD DOWN";
    moves
        .filter(|&(_, dir, language)| {
            has_english && (dir, language) == (Dir::RIGHT, Language::French)
        })
        .map(|(number, ..)| source.error(number, why))
        .collect()
}

fn emergency(line: &str) -> Result<Instruction, String> {
    look_up(&WORDS, line).filter(|instruction| instruction.line_of_fire().is_none()).ok_or_else(
        || {
            format!(
                "{} cannot be the emergency instruction; it is one of {EMERGENCY_HELP}",
                quoted(line)
            )
        },
    )
}

fn step(line: &str) -> Result<ProgramStep, String> {
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let step = if first.eq_ignore_ascii_case(TEST) {
        ProgramStep::Test { near: branch(words.next())?, far: branch(words.next())? }
    } else if first.eq_ignore_ascii_case(GO) {
        ProgramStep::Do(go(words.next())?)
    } else {
        ProgramStep::Do(look_up(&WORDS, first).ok_or_else(|| {
            let known = "DD, AL, PS, FT, MI, IN, TH, TV and TT";
            format!("unknown instruction {}; the instructions are {known}", quoted(first))
        })?)
    };
    match words.next() {
        None => Ok(step),
        Some(extra) => Err(format!(
            "unexpected {} after {step}; write one step a line, and {COMMENT} before a comment",
            quoted(extra)
        )),
    }
}

fn go(word: Option<&str>) -> Result<Instruction, String> {
    let word = word.ok_or_else(|| format!("{GO} needs a direction: {DIRECTION_HELP}"))?;
    let unknown = || format!("unknown direction {}; {GO} takes {DIRECTION_HELP}", quoted(word));
    look_up(&DIRECTIONS, word).ok_or_else(unknown)
}

fn branch(word: Option<&str>) -> Result<Instruction, String> {
    let word = word.ok_or("TT needs two instructions, for an enemy near and for none: TT MI PS")?;
    look_up(&WORDS, word).ok_or_else(|| {
        format!("{} cannot follow TT; it takes two of AL, MI, IN, PS, FT, TH and TV", quoted(word))
    })
}

fn look_up(table: &[(&str, Instruction)], word: &str) -> Option<Instruction> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, meaning)| meaning)
}
