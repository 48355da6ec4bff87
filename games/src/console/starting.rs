//! Starting games, keeping those that are left, and going on with them.
//!
//! A game that is left stays in memory. A turn-based one also has its journal, for another run.

use alloc::format;
use alloc::string::ToString;

use super::clock::is_real_time;
use super::records::Key;
use super::session::Session;
use super::{Console, Screen};
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::journal::{self, Journal};
use crate::engine::settings::Settings;
use dot64_core::Error;

impl Console {
    /// The game that is being played, with the settings and the seed that it began with.
    pub fn game_in_play(&self) -> Option<(&'static Entry, &Settings, u64)> {
        let Screen::Game(session) = &self.screen else { return None };
        Some((session.entry, &session.account.settings, session.account.seed))
    }

    /// Gives the next game this seed, and each further one the next.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Starts a new series of the game on the menu's current line.
    pub(super) fn start(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let settings = self.settings[self.settings_line()].snapshot();
        self.start_with(entry, &settings, [0; 2])
    }

    /// Starts the current game again, with its own settings unless others are given. If the panel
    /// has changed, it gets the new panel's board.
    pub(super) fn restart(&mut self, others: Option<Settings>) -> Result<(), Error> {
        let Screen::Game(session) = &self.screen else { return Ok(()) };
        let (entry, own) = (session.entry, &session.account.settings);
        let offered = &self.settings[self.settings_line()];
        let settings = entry.on_present_panel(others.as_ref().unwrap_or(own), offered);
        let series = session.next_standing();
        self.streaks.set(&session.account.key, series);
        // The same settings have started the game before, so its memory can be freed first.
        if others.is_none() && settings.iter().map(|(_, it)| it).eq(own.iter().map(|(_, it)| it)) {
            self.screen = Screen::Menu;
        }
        self.start_with(entry, &settings, series.wins)
    }

    /// `wins` are those of each side in the series so far.
    fn start_with(
        &mut self,
        entry: &'static Entry,
        settings: &Settings,
        wins: [u32; 2],
    ) -> Result<(), Error> {
        // A world can be huge, so only games that a person plays are kept beside another.
        self.drop_watched_games();
        self.keep_none_if_small();
        let (session, notice) = settings.start_with_fallback(|settings| {
            let series = self.streaks.series(&Key::of(settings), wins);
            Session::start(entry, settings, self.seed, series, &mut self.saved, self.canvas.panel())
        })?;
        self.kept.retain(|kept| kept.entry.name != entry.name);
        self.seed = self.seed.wrapping_add(1);
        (self.screen, self.sheet) = (Screen::Game(session), None);
        notice.iter().for_each(|notice| self.warn(notice));
        settings.warnings().iter().for_each(|warning| self.warn(&warning.to_string()));
        Ok(())
    }

    /// Forgets the games that were left and that no person plays.
    pub(super) fn drop_watched_games(&mut self) {
        self.kept.retain(|kept| kept.playfield.runner.players().humans() > 0);
    }

    /// A small machine plays one game at a time. Turn-based games still have their journals.
    fn keep_none_if_small(&mut self) {
        self.kept.retain(|_| !self.limits.is_small());
    }

    /// For a show or a lesson. What stays on a small machine is little, and has no journal.
    pub(super) fn make_room(&mut self) {
        self.kept.retain(|kept| !self.limits.is_small() || is_real_time(&kept.playfield.runner));
    }

    /// A world may fill a small machine.
    pub(super) fn has_room_for_a_lesson(&self) -> bool {
        let is_world = |(entry, ..): (&Entry, _, _)| matches!(entry.players, PlayerSettings::None);
        !(self.limits.is_small() && self.game_in_play().is_some_and(is_world))
    }

    /// Goes to the menu, and keeps the game that was being played.
    pub(super) fn close_screen(&mut self) {
        self.sheet = None;
        if let Screen::Game(session) = core::mem::replace(&mut self.screen, Screen::Menu) {
            self.streaks.set(&session.account.key, session.next_standing());
            if session.is_under_way() {
                self.kept.push(session);
            }
        }
    }

    fn journal(&self, entry: &Entry) -> Option<Journal> {
        Journal::read(entry, self.saved.unfinished.get(entry.name)?, self.limits)
    }

    pub(super) fn has_unfinished(&self, entry: &Entry) -> bool {
        self.kept.iter().any(|kept| kept.entry.name == entry.name)
            || self.saved.unfinished.get(entry.name).is_some_and(|text| !journal::is_newer(text))
    }

    pub(super) fn go_on(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let mut session = match self.kept.iter().position(|kept| kept.entry.name == entry.name) {
            Some(index) => self.kept.swap_remove(index),
            None => match self.journal(entry) {
                Some(journal) => {
                    self.keep_none_if_small();
                    Session::from_journal(entry, &journal, &mut self.saved, self.canvas.panel())?
                }
                None => return self.start(entry),
            },
        };
        session.resume();
        self.screen = Screen::Game(session);
        Ok(())
    }

    /// A damaged journal is dropped. A newer one is left for the version that wrote it.
    pub(super) fn check_journal(&mut self, entry: &Entry) {
        let why = match self.saved.unfinished.get(entry.name) {
            Some(text) if journal::is_newer(text) => "is from a newer dot64",
            Some(_) if self.journal(entry).is_none() => {
                self.saved.edit().unfinished.remove(entry.name);
                "is damaged"
            }
            _ => return,
        };
        self.warn(&format!("The unfinished game of {} {why}, and cannot go on.", entry.title));
    }
}
