//! Levels: mazes, boards, robots and worlds, built in or read from a user's file.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Setting, Value};
use crate::engine::settings::source::{Source, decode, decode_keeping_tabs};
use crate::render::text::printable;
use dot64_core::Error;

/// No game takes a larger file, so a front end need never read more than one byte beyond this.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// A kind of file that a game reads, such as a maze. See [`Setting::format`].
#[derive(Debug)]
pub struct LevelFormat {
    /// What such a file is called in messages, such as "map".
    pub(crate) noun: &'static str,
    /// How the name of such a file usually ends, without the dot.
    pub(crate) extension: &'static str,
    /// Whether its reader sees tabs. To others they are spaces.
    pub(crate) keeps_tabs: bool,
    /// At most [`MAX_FILE_BYTES`].
    pub(crate) max_bytes: usize,
    /// Names and texts, one level each.
    pub(crate) built_in: &'static [(&'static str, &'static str)],
    /// How many of those were in the first release. Any later one gives way to a user's file of its
    /// name, which saved settings and records may name.
    pub(crate) reserved: usize,
    /// Whether a file is meant to be of this kind; asked only where a game reads several kinds.
    pub(crate) claims: fn(Source<'_>) -> bool,
    /// Counts the lines that look like this kind and no other, even in a file with mistakes.
    pub(crate) typical_lines: fn(Source<'_>) -> usize,
    /// Reads the whole file, and counts its levels: at least one.
    pub(crate) check: fn(Source<'_>) -> Result<usize, Error>,
    /// What is probably not as the author meant, in a file that passes the check.
    pub(crate) warnings: fn(Source<'_>) -> Vec<Error>,
}

impl LevelFormat {
    /// What such a file is called, such as "map". No two formats share it.
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    /// How the name of such a file usually ends, without the dot.
    pub fn extension(&self) -> &'static str {
        self.extension
    }

    /// The size of the largest file that is read.
    pub fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// The name and the text of each built-in level.
    pub fn built_in(&self) -> &'static [(&'static str, &'static str)] {
        self.built_in
    }

    /// The text of a file, as [`decode`] gives it, but with any tabs that mean something here.
    pub fn decode(&self, bytes: &[u8]) -> String {
        if self.keeps_tabs { decode_keeping_tabs(bytes) } else { decode(bytes) }
    }

    /// Reads a file as one of this kind, and gives its warnings. They and the error begin with
    /// `PATH:LINE:` where there is a line to blame.
    ///
    /// # Errors
    /// If it cannot be played.
    pub fn review(&'static self, path: &str, bytes: &[u8]) -> Result<Vec<Error>, Error> {
        let file = LevelFile::read(&[self], path, bytes)?;
        Ok((self.warnings)(Source { path, text: &file.text }))
    }

    /// The format that a file was most likely written in, where no game has been named. The file
    /// may have mistakes. Of formats that fit equally well, the first is taken.
    ///
    /// An extension that only one format has decides. Otherwise the file's lines do. Reading without
    /// an error proves little, since almost any text with one `P` in it is a map.
    pub fn guess(formats: &[&'static Self], path: &str, bytes: &[u8]) -> Option<&'static Self> {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let mut named = formats.iter().filter(|it| it.extension.eq_ignore_ascii_case(extension));
        if let (Some(only), None) = (named.next(), named.next()) {
            return Some(only);
        }
        let text = decode(&bytes[..bytes.len().min(MAX_FILE_BYTES)]);
        formats.iter().copied().min_by_key(|format| {
            let typical_lines = (format.typical_lines)(Source { path, text: &text });
            let is_clean = format.review(path, bytes).is_ok_and(|warnings| warnings.is_empty());
            Reverse((is_clean && typical_lines > 0, typical_lines, is_clean))
        })
    }
}

/// The level that a setting names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChosenLevel<'a> {
    pub(crate) name: &'a str,
    pub(crate) source: Source<'a>,
    /// Which of the file's levels, from 0.
    pub(crate) index: usize,
}

/// A user's file that has passed its format's check.
#[derive(Clone, Debug)]
pub struct LevelFile {
    pub(super) format: &'static LevelFormat,
    pub(crate) path: String,
    pub(crate) name: String,
    pub(crate) text: String,
    levels: usize,
}

impl LevelFile {
    /// Its kind.
    pub fn format(&self) -> &'static LevelFormat {
        self.format
    }

    /// Where it was read from. It is empty for a file that came with a stored game.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What a setting calls its first level. The others are `NAME:2` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the file that holds a level: `boards` for both `boards` and `boards:2`.
    pub fn name_in(level: &str) -> &str {
        level.split(':').next().unwrap_or(level)
    }

    /// What was read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads a file as the first of `formats` that claims it, or else as the last.
    pub(super) fn read(
        formats: &[&'static LevelFormat],
        path: &str,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let refuse = |why: &str| Error::new(format_args!("{path}: {why}"));
        let last = formats.last().ok_or_else(|| refuse("this game reads no files"))?;
        let text = decode(&bytes[..bytes.len().min(MAX_FILE_BYTES)]);
        let is_claimed = |format: &&&LevelFormat| (format.claims)(Source { path, text: &text });
        let format = *formats.iter().find(is_claimed).unwrap_or(last);
        if bytes.len() > format.max_bytes {
            let LevelFormat { noun, max_bytes, .. } = format;
            return Err(refuse(&format!(
                "too large; the limit for {noun} files is {max_bytes} bytes"
            )));
        }
        let text = format.decode(bytes);
        let levels = (format.check)(Source { path, text: &text })?;
        Ok(Self { format, path: path.into(), name: stem(path), text, levels })
    }

    pub(super) fn is(&self, format: &LevelFormat) -> bool {
        self.format.noun == format.noun
    }

    /// Whether this value of a setting names one of the file's levels.
    pub(crate) fn has(&self, setting: &Setting, value: &Value) -> bool {
        let is_its_kind = setting.format.is_some_and(|format| self.is(format));
        matches!(value, Value::Word(name) if is_its_kind && self.index_of(name).is_some())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        match name.strip_prefix(&self.name)? {
            "" => Some(0),
            rest => {
                let number: usize = rest.strip_prefix(':')?.parse().ok()?;
                (2..=self.levels).contains(&number).then(|| number - 1)
            }
        }
    }

    /// The file's own name for its first level, then `name:2` and so on.
    pub(super) fn level_names(&self) -> Vec<String> {
        let later = (2..=self.levels).map(|number| format!("{}:{number}", self.name));
        [self.name.to_string()].into_iter().chain(later).collect()
    }

    pub(super) fn level<'a>(&'a self, name: &'a str) -> Option<ChosenLevel<'a>> {
        let index = self.index_of(name)?;
        Some(ChosenLevel { name, source: Source { path: &self.path, text: &self.text }, index })
    }
}

fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).trim();
    printable(if stem.is_empty() { file } else { stem })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::platform::CATALOGUE;
    use crate::testing::{rng, saved_forms};

    fn formats() -> Vec<&'static LevelFormat> {
        let settings = CATALOGUE.iter().flat_map(|entry| entry.settings);
        let mut formats: Vec<_> = settings.filter_map(|setting| setting.format).collect();
        formats.dedup_by_key(|format| format.noun);
        formats
    }

