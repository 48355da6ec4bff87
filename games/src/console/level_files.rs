//! Keeps the console in step with the user's level files as they are edited or deleted.

use alloc::string::ToString;

use super::Console;
use crate::engine::entry::Entry;
use crate::engine::settings::LevelFile;

impl Console {
    /// The paths of the user's files that the current game was read from.
    pub fn files_in_play(&self) -> impl Iterator<Item = &str> {
        let files =
            self.session().into_iter().flat_map(|session| session.record.settings.files_in_use());
        files.map(|file| file.path.as_str()).filter(|path| !path.is_empty())
    }

    /// Restarts the current game if one of its files has changed. If the file is no longer valid,
    /// the error is shown and the game continues.
    pub fn reload(&mut self, path: &str, text: &str) {
        let is_in_play = self.files_in_play().any(|in_play| in_play == path);
        let Some(session) = self.session().filter(|_| is_in_play) else { return };
        let mut settings = session.record.settings.clone();
        self.notices.withdraw(path);
        let result = if settings.files().is_unchanged(path, text) {
            settings.warnings().iter().for_each(|warning| self.warn(&warning.to_string()));
            Ok(())
        } else {
            let line = self.settings_line();
            self.settings[line]
                .offer(path, text)
                .and_then(|()| settings.offer(path, text))
                .and_then(|()| self.restart(Some(settings)))
        };
        if let Err(error) = result {
            self.warn(&error.to_string());
        }
    }

    /// Removes the warnings about the file at this path.
    pub fn withdraw_warnings(&mut self, path: &str) {
        self.notices.withdraw(path);
    }

    /// Removes the level file called `name` from a game's choices. Settings that name it, including
    /// saved ones, go back to their usual values. A person's unfinished game keeps its own copy.
    pub fn remove_file(&mut self, entry: &Entry, name: &str) {
        let Ok(line) = self.line_of(entry) else { return };
        let settings = &mut self.settings[line];
        settings.remove_file(name);
        if let Some(saved) = self.saved.edit().settings.get_mut(entry.save_name()) {
            let is_level =
                |key: &str| settings.iter().any(|(it, _)| it.name == key && it.format.is_some());
            saved.retain(|key, value| !(is_level(key) && LevelFile::name_in(value) == name));
        }
        self.drop_watched_games();
        self.invalidate_page();
    }
}
