//! Wraps TOML values with their key and their line, so that every error can name both.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::array;
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

use dot64_core::SIDE;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The most characters of the file's own text that a message repeats.
const QUOTED_CHARS: usize = 40;

/// The reason why a board file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The cause and what is allowed. It holds no control codes.
    pub message: String,
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl core::error::Error for FileError {}

pub(super) type Result<T> = core::result::Result<T, FileError>;

pub(super) fn error_at(text: &str, offset: usize, message: &str) -> FileError {
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    FileError { line: line_at(text, offset), message: message.chars().map(printable).collect() }
}

fn line_at(text: &str, offset: usize) -> usize {
    // An error at the very end of the file is reported on the last line that is not empty.
    1 + text.trim_end().bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn excerpt(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(QUOTED_CHARS).collect()
}

/// The keys at the top of the file, or those under one `[heading]`.
pub(super) struct FileSection<'a> {
    text: &'a str,
    offset: usize,
    table: &'a DeTable<'a>,
}

impl<'a> FileSection<'a> {
    pub(super) fn root(text: &'a str, table: &'a DeTable<'a>) -> Self {
        Self { text, offset: 0, table }
    }

    /// Fails at the first key that is not one of `keys`.
    pub(super) fn allow(&self, keys: &[&str]) -> Result<()> {
        let unknown = self.table.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        unknown.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let (name, keys) = (excerpt(key.get_ref()), keys.join(", "));
            let message = format!("unknown key `{name}`; allowed here: {keys}");
            Err(error_at(self.text, key.span().start, &message))
        })
    }

    pub(super) fn get(&self, key: &'static str) -> Option<KeyValue<'a>> {
        self.table.get(key).map(|value| KeyValue { text: self.text, key, value })
    }

    pub(super) fn require(&self, key: &'static str, example: &str) -> Result<KeyValue<'a>> {
        self.get(key).ok_or_else(|| self.error_near(key, &format!("`{example}` is missing")))
    }

    /// Reads an optional key.
    pub(super) fn read<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(KeyValue<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads an optional boolean, which is false by default.
    pub(super) fn flag(&self, key: &'static str) -> Result<bool> {
        self.get(key).map_or(Ok(false), |flag| {
            flag.value.get_ref().as_bool().ok_or_else(|| flag.expected("true or false"))
        })
    }

    /// Makes an error on the line of `key`, or on the line of the heading if the key is missing.
    pub(super) fn error_near(&self, key: &'static str, message: &str) -> FileError {
        let offset = self.get(key).map_or(self.offset, |near| near.value.span().start);
        error_at(self.text, offset, message)
    }
}

#[derive(Clone, Copy)]
pub(super) struct KeyValue<'a> {
    text: &'a str,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> KeyValue<'a> {
    pub(super) fn key(self) -> &'static str {
        self.key
    }

    pub(super) fn line(self) -> usize {
        line_at(self.text, self.value.span().start)
    }

    pub(super) fn error(self, message: &str) -> FileError {
        error_at(self.text, self.value.span().start, message)
    }

    pub(super) fn expected(self, allowed: &str) -> FileError {
        let found = excerpt(self.text.get(self.value.span()).unwrap_or_default());
        self.error(&format!("`{}` has {found}, which must be {allowed}", self.key))
    }

    pub(super) fn section(self) -> Result<FileSection<'a>> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.expected(&format!("a [{}] heading", self.key)))?;
        Ok(FileSection { text: self.text, offset: self.value.span().start, table })
    }

    pub(super) fn integer(self) -> Option<i64> {
        let digits = self.value.get_ref().as_integer()?;
        i64::from_str_radix(digits.as_str(), digits.radix()).ok()
    }

    pub(super) fn whole<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.within(self.integer().and_then(|number| number.try_into().ok()), range, "whole number")
    }

    pub(super) fn decimal(self, range: RangeInclusive<f32>) -> Result<f32> {
        let number = match self.value.get_ref() {
            DeValue::Float(digits) => digits.as_str().parse().ok(),
            _ => self.integer().map(|number| number as f32),
        };
        self.within(number, range, "number")
    }

    fn within<T>(self, number: Option<T>, range: RangeInclusive<T>, noun: &str) -> Result<T>
    where
        T: PartialOrd + Display,
    {
        let refusal =
            || self.expected(&format!("a {noun} from {} to {}", range.start(), range.end()));
        number.filter(|number| range.contains(number)).ok_or_else(refusal)
    }

    pub(super) fn keyword<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.value.get_ref().as_str().map(str::trim);
        let chosen = choices.iter().find(|(name, _)| Some(*name) == word);
        chosen.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.expected(&names.join(" or "))
        })
    }

    /// Reads a string that must be the name of one of `all`.
    pub(super) fn named<T: Copy, const N: usize>(
        self,
        all: [T; N],
        name: fn(T) -> &'static str,
    ) -> Result<T> {
        self.keyword(&all.map(|choice| (name(choice), choice)))
    }

    pub(super) fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// Reads a list of exactly `length` entries.
    pub(super) fn list<T>(
        self,
        length: usize,
        mut read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let list = self.value.get_ref().as_array();
        let list =
            list.ok_or_else(|| self.expected(&format!("a list of {length}, in square brackets")))?;
        let entries = list.iter().map(|value| read(Self { value, ..self }));
        let entries = entries.collect::<Result<Vec<_>>>()?;
        if entries.len() != length {
            let (key, found) = (self.key, entries.len());
            return Err(self.error(&format!("`{key}` has {found} entries, and needs {length}")));
        }
        Ok(entries)
    }

    /// Reads a list with one entry for each row or column.
    pub(super) fn eight<T: Copy>(self, read: impl FnMut(Self) -> Result<T>) -> Result<[T; SIDE]> {
        self.list(SIDE, read).map(|entries| array::from_fn(|index| entries[index]))
    }
}
