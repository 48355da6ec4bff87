//! Splits a save file into lines that are parsed separately, so that a mistake in one does not
//! affect the others.

use dot64_core::toml::{QUOTES, is_blank, repair};
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// How many lines a list or a table in braces may be spread over.
const MAX_VALUE_LINES: usize = 200;
/// A file with more unreadable lines than this is treated as damaged.
const MAX_UNREADABLE: usize = 100;

pub(super) struct SourceLine {
    /// The line number in the file as it was read.
    pub(super) number: usize,
    /// The original text, with its line end. It includes all lines of a value that spans several.
    pub(super) text: String,
    /// The name of the table that this line is in or starts, in lower case.
    pub(super) heading: Option<String>,
    pub(super) kind: LineKind,
}

pub(super) enum LineKind {
    Blank,
    Heading,
    Assignment(Box<DocumentMut>),
    Unreadable,
}

/// Fails if too many lines are unreadable, with the number of the first.
pub(super) fn split(text: &str) -> Result<Vec<SourceLine>, usize> {
    let all: Vec<_> = text.split_inclusive('\n').collect();
    let (mut lines, mut unreadable, mut heading, mut at) = (Vec::new(), Vec::new(), None, 0);
    while let Some(&first) = all.get(at) {
        let (kind, length) = if is_blank(first) {
            (LineKind::Blank, 1)
        } else if let Some((name, rest)) = split_heading(first) {
            heading = Some(name.to_lowercase());
            (if is_blank(rest) { LineKind::Heading } else { LineKind::Unreadable }, 1)
        } else {
            assignment(&all[at..])
        };
        unreadable.extend(matches!(kind, LineKind::Unreadable).then_some(at + 1));
        if unreadable.len() > MAX_UNREADABLE {
            return Err(unreadable[0]);
        }
        let mut text = all[at..][..length].concat();
        text.extend((!text.ends_with('\n')).then_some('\n'));
        lines.push(SourceLine { number: at + 1, text, heading: heading.clone(), kind });
        at += length;
    }
    Ok(lines)
}

/// Parses the assignment that starts at the first of `lines`, and returns how many lines it takes.
fn assignment(lines: &[&str]) -> (LineKind, usize) {
    let toml = |length: usize| Some((lines[..length].concat().parse().ok()?, length));
    let value = lines[0].split_once('=').map_or("", |(_, value)| value.trim_start());
    let opens = ["[", "{", "\"\"\"", "'''"].iter().any(|mark| value.starts_with(mark));
    let longest = if opens { lines.len().min(MAX_VALUE_LINES) } else { 1 };
    let is_literal = |word: &str| matches!(word.parse(), Ok(Value::Integer(_) | Value::Boolean(_)));
    toml(1)
        .or_else(|| Some((repair(lines[0], is_literal).parse().ok()?, 1)))
        .or_else(|| (2..=longest).find_map(toml))
        .map_or((LineKind::Unreadable, 1), |(toml, length)| {
            (LineKind::Assignment(Box::new(toml)), length)
        })
}

/// Returns the name in a line that starts with `[`, and what follows its brackets.
fn split_heading(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim().strip_prefix('[')?.trim_start_matches('[');
    let (name, rest) = inside.split_at(inside.find([']', '#']).unwrap_or(inside.len()));
    Some((name.trim().trim_matches(QUOTES).trim(), rest.trim_start_matches(']')))
}

impl SourceLine {
    /// The name and the item that the line starts with.
    pub(super) fn assignment(&self) -> Option<(&str, &Item)> {
        let LineKind::Assignment(toml) = &self.kind else { return None };
        toml.iter().next()
    }

    /// Returns the table in which this line sets values, and those values. Above the first heading,
    /// such a line is `snake.speed = 7` or `snake = { speed = 7 }`.
    pub(super) fn values(&self) -> Option<(String, &dyn TableLike)> {
        match (&self.heading, &self.kind) {
            (Some(heading), LineKind::Assignment(toml)) => Some((heading.clone(), toml.as_table())),
            _ => {
                let (name, item) = self.assignment()?;
                Some((name.to_lowercase(), item.as_table_like()?))
            }
        }
    }

    /// Changes the value that the line starts with, and regenerates its text.
    pub(super) fn set_value(&mut self, value: Value) {
        let LineKind::Assignment(toml) = &mut self.kind else { return };
        if let Some((_, item)) = toml.iter_mut().next() {
            replace(item, value);
        }
        self.text = toml.to_string();
    }

    /// Changes the values that [`SourceLine::values`] returns, and regenerates the line's text.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut dyn TableLike)) {
        let LineKind::Assignment(toml) = &mut self.kind else { return };
        let values = match self.heading {
            Some(_) => Some(toml.as_table_mut() as &mut dyn TableLike),
            None => toml.iter_mut().next().and_then(|(_, item)| item.as_table_like_mut()),
        };
        values.map(change);
        self.text = toml.to_string();
    }
}

/// Replaces a value, and keeps any comment beside it.
pub(super) fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

pub(super) fn setting_text(value: &Value) -> Option<String> {
    match value {
        Value::String(word) => Some(word.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(is_on) => Some(if *is_on.value() { "on" } else { "off" }.into()),
        _ => None,
    }
}
