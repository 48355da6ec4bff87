//! A tokeniser for one line. Every error names the word and says what was expected there.

use alloc::format;
use alloc::string::String;
use core::fmt::Display;

use dot64_core::Error;

use crate::builtin::oscar::fixed::Fixed;
use crate::builtin::oscar::program::Chance;
use crate::engine::settings::Parameter;
use crate::engine::settings::source::{Source, quotient};
use crate::render::text::{is_printable, quoted};

const MAX_NUMBER: f64 = 1e9;
const MAX_NAME_LETTERS: usize = 40;
const CHANCE: &str = "chance";

/// Each of these signs is a word by itself, so that `hot<2` needs no spaces.
const SIGNS: &[char] = &['(', ')', '<', '>', '='];
/// The signs in an `agent` line. In other lines, a comma is a decimal point.
const LIST_SIGNS: &[char] = &['(', ')', '<', '>', '=', ',', ':'];

#[derive(Clone)]
pub(super) struct Words<'a> {
    source: Source<'a>,
    pub(super) line: usize,
    rest: &'a str,
    signs: &'static [char],
    /// The syntax of this kind of line, for error messages.
    form: &'static str,
    last: &'a str,
    parameters: &'a [Parameter],
    /// Whether a number taken so far was a parameter.
    pub(super) is_adjustable: bool,
}

impl<'a> Words<'a> {
    pub(super) fn new(
        source: Source<'a>,
        line: usize,
        text: &'a str,
        parameters: &'a [Parameter],
    ) -> Self {
        Self {
            source,
            line,
            rest: text,
            signs: SIGNS,
            form: "",
            last: "",
            parameters,
            is_adjustable: false,
        }
    }

    pub(super) fn of_form(self, form: &'static str) -> Self {
        Self { form, ..self }
    }

    pub(super) fn with_lists(self) -> Self {
        Self { signs: LIST_SIGNS, ..self }
    }

