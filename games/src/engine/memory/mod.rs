//! What a game remembers between runs: a few named values, as text.
//!
//! | File | Holds |
//! |---|---|
//! | `mod.rs` | [`Memory`], which is the values themselves |
//! | `escape.rs` | How any text is written as one word |
//! | `stored.rs` | The text that the platforms store |
//! | `running.rs` | [`GameMemory`], which a running game reads and writes |
//!
//! The memory that a game starts with is part of its settings, so a replay starts from the same
//! memory as the first play did. A game changes only its own copy. The console decides which of
//! those changes are stored.

mod escape;
mod running;
mod stored;
#[cfg(test)]
mod tests;

use alloc::string::String;
use core::cmp::Ordering;
use core::ops::Range;

use escape::{escape_name, escape_value, unescape, unescaped_len};
pub(crate) use running::GameMemory;

/// The most bytes that the names and values of one game may have together.
pub(crate) const MAX_MEMORY_BYTES: usize = 1024;

/// A value that a game could not read is copied to its name followed by this and a number. The
/// copies have a limit of their own, so that they take no room from the game.
const COPY_MARK: &str = ".kept-";

/// The values that one game remembers, by name.
///
/// It is one string of `NAME=VALUE` lines, escaped and sorted by name. A map would take several
/// times the RAM, and a running game has several copies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory(String);

impl Memory {
    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name and its value, as the game gave them.
    pub fn iter(&self) -> impl Iterator<Item = (String, String)> {
        self.entries().map(|(name, value)| (unescape(name).into(), unescape(value).into()))
    }

    /// Each value as one word of the form `NAME=VALUE`, escaped.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    /// Each name and its value, escaped. The private methods below all take escaped text too.
    fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.words().filter_map(|word| word.split_once('='))
    }

    /// The value of a name, which is empty if there is none.
    fn get(&self, name: &str) -> &str {
        let line = &self.0[self.line_of(name)];
        line.get(name.len() + 1..line.len().saturating_sub(1)).unwrap_or("")
    }

    /// The bytes of a name's line. If it has none, the empty range at which its line belongs.
    fn line_of(&self, name: &str) -> Range<usize> {
        // A game may ask for many names in each update, and a scan would take a Pico 1 ms for each.
        let (bytes, mut low, mut high) = (self.0.as_bytes(), 0, self.0.len());
        while low < high {
            let before = bytes[low..low.midpoint(high)].iter().rposition(|&byte| byte == b'\n');
            let start = before.map_or(low, |at| low + at + 1);
            let up_to = |end: u8| bytes[start..].iter().take_while(move |&&byte| byte != end);
            let line = start..start + up_to(b'\n').count() + 1;
            match up_to(b'=').cmp(name.as_bytes()) {
                Ordering::Less => low = line.end,
                Ordering::Equal => return line,
                Ordering::Greater => high = line.start,
            }
        }
        low..low
    }

    /// Sets a value whatever its size, or removes the name if the value is empty.
    fn put(&mut self, name: &str, value: &str) {
        let line = self.line_of(name);
        self.0.drain(line.clone());
        if !value.is_empty() {
            for part in ["\n", value, "=", name] {
                self.0.insert_str(line.start, part);
            }
        }
    }

    /// Whether this value may be put. One that is no longer than the old one always may, so that a
    /// game can go on after two consoles together have filled its memory past the limit.
    fn has_room_for(&self, name: &str, value: &str) -> bool {
        let others = (self.entries())
            .filter(|&(each, _)| each != name && is_copy(each) == is_copy(name))
            .map(|(name, value)| unescaped_len(name) + unescaped_len(value));
        // The first two tests are quick, and settle nearly every case.
        unescaped_len(value) <= unescaped_len(self.get(name))
            || self.0.len() + name.len() + value.len() <= MAX_MEMORY_BYTES
            || others.sum::<usize>() + unescaped_len(name) + unescaped_len(value)
                <= MAX_MEMORY_BYTES
    }

    /// Sets a value as a person has typed it, with or without escapes. Returns false, and changes
    /// nothing, if there is no room for it.
    pub(crate) fn put_typed(&mut self, name: &str, value: &str) -> bool {
        let (name, value) = (unescape(name), unescape(value));
        let (name, value) = (escape_name(&name), escape_value(&value));
        let has_room = self.has_room_for(&name, &value);
        if has_room {
            self.put(&name, &value);
        }
        has_room
    }

    /// Makes the same changes here that turn `old` into `new`, and leaves all other names alone.
    pub(crate) fn apply_changes(&mut self, old: &Self, new: &Self) {
        for (name, _) in old.entries().chain(new.entries()) {
            if old.get(name) != new.get(name) {
                self.put(name, new.get(name));
            }
        }
    }
}

fn is_copy(name: &str) -> bool {
    name.contains(COPY_MARK)
}
