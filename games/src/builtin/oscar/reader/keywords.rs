//! The keywords that start a line, and the loop that reads a file line by line.

use dot64_core::Error;

use super::words::Words;
use crate::builtin::oscar::program::Kingdom;
use crate::engine::settings::Parameter;
use crate::engine::settings::source::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    World,
    Param,
    State(Kingdom),
    Var,
    Field,
    Sensor,
    Status,
    Birth,
    Trace,
    Agent,
}

/// Each keyword, with the syntax of its line for error messages.
pub(super) const KEYWORDS: [(Keyword, &str); 12] = [
    (Keyword::World, "world ROWS COLS COLOUR"),
    (Keyword::Param, "param NAME DEFAULT MIN MAX"),
    (Keyword::State(Kingdom::Mineral), "mineral STATE COLOUR"),
    (Keyword::State(Kingdom::Vegetal), "vegetal STATE COLOUR"),
    (Keyword::State(Kingdom::Animal), "animal STATE COLOUR"),
    (Keyword::Var, "var NAME [INITIAL [PER_STEP]]"),
    (Keyword::Field, "field NAME PER_CELL"),
    (Keyword::Sensor, "sensor VARIABLE FIELD WEIGHT"),
    (Keyword::Status, "status [VARIABLE <|<=|=|>=|> NUMBER] STATE [chance NUMBER]"),
    (Keyword::Birth, "birth [VARIABLE <|<=|=|>=|> NUMBER] STATE [chance NUMBER]"),
    (Keyword::Trace, "trace [VARIABLE <|<=|=|>=|> NUMBER] STATE [chance NUMBER]"),
    (Keyword::Agent, "agent STATE|(STATE,STATE...) (ROWS,COLS)... [chance NUMBER]"),
];

pub(super) fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or(line)
}

pub(super) fn each_line<'a>(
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

/// Returns an error if `count` has reached its limit, so that no more can be added.
pub(super) fn check_room(
    words: &Words<'_>,
    count: usize,
    limit: usize,
    things: &str,
) -> Result<(), Error> {
    if count < limit {
        return Ok(());
    }
    Err(words.word_error(format_args!("is one too many; the limit is {limit} {things}")))
}