    /// The word that was read last.
    pub(super) fn last(&self) -> &'a str {
        self.last
    }

    pub(super) fn peek(&self) -> Option<&'a str> {
        let first = self.rest.chars().next()?;
        let ends_word = |c: char| c.is_whitespace() || self.signs.contains(&c);
        let length = self.rest.find(ends_word).unwrap_or(self.rest.len());
        Some(&self.rest[..length.max(first.len_utf8())])
    }

    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, Error> {
        let word = self.peek().ok_or_else(|| {
            self.syntax_error(format_args!("expected {what} after {}", quoted(self.last)))
        })?;
        (self.last, self.rest) = (word, self.rest[word.len()..].trim_start());
        Ok(word)
    }

    /// Takes the next word if it is this one.
    pub(super) fn skip(&mut self, sign: &str) -> bool {
        self.peek() == Some(sign) && self.word(sign).is_ok()
    }

    pub(super) fn sign(&mut self, sign: &str) -> Result<(), Error> {
        if self.skip(sign) { Ok(()) } else { self.parsed(&quoted(sign), |_| None) }
    }

    pub(super) fn parsed<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        let word = self.word(what)?;
        parse(word)
            .ok_or_else(|| self.syntax_error(format_args!("expected {what}, not {}", quoted(word))))
    }

    pub(super) fn name(&mut self, what: &str) -> Result<&'a str, Error> {
        let name = self.parsed(what, |word| is_name(word).then_some(word))?;
        if name.chars().count() > MAX_NAME_LETTERS {
            return Err(self.word_error(format_args!("is longer than {MAX_NAME_LETTERS} letters")));
        }
        Ok(name)
    }

    /// The value of a word that is a parameter's name, with or without a minus sign.
    pub(super) fn parameter(&self, word: &str) -> Option<f64> {
        let (sign, name) = word.strip_prefix(['-', '−', '–']).map_or((1.0, word), |it| (-1.0, it));
        self.parameters.iter().find(|each| each.is_called(name)).map(|each| sign * each.value())
    }

    pub(super) fn parameter_names(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.parameters.iter().map(Parameter::name)
    }

    /// Takes a parameter, or else a number as `parse` reads it.
    fn value(&mut self, what: &str, parse: fn(&str) -> Option<f64>) -> Result<f64, Error> {
        let word = self.peek().unwrap_or_default();
        if let Some(value) = self.parameter(word) {
            self.is_adjustable = true;
            return self.word(what).map(|_| value);
        }
        if word.starts_with(char::is_alphabetic) && !self.parameters.is_empty() {
            self.word(what)?;
            return Err(self.unknown(format_args!("{what} or a parameter"), self.parameter_names()));
        }
        self.parsed(what, parse)
    }

    pub(super) fn number(&mut self) -> Result<Fixed, Error> {
        let number = self.value("a number", quotient)?;
        let fixed = Fixed::nearest(number);
        if number.abs() > MAX_NUMBER {
            Err(self.word_error(format_args!("is too large; numbers go up to {MAX_NUMBER}")))
        } else if fixed == Fixed::ZERO && number != 0.0 {
            Err(self.word_error("is too small; numbers have six decimals"))
        } else {
            Ok(fixed)
        }
    }

    /// Reads a whole number, written as digits or as a parameter. Too many digits give a number
    /// that is above every limit.
    pub(super) fn whole(&mut self, what: &str) -> Result<usize, Error> {
        let number = self.value(what, |word| {
            let is_whole = word.bytes().all(|byte| byte.is_ascii_digit());
            is_whole.then(|| word.parse().unwrap_or(u32::MAX).into())
        })?;
        if f64::from(number as u32) != number {
            return Err(self.word_error("cannot stand here, as it is not a whole number from 0"));
        }
        Ok(number as usize)
    }

    pub(super) fn is_at_chance(&self) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(CHANCE))
    }

    /// Takes `chance NUMBER`, if that comes next.
    pub(super) fn chance(&mut self) -> Result<Option<Chance>, Error> {
        if !self.is_at_chance() {
            return Ok(None);
        }
        self.word(CHANCE)?;
        // From here on a comma is a decimal point, as in `0,5`, even in an `agent` line.
        self.signs = SIGNS;
        let chance = Chance::new(self.number()?).map(Some);
        chance.ok_or_else(|| self.word_error("cannot be a chance; it takes 0 to 1, such as 1/10"))
    }

    pub(super) fn finish(&self) -> Result<(), Error> {
        self.peek().map_or(Ok(()), |word| {
            Err(self.syntax_error(format_args!("unexpected {}", quoted(word))))
        })
    }

    pub(super) fn error(&self, message: impl Display) -> Error {
        self.source.error(self.line, message)
    }

    /// An error about the word that was read last.
    pub(super) fn word_error(&self, complaint: impl Display) -> Error {
        let word = quoted(self.last);
        match self.parameter(self.last).filter(|_| self.is_adjustable) {
            Some(value) => self.error(format_args!("{word}, which is {value}, {complaint}")),
            None => self.error(format_args!("{word} {complaint}")),
        }
    }

    pub(super) fn syntax_error(&self, message: impl Display) -> Error {
        self.error(format_args!("{message}; write: {}", self.form))
    }

    /// An error which says that the last word is not `what` it should be, and suggests one of
    /// `known`.
    pub(super) fn unknown<'b>(
        &self,
        what: impl Display,
        known: impl Iterator<Item = &'b str> + Clone,
    ) -> Error {
        self.word_error(format_args!("is not {what}; {}", advice(self.last, known)))
    }
}

pub(super) fn is_name(word: &str) -> bool {
    quotient(word).is_none() && word.chars().all(|c| is_printable(c) && !LIST_SIGNS.contains(&c))
}

fn advice<'a>(word: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const LISTED: usize = 12;
    if let Some(meant) = crate::render::text::spelling::nearest(word, known.clone()) {
        return format!("did you mean {}?", quoted(meant));
    }
    let listed: alloc::vec::Vec<_> = known.clone().take(LISTED).collect();
    match known.count() {
        0 => "there is none".into(),
        1..=LISTED => format!("choose from {}", listed.join(", ")),
        _ => format!("choose from {}...", listed.join(", ")),
    }
}
