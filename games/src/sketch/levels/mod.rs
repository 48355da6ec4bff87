//! The levels of a sketch. Its `LEVELS` and `check_level` become a [`LevelFormat`] and a setting,
//! so that files, the levels folder and the web page's editor work as they do for built-in games.

mod headings;
mod map;
mod reader;
mod tester;
#[cfg(test)]
mod tests;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use dot64_core::Error;
pub use map::{LevelError, LevelMap};
use reader::LevelText;

use super::{Play, Sketch};
use crate::engine::digest::digest;
use crate::engine::settings::source::{ChosenLevel, Source};
use crate::engine::settings::{LevelFormat, NumberedLevels, Setting, Settings};

/// The name of the setting that chooses the level.
pub(super) const LEVEL: &str = "level";

const MAX_BYTES: usize = 256 * 1024;

pub(super) struct SketchLevels<S>(PhantomData<S>);

impl<S: Sketch> SketchLevels<S> {
    const FORMAT: &'static LevelFormat = &LevelFormat {
        noun: "level",
        extension: "txt",
        keeps_tabs: true,
        max_bytes: MAX_BYTES,
        built_in: &[("levels", S::LEVELS)],
        reserved: 0,
        numbered: Some(&NUMBERED),
        claims: |_| true,
        typical_lines: |source| typical_lines(S::LEVELS, source),
        check: |source| LevelText::of_file(source).check(S::check_level),
        warnings: |_| Vec::new(),
    };

    /// The setting that chooses the level, if the sketch has levels.
    pub(super) const SETTING: Option<&'static Setting> =
        if S::LEVELS.is_empty() { None } else { Some(Self::CHOICE) };

    const CHOICE: &'static Setting =
        &Setting::level(LEVEL, Self::FORMAT, &[], "1", "The level to play");

    /// Checks the built-in levels, as a user's file is checked when it is read.
    pub(super) fn check() -> Result<(), Error> {
        if S::LEVELS.is_empty() {
            return Ok(());
        }
        literal(S::LEVELS).check(S::check_level).map(|_| ())
    }

    /// The level that a game with these settings starts in, if the sketch has levels.
    pub(super) fn first(settings: &Settings) -> Option<LevelMap> {
        Self::SETTING.and_then(|_| read(settings.numbered_level()?.1))
    }
}

const NUMBERED: NumberedLevels = NumberedLevels {
    count: |text| LevelText::of_file(Source { path: "", text }).levels().count(),
    to_file: |text| literal(text).to_file(),
    characters,
    hashes: |first| {
        Box::new(text_of(first).levels().skip(first.index).map(|level| digest(level.rows())))
    },
};

fn literal(text: &str) -> LevelText<'_> {
    LevelText::of_literal(Source { path: "LEVELS", text })
}

fn text_of(level: ChosenLevel<'_>) -> LevelText<'_> {
    if level.is_built_in { literal(level.source.text) } else { LevelText::of_file(level.source) }
}

fn read(level: ChosenLevel<'_>) -> Option<LevelMap> {
    Some(text_of(level).levels().nth(level.index)?.to_map())
}

/// Each character that the rows of the built-in levels use, besides the space.
fn characters(built_in: &str) -> String {
    let mut found = String::new();
    for level in literal(built_in).levels() {
        for character in level.rows().flat_map(str::chars) {
            if character != ' ' && !found.contains(character) {
                found.push(character);
            }
        }
    }
    found
}

/// Counts the rows of a file that have only characters from the game's built-in levels. A row of one
/// repeated character is left out, because the maps of most games have such walls.
fn typical_lines(built_in: &str, file: Source<'_>) -> usize {
    let known = characters(built_in);
    let is_typical = |row: &&str| {
        row.chars().all(|character| character == ' ' || known.contains(character))
            && !row.chars().all(|character| row.starts_with(character))
    };
    LevelText::of_file(file).levels().map(|level| level.rows().filter(is_typical).count()).sum()
}

impl Play {
    /// The level that is being played, as it was written. That is the level that the `level`
    /// setting names, until [`Play::next_level`] moves on.
    #[track_caller]
    pub fn level(&self) -> LevelMap {
        self.level.clone().expect("add `const LEVELS` to `impl Sketch`")
    }

    /// Moves on to the next level within the same game, and returns it. After the last level of
    /// the file it returns `None`, and the level stays as it is.
    ///
    /// A puzzle does not need this. When a person wins it, the console offers the next level.
    #[track_caller]
    pub fn next_level(&mut self) -> Option<LevelMap> {
        // Numbers count from 1, so this level's number is the next one's index.
        let (index, (_, first)) = (self.level().number() as usize, self.settings.numbered_level()?);
        // A game may ask at every update for a level that does not exist, so search only once.
        if self.later_levels.replace(index - first.index) == Some(index - first.index) {
            return None;
        }
        self.level = Some(read(ChosenLevel { index, ..first })?);
        self.level.clone()
    }
}
