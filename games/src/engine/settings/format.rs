//! The kinds of level file that games read: mazes, boards, robots and worlds.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;

use dot64_core::Error;
use dot64_core::text::{normalise, normalise_keeping_tabs};

use super::source::{ChosenLevel, Source};

/// The size of the largest level file of any kind. A front end refuses larger ones before it
/// decodes them.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// A kind of level file, such as a Pac-Man map, and the functions that check it.
#[derive(Debug)]
pub struct LevelFormat {
    /// What messages call such a file, such as "map".
    pub(crate) noun: &'static str,
    /// The usual extension of such a file, without the dot.
    pub(crate) extension: &'static str,
    /// Whether tabs mean something in this format. Otherwise they are replaced by spaces.
    pub(crate) keeps_tabs: bool,
    /// The size limit, at most [`MAX_FILE_BYTES`]. Each character counts as one byte, so that the
    /// limit does not depend on the file's encoding.
    pub(crate) max_bytes: usize,
    /// The name and the text of each built-in level.
    pub(crate) built_in: &'static [(&'static str, &'static str)],
    /// How many built-in levels the first release had. Their names are reserved. The name of a later
    /// one is not, because saved settings and records may already use it for a user's file.
    pub(crate) reserved: usize,
    /// If this is set, `built_in` is a single text, whose levels are named by their numbers.
    pub(crate) numbered: Option<&'static NumberedLevels>,
    /// Tells whether a file is of this kind. It is asked only if a game reads several kinds.
    pub(crate) claims: fn(Source<'_>) -> bool,
    /// Counts the lines that look like this kind and no other, even in a file with mistakes.
    pub(crate) typical_lines: fn(Source<'_>) -> usize,
    /// Reads the whole file, and returns its number of levels, which is at least one.
    pub(crate) check: fn(Source<'_>) -> Result<usize, Error>,
    /// Lists the likely mistakes in a file that has passed the check.
    pub(crate) warnings: fn(Source<'_>) -> Vec<Error>,
}

/// The functions that a format with numbered levels provides. They are called through pointers, so
/// that a console with only the built-in games does not link them.
#[derive(Debug)]
pub(crate) struct NumberedLevels {
    /// Counts the levels of a text.
    pub(crate) count: fn(&str) -> usize,
    /// Turns the built-in text into the text of a file with the same levels.
    pub(crate) to_file: fn(&str) -> String,
    /// Lists the characters that the rows of the built-in text use.
    pub(crate) characters: fn(&str) -> String,
    /// Hashes the rows of each level, from the given one to the last of its file. Records and
    /// journals store these hashes, so they must never change.
    pub(crate) hashes: for<'a> fn(ChosenLevel<'a>) -> Box<dyn Iterator<Item = u32> + 'a>,
}

impl LevelFormat {
    /// What messages call such a file, such as "map". No two formats of one game have the same noun.
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    /// Whether this is the format of a user's game, whose levels are played in order.
    pub fn is_numbered(&self) -> bool {
        self.numbered.is_some()
    }

    /// The characters that the built-in levels of a user's game are made of, besides spaces.
    pub fn characters(&self) -> Option<String> {
        Some((self.numbered?.characters)(self.built_in.first()?.1))
    }

    /// The usual extension of such a file, without the dot.
    pub fn extension(&self) -> &'static str {
        self.extension
    }

    /// The size limit of such a file.
    pub fn max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// The name and the text of each built-in file, for a user to copy.
    pub fn built_in(&self) -> Vec<(&'static str, String)> {
        let to_file =
            |text: &str| self.numbered.map_or_else(|| text.into(), |it| (it.to_file)(text));
        self.built_in.iter().map(|&(name, text)| (name, to_file(text))).collect()
    }

    /// The names of the built-in levels.
    pub(super) fn built_in_names(&self) -> Vec<String> {
        match (self.numbered, self.built_in) {
            (Some(numbered), [(_, text)]) => {
                (1..=(numbered.count)(text)).map(|number| number.to_string()).collect()
            }
            _ => self.built_in.iter().map(|&(name, _)| name.into()).collect(),
        }
    }

    /// The text that holds the built-in level of this name, and the level's index in it.
    pub(super) fn built_in_level(&self, name: &str) -> Option<(Source<'static>, usize)> {
        let (&(path, text), index) = match self.numbered {
            Some(_) => (self.built_in.first()?, name.parse::<usize>().ok()?.checked_sub(1)?),
            None => (self.built_in.iter().find(|(known, _)| *known == name)?, 0),
        };
        Some((Source { path, text }, index))
    }

    /// The text as this format's reader sees it: with plain line ends and spaces, and without
    /// invisible characters. Records are keyed by a hash of the result, so it must never change.
    pub fn normalise(&self, text: &str) -> String {
        if self.keeps_tabs { normalise_keeping_tabs(text) } else { normalise(text) }
    }

    /// Checks a file, and returns its normalised text and its number of levels.
    pub(super) fn read(&self, path: &str, text: &str) -> Result<(String, usize), Error> {
        let Self { noun, max_bytes, .. } = *self;
        if text.chars().count() > max_bytes {
            return Err(Error::new(format_args!(
                "{path}: too large; the limit for {noun} files is {max_bytes} bytes"
            )));
        }
        let text = self.normalise(text);
        let levels = (self.check)(Source { path, text: &text })?;
        Ok((text, levels))
    }

    /// Checks a file and returns its warnings. A message about one line begins with `PATH:LINE:`.
    ///
    /// # Errors
    /// If the file cannot be played.
    pub fn review(&self, path: &str, text: &str) -> Result<Vec<Error>, Error> {
        let (text, _) = self.read(path, text)?;
        Ok((self.warnings)(Source { path, text: &text }))
    }

    /// The index of the format that a file was most likely written in, for when the user has named no
    /// game. The file may have mistakes. If several formats fit equally well, the first is taken.
    ///
    /// An extension that only one format has decides. Otherwise the file's lines do. Reading without
    /// an error proves little, since almost any text with one `P` in it is a map.
    pub fn guess(formats: &[&'static Self], path: &str, text: &str) -> Option<usize> {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let indices = 0..formats.len();
        let mut named =
            indices.clone().filter(|&it| formats[it].extension.eq_ignore_ascii_case(extension));
        if let (Some(only), None) = (named.next(), named.next()) {
            return Some(only);
        }
        let plain = normalise(&text[..text.floor_char_boundary(MAX_FILE_BYTES)]);
        indices.min_by_key(|&index| {
            let format = formats[index];
            let typical_lines = (format.typical_lines)(Source { path, text: &plain });
            let is_clean = format.review(path, text).is_ok_and(|warnings| warnings.is_empty());
            Reverse((is_clean && typical_lines > 0, typical_lines, is_clean))
        })
    }
}

#[cfg(test)]
mod tests {
    use dot64_core::text::decode;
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
        formats()[LevelFormat::guess(&formats(), path, &decode(text.as_ref())).unwrap()].noun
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
