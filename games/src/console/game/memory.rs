//! Gives each new game its memory, and passes what the game remembers on to the saves.
//!
//! Only the game in play comes through here. The help and attract mode start their games with an
//! empty memory, and whatever those remember ends with them.
//!
//! A memory that must not be stored is kept in the game's settings in the menu instead, so that a
//! rematch still starts with the latest one.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use super::session::SessionState;
use crate::console::Console;
use crate::console::screens::ActiveScreen;
use crate::engine::entry::Entry;
use crate::engine::memory::Memory;
use crate::engine::settings::{MemorySource, Settings};

/// No more warnings than this are shown about memory in one run.
const MAX_WARNINGS: usize = 16;

impl Console {
    /// These settings, with the memory that a new game should start with.
    pub(super) fn with_latest_memory<'a>(
        &mut self,
        entry: &Entry,
        settings: &'a Settings,
    ) -> Cow<'a, Settings> {
        if entry.own_type.is_none() {
            return Cow::Borrowed(settings);
        }
        let (mut settings, line) = (settings.snapshot(), self.settings_line());
        if settings.memory_source == MemorySource::Saves {
            match self.saved.latest_memory(entry.save_name()) {
                Ok(memory) => settings.memory = memory,
                Err(why) => {
                    self.warn(&format!(
                        "The memory of {} {why}. It is left as it is, and no progress is saved.",
                        entry.title
                    ));
                    settings.memory_source = MemorySource::UnreadableSaves;
                    self.settings[line].memory_source = MemorySource::UnreadableSaves;
                }
            }
        }
        let offered = &mut self.settings[line];
        if settings.memory_source == MemorySource::EarlierSaves {
            settings.memory_source = MemorySource::Saves;
            (offered.memory, offered.memory_source) = Default::default();
        } else if !settings.saves_progress() && !offered.saves_progress() {
            settings.memory.clone_from(&offered.memory);
        }
        Cow::Owned(settings)
    }

    /// Keeps what the game in play has remembered, and warns of anything that went wrong. It is
    /// called after every tick, and before the game is replaced.
    pub(crate) fn keep_memory(&mut self) {
        let line = self.settings_line();
        let ActiveScreen::Game(session) = &self.screen else { return };
        let Some(memory) = session.live().game().memory() else { return };
        let (mut memory, offered) = (memory.borrow_mut(), &mut self.settings[line]);
        if !session.record.settings.saves_progress() {
            if !offered.saves_progress() && offered.memory != *memory.values() {
                offered.memory.clone_from(memory.values());
            }
        } else if session.scripted_steps.is_none() {
            self.saved.take_memory_changes(session.entry.save_name(), &mut memory);
        }
        if !matches!(session.state, SessionState::Playing) || self.overlay.is_some() {
            self.saved.flush_memory();
        }
        for problem in memory.problems() {
            let shown = &mut self.memory_warnings;
            if shown.len() < MAX_WARNINGS && !shown.iter().any(|known| known == problem) {
                shown.push(String::from(problem));
                self.notices.add(problem);
            }
        }
    }

    /// Whether the game on the menu's current line remembers anything.
    pub(crate) fn has_memory(&self) -> bool {
        let offered = &self.settings[self.settings_line()];
        match offered.memory_source {
            MemorySource::Given => !offered.memory.is_empty(),
            _ => self.saved.memory.contains_key(offered.owner()),
        }
    }

    /// Erases all that the game on the menu's current line remembers. Its unfinished game goes too,
    /// since that holds a copy. If the memory was given, the user's own saves stay.
    pub(crate) fn erase_memory(&mut self) {
        let line = self.settings_line();
        let offered = &mut self.settings[line];
        self.suspended.retain(|session| session.entry.save_name() != offered.owner());
        offered.memory = Memory::default();
        if !offered.is_memory_given() {
            offered.memory_source = MemorySource::Saves;
            self.saved.erase_progress(offered.owner());
        }
    }
}
