//! The `param` lines. They are read before all others, so a parameter may be used anywhere.

use alloc::vec::Vec;

use dot64_core::Error;

use super::keywords::{Keyword, check_room, each_line};
use super::life::Notation;
use super::words::Words;
use crate::engine::settings::Parameter;
use crate::engine::settings::source::Source;

/// The name of the setting that chooses a world. A parameter is a setting too, so none may have it.
pub(crate) const WORLD_SETTING: &str = "world";
const MAX_PARAMETERS: usize = 16;

/// Reads the file's parameters, each with its default value.
pub(super) fn read(source: Source<'_>) -> Result<Vec<Parameter>, Error> {
    let mut parameters = Vec::new();
    if Notation::of(source).is_none() {
        each_line(source, &[], |keyword, words| {
            if keyword == Keyword::Param {
                parameters.push(declaration(words, &parameters)?);
            }
            Ok(())
        })?;
    }
    Ok(parameters)
}

fn declaration(mut words: Words<'_>, earlier: &[Parameter]) -> Result<Parameter, Error> {
    let name = words.name("a name for the parameter")?;
    check_room(&words, earlier.len(), MAX_PARAMETERS, "parameters")?;
    if !name.starts_with(char::is_alphabetic) {
        return Err(words.word_error("cannot name a parameter; start it with a letter"));
    } else if name.eq_ignore_ascii_case(WORLD_SETTING) {
        return Err(words.word_error("is the setting that chooses a world; use another name"));
    } else if earlier.iter().any(|each| each.is_called(name)) {
        return Err(words.word_error("is already a parameter"));
    }
    let mut number = || words.number().map(|number| number.to_f64());
    let (default, min, max) = (number()?, number()?, number()?);
    words.finish()?;
    Parameter::new(name, default, min..=max).ok_or_else(|| {
        words.syntax_error(format_args!("the default, {default}, is not within {min} to {max}"))
    })
}
