//! Starts games, suspends those that the player leaves, and resumes them.
//!
//! A suspended game stays in memory. A turn-based game also has a journal in the saves, from which
//! a later run can resume it.

use alloc::format;
use alloc::string::ToString;

use dot64_core::Error;

use super::pacer::is_real_time;
use crate::console::Console;
use crate::console::saves::table_key::TableKey;
use crate::console::screens::ActiveScreen;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::journal::{self, Journal};
use crate::engine::settings::Settings;

impl Console {
    /// The game that is being played, with the settings and the seed that it began with.
    pub fn game_in_play(&self) -> Option<(&'static Entry, &Settings, u64)> {
        let session = self.session()?;
        Some((session.entry, &session.record.settings, session.record.seed))
    }

    /// Sets the seed of the next game. Each later game gets the next number.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Starts a new series of the game on the menu's current line.
    pub(crate) fn start(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let settings = self.settings[self.settings_line()].snapshot();
        self.start_with(entry, &settings, [0; 2])
    }

    /// Starts the current game again, with its own settings unless others are given. If the panel
    /// has changed, it gets the new panel's board.
    pub(crate) fn restart(&mut self, others: Option<Settings>) -> Result<(), Error> {
        self.keep_memory();
        let ActiveScreen::Game(session) = &self.screen else { return Ok(()) };
        let (entry, own) = (session.entry, &session.record.settings);
        let offered = &self.settings[self.settings_line()];
        let settings = entry.on_present_panel(others.as_ref().unwrap_or(own), offered);
        let series = session.next_series_state();
        self.streaks.set(&session.record.key, series);
        // These settings have started a game before and cannot fail, so free the old game first.
        if others.is_none() && settings.iter().map(|(_, it)| it).eq(own.iter().map(|(_, it)| it)) {
            self.screen = ActiveScreen::Menu;
        }
        self.start_with(entry, &settings, series.wins)
    }

    /// Starts a game. `wins` is the number of games that each side has won in the series so far.
    fn start_with(
        &mut self,
        entry: &'static Entry,
        settings: &Settings,
        wins: [u32; 2],
    ) -> Result<(), Error> {
        // A simulation can be huge, so only games that a person plays stay suspended beside
        // another.
        self.drop_watched_games();
        self.drop_suspended_if_small();
        let settings = self.with_latest_memory(entry, settings);
        let (session, notice) = settings.start_with_fallback(|settings| {
            let series = self.streaks.series(&TableKey::of(entry, settings, &self.saved), wins);
            self.start_session(entry, settings, self.seed, series)
        })?;
        self.suspended.retain(|session| session.entry.name != entry.name);
        self.seed = self.seed.wrapping_add(1);
        (self.screen, self.overlay) = (ActiveScreen::Game(session), None);
        notice.iter().for_each(|notice| self.warn(notice));
        settings.warnings().iter().for_each(|warning| self.warn(&warning.to_string()));
        Ok(())
    }

    /// Drops the suspended games that no person plays.
    pub(crate) fn drop_watched_games(&mut self) {
        self.suspended.retain(|session| session.has_human());
    }

    /// Drops every suspended game if memory is small. Turn-based games can still resume from their
    /// journals.
    fn drop_suspended_if_small(&mut self) {
        self.suspended.retain(|_| !self.limits.is_small());
    }

    /// Frees memory on a small machine for attract mode or the help's demonstration. Real-time
    /// games stay, since they are small and have no journal to resume from.
    pub(crate) fn make_room(&mut self) {
        self.suspended.retain(|session| !self.limits.is_small() || is_real_time(session.runner()));
    }

    /// Whether the help can run a demonstration. On a small machine, a simulation may fill the
    /// memory.
    pub(crate) fn has_room_for_a_tutorial(&self) -> bool {
        let is_world = |(entry, ..): (&Entry, _, _)| matches!(entry.players, PlayerSettings::None);
        !(self.limits.is_small() && self.game_in_play().is_some_and(is_world))
    }

    /// Goes to the menu, and suspends the game if one is under way.
    pub(crate) fn close_screen(&mut self) {
        self.keep_memory();
        self.saved.flush_memory();
        self.overlay = None;
        self.invalidate_page();
        if let ActiveScreen::Game(session) =
            core::mem::replace(&mut self.screen, ActiveScreen::Menu)
        {
            self.streaks.set(&session.record.key, session.next_series_state());
            if session.is_under_way() {
                self.suspended.push(session);
            }
        }
    }

    fn journal(&self, entry: &Entry) -> Option<Journal> {
        Journal::read(entry, self.saved.unfinished.get(entry.save_name())?, self.limits)
    }

    pub(crate) fn has_unfinished(&self, entry: &Entry) -> bool {
        self.suspended.iter().any(|session| session.entry.name == entry.name)
            || self
                .saved
                .unfinished
                .get(entry.save_name())
                .is_some_and(|text| !journal::is_newer(text))
    }

    /// Resumes a game from memory, or else from its journal.
    pub(crate) fn resume(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let mut session =
            match self.suspended.iter().position(|session| session.entry.name == entry.name) {
                Some(index) => self.suspended.swap_remove(index),
                None => match self.journal(entry) {
                    Some(journal) => {
                        self.drop_suspended_if_small();
                        let Journal { settings, seed, series, moves } = journal;
                        let mut session = self.start_session(entry, &settings, seed, series)?;
                        session.playfield.runner.replay(&moves);
                        session
                    }
                    None => return self.start(entry),
                },
            };
        session.resume();
        self.screen = ActiveScreen::Game(session);
        Ok(())
    }

    /// Warns about a journal that cannot be resumed. One that is damaged or no longer fits its
    /// level is dropped, and one from a newer version is left for that version.
    pub(crate) fn check_journal(&mut self, entry: &Entry) {
        let why = match self.saved.unfinished.get(entry.save_name()) {
            Some(text) if journal::is_newer(text) => "is from a newer dot64",
            Some(_) if self.journal(entry).is_none() => {
                self.saved.edit().unfinished.remove(entry.save_name());
                "is damaged"
            }
            Some(_) if self.journal(entry).is_some_and(|journal| !journal.has_same_levels()) => {
                self.saved.edit().unfinished.remove(entry.save_name());
                "was played in a level that has changed"
            }
            _ => return,
        };
        self.warn(&format!("The unfinished game of {} {why}, and cannot go on.", entry.title));
    }
}
