//! What the console remembers between runs. The platform stores it.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::ops::Deref;

use dot64_core::Error;

use super::memory_buffer::MemoryBuffer;
use super::score_table::ScoreTable;
use crate::engine::Limits;
use crate::engine::memory::{GameMemory, Memory};
use crate::engine::settings::{Setting, Settings};

/// Values by game, then by key. Games and keys that this version does not know are kept.
pub type ByGame<T> = BTreeMap<String, BTreeMap<String, T>>;

/// The settings that the user has changed, the high scores, the unfinished games, and what games
/// remember.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    /// Values by the setting's name, as `--set` would take them. The console's own settings are
    /// under the game `console`.
    pub settings: ByGame<String>,
    /// The high score tables. A table's key is `standard`, or else the settings that differ from
    /// their defaults, such as `edges=walls speed=7`. With a user's level file, `#` and a
    /// fingerprint of its text follow. If the lowest score ranks first, `fewest: ` comes before.
    pub records: ByGame<ScoreTable>,
    /// The journal of each unfinished turn-based game, by the game's name. Store the text as it is.
    pub unfinished: BTreeMap<String, String>,
    /// What each game remembers, by the game's name, as the text that [`Memory::read`] reads.
    pub memory: BTreeMap<String, String>,
}

/// A console's [`Saved`] data, with a flag that every change sets. Finding out whether there is
/// anything to store therefore needs no second copy and no comparison.
pub(crate) struct Saves {
    saved: Saved,
    has_changed: bool,
    memory_buffer: MemoryBuffer,
}

impl Deref for Saves {
    type Target = Saved;

    fn deref(&self) -> &Saved {
        &self.saved
    }
}

impl Saves {
    pub(crate) fn new(saved: Saved) -> Self {
        Self { saved, has_changed: false, memory_buffer: MemoryBuffer::default() }
    }

    /// Returns the data to be changed. Call this only for a real change, since it makes the
    /// platform store the saves again.
    pub(crate) fn edit(&mut self) -> &mut Saved {
        self.has_changed = true;
        &mut self.saved
    }

    pub(crate) fn take_changed(&mut self) -> Option<&Saved> {
        // A stored journal must never be ahead of the stored memory, because what a game remembers
        // while its journal is replayed is not stored.
        if self.has_changed {
            self.flush_memory();
        }
        core::mem::take(&mut self.has_changed).then_some(&self.saved)
    }

    /// What a game remembers now, or why its stored memory cannot be read.
    pub(crate) fn latest_memory(&self, game: &str) -> Result<Memory, String> {
        self.memory_buffer.latest(game, &self.saved)
    }

    /// Takes what a running game has remembered since the last call, to be stored soon.
    pub(crate) fn take_memory_changes(&mut self, game: &'static str, running: &mut GameMemory) {
        if running.has_changes() {
            if self.memory_buffer.holds_other_than(game) {
                self.flush_memory();
            }
            self.memory_buffer.take_changes(game, running, &self.saved);
        }
    }

    /// Counts one tick, and lets the changes to a game's memory be stored if they are due.
    pub(crate) fn tick(&mut self, limits: Limits) {
        if self.memory_buffer.tick(limits) {
            self.flush_memory();
        }
    }

    /// Lets the changes to a game's memory be stored without waiting any longer.
    pub(crate) fn flush_memory(&mut self) {
        self.has_changed |= self.memory_buffer.flush(&mut self.saved);
    }

    /// Removes a game's memory and its journal.
    pub(crate) fn erase_progress(&mut self, game: &str) {
        self.flush_memory();
        self.memory_buffer = MemoryBuffer::default();
        self.edit().memory.remove(game);
        self.edit().unfinished.remove(game);
    }

    /// Changes a setting and saves it. Nothing is saved if it has that value already, so that it
    /// keeps following the panel.
    pub(crate) fn change_setting(
        &mut self,
        setting: &Setting,
        text: &str,
        settings: &mut Settings,
    ) -> Result<(), Error> {
        if settings.get(setting.name).is_some_and(|value| value.to_string() == text) {
            return Ok(());
        }
        settings.pick(setting, text)?;
        self.store_setting(setting, settings);
        Ok(())
    }

    /// Saves the value that a setting has now.
    pub(crate) fn store_setting(&mut self, setting: &Setting, settings: &Settings) {
        if let Some(value) = settings.get(setting.name) {
            let values = self.edit().settings.entry(settings.owner().into()).or_default();
            values.insert(setting.name.into(), value.to_string());
        }
    }

    /// Removes the saved values of these settings. Those that this version does not know stay.
    pub(crate) fn forget_settings(&mut self, settings: &Settings) {
        let by_game = &mut self.edit().settings;
        if let Some(kept) = by_game.get_mut(settings.owner()) {
            kept.retain(|name, _| {
                !settings.iter().any(|(each, _)| each.name.eq_ignore_ascii_case(name))
            });
            if kept.is_empty() {
                by_game.remove(settings.owner());
            }
        }
    }
}
