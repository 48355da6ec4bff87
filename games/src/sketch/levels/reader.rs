//! Splits a text into levels, and checks them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use dot64_core::Error;
use dot64_core::text::{is_printable, normalise};

use super::headings::{is_heading, skip_rest_of_heading};
use super::map::{LevelError, LevelMap};
use crate::engine::settings::source::Source;
use crate::sketch::world::{MAX_CELLS, MAX_SIDE};

pub(super) const MAX_LEVELS: usize = 1000;

/// A game's own check of one level.
pub(super) type Check = fn(&LevelMap) -> Result<(), LevelError>;

/// The text of a level file, or of a game's `LEVELS`.
#[derive(Clone, Copy)]
pub(super) struct LevelText<'a> {
    source: Source<'a>,
    /// The indentation that every row has, and that is not part of the levels.
    margin: &'a str,
}

/// The rows of one level, each with the number of its line.
pub(super) struct LevelRows<'a> {
    index: usize,
    rows: Vec<(usize, &'a str)>,
}

impl<'a> LevelText<'a> {
    /// A user's file, in which every leading space is a cell.
    pub(super) fn of_file(Source { path, text }: Source<'a>) -> Self {
        // `include_str!` keeps a file's byte-order mark.
        Self { source: Source { path, text: text.trim_start_matches('\u{feff}') }, margin: "" }
    }

    /// A string in a program. If it begins with a line break, it is taken to be indented with the
    /// code around it, and the indentation that all its rows share is ignored.
    pub(super) fn of_literal(source: Source<'a>) -> Self {
        let whole = Self::of_file(source);
        if !source.text.starts_with('\n') {
            return whole;
        }
        let indents = (whole.levels().flat_map(|level| level.rows))
            .map(|(_, row)| &row[..row.len() - row.trim_start_matches([' ', '\t']).len()]);
        let shared = indents.reduce(|shared, indent| {
            &shared[..iter::zip(shared.bytes(), indent.bytes()).take_while(|(a, b)| a == b).count()]
        });
        Self { margin: shared.unwrap_or(""), ..whole }
    }

    /// The text of a file that has the same levels on the same lines.
    pub(super) fn to_file(self) -> String {
        self.source.text.lines().flat_map(|line| [self.without_margin(line), "\n"]).collect()
    }

    fn without_margin(self, line: &'a str) -> &'a str {
        line.strip_prefix(self.margin).unwrap_or(line).trim_end()
    }

    /// The levels, in order. They have not been checked.
    pub(super) fn levels(self) -> impl Iterator<Item = LevelRows<'a>> {
        let mut lines = self.source.raw_lines();
        (0..).map_while(move |index| {
            let mut rows = Vec::new();
            while let Some((number, line)) = lines.next() {
                if is_heading(line) {
                    skip_rest_of_heading(line, &mut lines);
                } else if line.trim_start().starts_with(';') {
                    continue;
                } else if !line.trim().is_empty() {
                    rows.push((number, self.without_margin(line)));
                    continue;
                }
                // A heading or a blank line ends a level.
                if !rows.is_empty() {
                    break;
                }
            }
            (!rows.is_empty()).then_some(LevelRows { index, rows })
        })
    }

    /// Checks every level against the limits and with the game's own check. Returns their number.
    pub(super) fn check(self, check_level: Check) -> Result<usize, Error> {
        let mut count = 0;
        for level in self.levels() {
            let checked = level.check_rows().and_then(|()| check_level(&level.to_map()));
            checked.map_err(|error| self.locate(&level, &error))?;
            count += 1;
        }
        if count == 0 {
            return Err(self.source.error_at_end("there is no level; write rows of characters"));
        }
        Ok(count)
    }

    /// Adds the path, the line, the level's number and the column to an error.
    fn locate(self, level: &LevelRows<'_>, LevelError { at, message }: &LevelError) -> Error {
        let row = at.map_or(0, |at| usize::try_from(at.y).unwrap_or(0));
        let (line, _) = level.rows[row.min(level.rows.len() - 1)];
        let column =
            at.map(|at| format!(", column {}", at.x.max(0) as usize + 1 + self.margin.len()));
        let (number, column) = (level.index + 1, column.unwrap_or_default());
        self.source.error(line, format_args!("{message} (level {number}{column})"))
    }
}

impl<'a> LevelRows<'a> {
    pub(super) fn rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(|&(_, row)| row)
    }

    pub(super) fn to_map(&self) -> LevelMap {
        LevelMap::new(self.index, self.rows())
    }

    /// Checks the characters and the limits, before any memory is spent on the level's cells.
    fn check_rows(&self) -> Result<(), LevelError> {
        if self.index >= MAX_LEVELS {
            return Err(LevelError::new(format_args!(
                "too many levels; the limit is {MAX_LEVELS}"
            )));
        }
        let mut width = 0;
        for (y, row) in self.rows().enumerate() {
            let error =
                |x: usize, message: &str| Err(LevelError::at((x as i32, y as i32), message));
            if let Some((x, why)) =
                row.chars().enumerate().find_map(|(x, it)| Some((x, fault(it)?)))
            {
                return error(x, why);
            }
            let (length, height) = (row.chars().count(), y + 1);
            width = width.max(length);
            if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
                let message = format!(
                    "the level is too large, at {width}x{height} so far; the limit is {MAX_CELLS} \
                     cells, and {MAX_SIDE} on a side"
                );
                return error(length.min(MAX_SIDE + 1) - 1, &message);
            }
        }
        Ok(())
    }
}

/// Why a character cannot be a cell, if it cannot.
fn fault(character: char) -> Option<&'static str> {
    // A file has been normalised by now, but a game's own `LEVELS` has not.
    let is_invisible =
        || !character.is_ascii() && normalise(character.encode_utf8(&mut [0; 4])).trim().is_empty();
    match character {
        '\t' => Some("a tab could stand for any number of cells; use spaces"),
        _ if !is_printable(character) || is_invisible() => {
            Some("there is an invisible character; delete it, or type a plain space")
        }
        _ => None,
    }
}
