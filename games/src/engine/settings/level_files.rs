//! The level files that a user has given to one game, and the names of their levels.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::Error;
use dot64_core::text::{normalise, printable};

use super::format::LevelFormat;
use super::setting::{Setting, Value};
use super::source::{ChosenLevel, Source};

/// A user's file that has passed its format's check.
#[derive(Clone, Debug)]
pub struct LevelFile {
    format: &'static LevelFormat,
    pub(crate) path: String,
    pub(crate) name: String,
    pub(crate) text: String,
    levels: usize,
    /// Whether the file was given on the command line.
    pub(super) is_given: bool,
    /// Whether later runs will find the file too, so that a saved setting may name it.
    pub(crate) is_permanent: bool,
}

impl LevelFile {
    /// Reads a file in the first of `formats` that claims it, or else in the last.
    pub(super) fn read(
        formats: &[&'static LevelFormat],
        path: &str,
        text: &str,
    ) -> Result<Self, Error> {
        let format = match *formats {
            [] => return Err(Error::new(format_args!("{path}: this game reads no files"))),
            [only] => only,
            [.., last] => {
                let source = Source { path, text: &normalise(text) };
                formats.iter().copied().find(|format| (format.claims)(source)).unwrap_or(last)
            }
        };
        let (text, levels) = format.read(path, text)?;
        let mut name = stem(path);
        // Numbers are the names of built-in levels, including those that the game may gain later.
        if format.numbered.is_some() && name.parse::<usize>().is_ok() {
            name.insert_str(0, "file-");
        }
        Ok(Self {
            format,
            path: path.into(),
            name,
            text,
            levels,
            is_given: false,
            is_permanent: false,
        })
    }

    /// The kind of file that this is.
    pub fn format(&self) -> &'static LevelFormat {
        self.format
    }

    /// Where the file was read from. It is empty for a file that came with a stored game.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What a setting calls the file's first level. The others are `NAME:2` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the file that holds a level: `boards` for both `boards` and `boards:2`.
    pub fn name_in(level: &str) -> &str {
        level.split(':').next().unwrap_or(level)
    }

    /// The file's text, after [`LevelFormat::normalise`].
    pub fn text(&self) -> &str {
        &self.text
    }

    fn source(&self) -> Source<'_> {
        Source { path: &self.path, text: &self.text }
    }

    pub(super) fn warnings(&self) -> Vec<Error> {
        (self.format.warnings)(self.source())
    }

    /// Whether `setting` takes files of this kind.
    pub(super) fn suits(&self, setting: &Setting) -> bool {
        setting.format.is_some_and(|format| format.noun == self.format.noun)
    }

    /// Whether this value of a setting names one of the file's levels.
    pub(crate) fn has(&self, setting: &Setting, value: &Value) -> bool {
        matches!(value, Value::Word(name) if self.suits(setting) && self.index_of(name).is_some())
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

    pub(super) fn level_name(&self, index: usize) -> String {
        if index == 0 { self.name.clone() } else { format!("{}:{}", self.name, index + 1) }
    }

    fn level_names(&self) -> Vec<String> {
        (0..self.levels).map(|index| self.level_name(index)).collect()
    }
}

fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).trim();
    printable(if stem.is_empty() { file } else { stem })
}

/// All the level files that a user has given to one game, in the order in which they came.
#[derive(Clone, Debug, Default)]
pub struct LevelFiles(pub(super) Vec<LevelFile>);

impl LevelFiles {
    /// The file that was read from this path.
    pub fn get(&self, path: &str) -> Option<&LevelFile> {
        self.0.iter().find(|file| file.path == path)
    }

    /// The file that has the same name and the same lines as this copy from a stored game.
    pub(crate) fn original_of(&self, copy: &LevelFile) -> Option<&LevelFile> {
        self.0.iter().find(|file| file.name == copy.name && file.text.lines().eq(copy.text.lines()))
    }

    /// Whether `text` is what was last read from this path.
    pub(crate) fn is_unchanged(&self, path: &str, text: &str) -> bool {
        self.get(path).is_some_and(|file| file.text == file.format.normalise(text))
    }

    fn suiting(&self, setting: &Setting) -> impl Iterator<Item = &LevelFile> {
        self.0.iter().filter(|file| file.suits(setting))
    }

    /// The names of all the levels that `setting` can take: built-in ones, and then the user's.
    pub(super) fn level_names(&self, setting: &Setting) -> Vec<String> {
        let mut names = setting.format.map(LevelFormat::built_in_names).unwrap_or_default();
        names.retain(|name| self.suiting(setting).all(|file| file.name != *name));
        names.extend(self.suiting(setting).flat_map(LevelFile::level_names));
        names
    }

    /// The name of the level with this number, from 1. It counts the levels of the latest file, or
    /// the built-in levels if there is no file.
    pub(super) fn level_with_number(&self, setting: &Setting, number: &str) -> Option<Value> {
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        // Built-in levels that have numbers for names keep them, whatever is in the levels folder.
        let names = match self.suiting(setting).last().filter(|_| setting.numbered().is_none()) {
            Some(file) => file.level_names(),
            None => setting.format?.built_in_names(),
        };
        Some(Value::Word(names.into_iter().nth(index)?.into()))
    }

    /// What a number on the command line means when a file of numbered levels was given there too:
    /// that file's level, and not the built-in one. Returns `None` in any other case.
    pub(super) fn level_of_given_file(
        &self,
        setting: &Setting,
        text: &str,
    ) -> Option<Result<String, Error>> {
        setting.numbered()?;
        let number = text.parse().ok()?;
        let file @ LevelFile { path, levels, .. } = self.suiting(setting).find(|it| it.is_given)?;
        Some(match (1..=*levels).contains(&number) {
            true => Ok(file.level_name(number - 1)),
            false => Err(Error::new(format_args!("{path} has no level {number}; it has {levels}"))),
        })
    }

    /// The level of this name. A user's file hides a built-in level that has the same name.
    pub(super) fn level<'a>(&'a self, setting: &Setting, name: &'a str) -> Option<ChosenLevel<'a>> {
        let own =
            self.suiting(setting).find_map(|file| Some((file.source(), file.index_of(name)?)));
        let (source, index) = own.or_else(|| setting.format?.built_in_level(name))?;
        Some(ChosenLevel { name, source, index, is_built_in: own.is_none() })
    }

    /// Returns `wish`, or `wish-2` and so on if another file or one of `settings` uses that name.
    pub(super) fn unused_name(&self, wish: &str, settings: &[&Setting]) -> String {
        let mut taken: Vec<_> = self.0.iter().flat_map(LevelFile::level_names).collect();
        for setting in settings {
            let Some(format) = setting.format else { continue };
            let reserved = format.built_in[..format.reserved].iter().map(|(name, _)| name);
            taken.extend(reserved.chain(setting.words).map(ToString::to_string));
        }
        let (mut name, mut number) = (wish.to_string(), 1);
        while taken.contains(&name) {
            number += 1;
            name = format!("{wish}-{number}");
        }
        name
    }
}
