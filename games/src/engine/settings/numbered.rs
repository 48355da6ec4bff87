//! Levels that are played in order, as those of a user's game are.
//!
//! The built-in levels of such a game are one text, and are named `1`, `2` and so on. Unlike the
//! levels of the built-in games, they change whenever the game's author edits them.

use alloc::string::String;

use super::Settings;
use super::level_files::ChosenLevel;
use super::setting::Setting;

/// The functions that a format with numbered levels provides. They are called through pointers, so
/// that a console with only the built-in games does not link them.
#[derive(Debug)]
pub(crate) struct NumberedLevels {
    /// Counts the levels of the built-in text.
    pub(crate) count: fn(&str) -> usize,
    /// Turns the built-in text into the text of a file with the same levels.
    pub(crate) to_file: fn(&str) -> String,
    /// Hashes the rows of this many levels, from the given one on. Records and journals store the
    /// result, so it must never change.
    pub(crate) fingerprint: fn(ChosenLevel<'_>, usize) -> u32,
}

impl Settings {
    /// The setting that chooses among numbered levels, if the game has one, and the chosen level.
    pub(crate) fn numbered_level(&self) -> Option<(&'static Setting, ChosenLevel<'_>)> {
        let (setting, _) = self.iter().find(|(setting, _)| setting.numbered().is_some())?;
        Some((setting, self.level(setting)?))
    }

    /// A hash of this many numbered levels, from the chosen one on.
    pub(crate) fn level_fingerprint(&self, count: usize) -> Option<u32> {
        let (setting, level) = self.numbered_level()?;
        Some((setting.numbered()?.fingerprint)(level, count))
    }
}

impl Setting {
    pub(crate) fn numbered(&self) -> Option<&'static NumberedLevels> {
        self.format?.numbered
    }
}
