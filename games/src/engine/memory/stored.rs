//! The text in which every platform stores a game's memory. A person may edit it, so it has no
//! checksum.
//!
//! ```text
//! dot64 memory 1
//! name=Ada%20L
//! solved=3
//! ```

use alloc::format;
use alloc::string::String;

use super::Memory;
use super::escape::{escape_name, escape_value, unescape};

const HEADING: &str = "dot64 memory";
const VERSION: u32 = 1;

impl Memory {
    /// The longest stored text that is read. It holds a full memory and its copies, with every
    /// character escaped.
    pub const MAX_STORED_BYTES: usize = 16 * 1024;

    /// Reads a stored text. An empty one is an empty memory.
    ///
    /// # Errors
    /// If the text is damaged or from a newer version. The error is a phrase to follow the text's
    /// name, such as "is damaged in line 3".
    pub fn read(text: &str) -> Result<Self, String> {
        if text.len() > Self::MAX_STORED_BYTES {
            return Err(format!("is larger than {} bytes", Self::MAX_STORED_BYTES));
        }
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let damaged = |number: u32, why: &str| format!("is damaged in line {number}: {why}");
        if let Some((number, line)) = lines.next() {
            match line.strip_prefix(HEADING).and_then(|rest| rest.trim().parse::<u32>().ok()) {
                Some(VERSION) => {}
                Some(version) if version > VERSION => return Err("is from a newer dot64".into()),
                _ => return Err(damaged(number, "the first line must be 'dot64 memory 1'")),
            }
        }
        let mut memory = Self::default();
        for (number, line) in lines {
            memory.read_line(line).map_err(|why| damaged(number, why))?;
        }
        Ok(memory)
    }

    /// Adds a line of the form `NAME=VALUE`. It is not held to the limit, since what was stored
    /// must never be lost.
    pub(crate) fn read_line(&mut self, line: &str) -> Result<(), &'static str> {
        let is_text = !line.contains(|c: char| c.is_control() && c != '\t');
        let (name, value) =
            line.split_once('=').filter(|_| is_text).ok_or("a line is NAME=VALUE")?;
        let (name, value) = (unescape(name.trim()), unescape(value.trim()));
        let (name, value) = (escape_name(&name), escape_value(&value));
        if !["", &value].contains(&self.get(&name)) {
            return Err("this name already has another value");
        }
        self.put(&name, &value);
        Ok(())
    }

    /// The text to store, or `None` if there are no values.
    pub(crate) fn stored(&self) -> Option<String> {
        (!self.is_empty()).then(|| format!("{HEADING} {VERSION}\n{}", self.0))
    }
}
