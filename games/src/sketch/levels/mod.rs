//! The levels of a sketch. Its `LEVELS` and `check_level` become a [`LevelFormat`] and a setting,
//! so that files, the levels folder and the web page's editor work as they do for built-in games.

mod map;
mod reader;

use alloc::vec::Vec;
use core::marker::PhantomData;

use dot64_core::Error;
pub use map::{LevelError, LevelMap};
use reader::LevelText;

use super::{Play, Sketch};
use crate::engine::digest::digest;
use crate::engine::settings::source::Source;
use crate::engine::settings::{ChosenLevel, LevelFormat, NumberedLevels, Setting, Settings};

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
        Self::SETTING.and_then(|_| read(settings, 0))
    }
}

const NUMBERED: NumberedLevels = NumberedLevels {
    count: |text| LevelText::of_file(Source { path: "", text }).levels().count(),
    to_file: |text| literal(text).to_file(),
    fingerprint: |first, count| {
        let levels = text_of(first).levels().skip(first.index).take(count);
        // The hash ignores blank lines, so a comment marks where each level ends.
        digest(levels.flat_map(|level| level.rows().chain([";"]).collect::<Vec<_>>()))
    },
};

fn literal(text: &str) -> LevelText<'_> {
    LevelText::of_literal(Source { path: "LEVELS", text })
}

fn text_of(level: ChosenLevel<'_>) -> LevelText<'_> {
    if level.is_built_in { literal(level.source.text) } else { LevelText::of_file(level.source) }
}

/// The level that comes this many places after the chosen one, in the same file.
fn read(settings: &Settings, places_later: usize) -> Option<LevelMap> {
    let (_, chosen) = settings.numbered_level()?;
    Some(text_of(chosen).levels().nth(chosen.index + places_later)?.to_map())
}

/// Counts the rows of a file that have only characters from the game's built-in levels.
fn typical_lines(built_in: &str, file: Source<'_>) -> usize {
    let mut known = alloc::collections::BTreeSet::from([' ']);
    literal(built_in).levels().for_each(|level| known.extend(level.rows().flat_map(str::chars)));
    let is_typical = |row: &&str| row.chars().all(|character| known.contains(&character));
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
        self.level();
        let later_levels = self.later_levels.get_or_insert(0);
        self.level = Some(read(&self.settings, *later_levels + 1)?);
        *later_levels += 1;
        self.level.clone()
    }
}
