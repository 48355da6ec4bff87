//! A game declares each setting once, as data. The settings screen, `--set`, `list`, the saves and
//! the error messages are all made from those declarations.
//!
//! [`Settings`] holds the state of one game's settings, in four parts:
//!
//! | Part | Holds |
//! |---|---|
//! | [`LayeredValues`] | Each setting's value, and whether it is a preset, saved or chosen |
//! | [`LevelFiles`] | The user's level files, whose levels a setting can name |
//! | [`ParameterValues`] | The user's values for the numbers that a level itself declares |
//! | [`Memory`] | What the game remembers from earlier runs, as it was when the game started |
//!
//! Each job has a file. `reading.rs` reads values, and `changing.rs` changes them within the setting's
//! [`AllowedValues`]. `loading.rs` adds and removes files, and `fallback.rs` resolves conflicts
//! between settings when a game starts. `numbered.rs` is for the levels of users' games, which are
//! played in order.

mod allowed;
mod changing;
mod fallback;
mod format;
mod layers;
mod level_files;
mod loading;
mod memory;
mod numbered;
mod parameters;
mod reading;
mod setting;
pub(crate) mod source;
#[cfg(test)]
mod tests;

pub use allowed::AllowedValues;
pub(crate) use format::NumberedLevels;
pub use format::{LevelFormat, MAX_FILE_BYTES};
use layers::LayeredValues;
pub(crate) use layers::Preset;
pub use level_files::{LevelFile, LevelFiles};
pub(crate) use numbered::NextLevel;
pub use parameters::Parameter;
use parameters::ParameterValues;
pub(crate) use setting::TextRule;
pub use setting::{Setting, SettingKind, Value};

use crate::engine::limits::Limits;
use crate::engine::memory::Memory;

/// The values of one game's settings, and the user's files that they may name. Every value is one
/// that its setting allows.
#[derive(Clone, Debug)]
pub struct Settings {
    owner: &'static str,
    limits: Limits,
    values: LayeredValues,
    files: LevelFiles,
    parameters: ParameterValues,
    /// Whether the game can be given a memory.
    pub(crate) has_memory: bool,
    pub(crate) memory: Memory,
    pub(crate) memory_source: MemorySource,
}

/// Where the memory in a game's settings comes from, which decides whether its changes are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MemorySource {
    /// The console fills it from the saves when a game starts, and stores the game's changes.
    #[default]
    Saves,
    /// It was given with [`Settings::set`], and may be somebody else's. Nothing is stored.
    Given,
    /// The stored memory cannot be read, and must not be overwritten. Nothing is stored.
    UnreadableSaves,
    /// It is what the saves held earlier. The next game starts with it, and is then treated like
    /// one whose memory came from the saves.
    EarlierSaves,
}

impl Settings {
    pub(crate) fn new(owner: &'static str, declared: &[&'static Setting]) -> Self {
        Self {
            owner,
            limits: Limits::default(),
            values: LayeredValues::new(declared),
            files: LevelFiles::default(),
            parameters: ParameterValues::default(),
            has_memory: false,
            memory: Memory::default(),
            memory_source: MemorySource::default(),
        }
    }

    /// Adapts the settings to a machine with these limits, and drops any value beyond them.
    #[must_use]
    pub fn within(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self.values.retain(|setting, value| match value {
            Value::Number(number) => !limits.is_small() || *number <= setting.max_when_small,
            Value::Word(word) => setting.offers(word, limits),
            Value::Fraction(_) => true,
        });
        self
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// The name in the saves of the game that the settings belong to.
    pub(crate) fn owner(&self) -> &'static str {
        self.owner
    }

    /// A copy without the files that no value names, which is cheaper to keep with a running game.
    pub(crate) fn snapshot(&self) -> Self {
        let files = LevelFiles(self.files_in_use().cloned().collect());
        let (parameters, memory) = (self.parameters.clone(), self.memory.clone());
        Self { values: self.values.clone(), files, parameters, memory, ..*self }
    }
}
