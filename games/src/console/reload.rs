//! Following the user's files as they are saved again or deleted.

use alloc::string::ToString;

use super::{Console, Screen};
use crate::engine::entry::Entry;
use crate::engine::settings::LevelFile;

impl Console {
    /// The paths of the user's files that the current game was read from.
    pub fn files_in_play(&self) -> impl Iterator<Item = &str> {
        let session = if let Screen::Game(session) = &self.screen { Some(session) } else { None };
        let files = session.into_iter().flat_map(|session| session.account.settings.files_in_use());
        files.map(|file| file.path.as_str()).filter(|path| !path.is_empty())
    }

    /// Starts the current game again if one of its files has changed. If the file is now broken,
    /// the error shows and the game goes on.
    pub fn reload(&mut self, path: &str, bytes: &[u8]) {
        let is_in_play = self.files_in_play().any(|in_play| in_play == path);
        let (Screen::Game(session), true) = (&self.screen, is_in_play) else { return };
        let mut settings = session.account.settings.clone();
        self.notices.withdraw(path);
        let result = if settings.has_read(path, bytes) {
            settings.warnings().iter().for_each(|warning| self.warn(&warning.to_string()));
            Ok(())
        } else {
            let line = self.settings_line();
            self.settings[line]
                .offer(path, bytes)
                .and_then(|()| settings.offer(path, bytes))
                .and_then(|()| self.restart(Some(settings)))
        };
        if let Err(error) = result {
            self.warn(&error.to_string());
        }
    }

    /// Takes back the warnings about the file at this path.
    pub fn withdraw_warnings(&mut self, path: &str) {
        self.notices.withdraw(path);
    }

    /// Takes the user's file that the settings call `name` out of a game's choices. Settings that
    /// name it, saved ones too, go back to what the console offers. A person's unfinished game
    /// keeps its own copy.
    pub fn remove_file(&mut self, entry: &Entry, name: &str) {
        let Ok(line) = self.line_of(entry) else { return };
        let settings = &mut self.settings[line];
        settings.remove_file(name);
        if let Some(saved) = self.saved.edit().settings.get_mut(entry.name) {
            let is_level =
                |key: &str| settings.iter().any(|(it, _)| it.name == key && it.format.is_some());
            saved.retain(|key, value| !(is_level(key) && LevelFile::name_in(value) == name));
        }
        self.drop_watched_games();
    }
}