    fn guess(path: &str, text: impl AsRef<[u8]>) -> &'static str {
        LevelFormat::guess(&formats(), path, text.as_ref()).unwrap().noun
    }

    #[test]
    fn a_built_in_level_keeps_its_kind_with_any_one_typo() {
        const TYPOS: [&str; 10] = ["", "P", "p", "x", "#", ";", "_", ".", "7", "\n"];
        let mut rng = rng(1);
        for format in formats() {
            for (name, text) in format.built_in {
                assert_eq!(guess("a.txt", text), format.noun, "{name}");
                let places: Vec<_> = text.char_indices().collect();
                for typo in TYPOS.repeat(3) {
                    let (at, old) = places[rng.random_range(0..places.len())];
                    let text = [&text[..at], typo, &text[at + old.len_utf8()..]].concat();
                    assert_eq!(guess("a.txt", &text), format.noun, "{text}");
                }
            }
        }
    }

    #[test]
    fn a_short_file_with_a_mistake_keeps_its_kind_however_it_was_saved() {
        for (noun, text) in [
            ("world", "# Paul's stones\nwrold 3 3 black\nmineral stone red\n"),
            ("world", "x = 3, y = 3\nbo$2bo$3oP\n"),
            ("world", "!Glider\n.O.\n..P\nOOO\n"),
            ("program", "FT\nPS\nAL\nAL\nAL\nMI\n"),
            ("map", "#####\n#..G#\n#####\n"),
            ("terrain", "______\n__##__\n"),
            ("board", "S,S,C,C,C,E,E,I,I,K,K\n"),
        ] {
            for (form, bytes) in saved_forms(text) {
                assert_eq!(guess("a.txt", bytes), noun, "{form}: {text}");
            }
        }
    }

    #[test]
    fn an_extension_of_one_format_decides_and_other_text_gets_the_first_format() {
        assert_eq!(guess("a.RBT", "world 3 3 black"), "program");
        assert_eq!(guess("a.txt", "Dear Mr Page, here is my homework."), formats()[0].noun);
    }
}
