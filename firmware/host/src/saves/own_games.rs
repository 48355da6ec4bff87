//! Remembers the names of users' own games, as empty files in `games/`.
//!
//! Every console shares one `settings.toml`. These names let a console that lacks a game tell that
//! game's table from a typing mistake.

use std::fs::{self, File};

use dot64_games::platform::{CATALOGUE, Catalogue, Entry};

use super::StateFolder;

impl StateFolder {
    /// Records the names of the console's games that are not built in.
    pub(crate) fn with_games(mut self, games: &Catalogue) -> Self {
        let is_own = |own: &&Entry| CATALOGUE.iter().all(|it| it.save_name() != own.save_name());
        self.own_games = games.entries().iter().copied().filter(is_own).collect();
        let folder = self.path.join("games");
        for name in self.own_games.iter().map(|entry| entry.save_name()) {
            // If this fails, another console may warn about an unknown table. An unwritable folder
            // is reported later, when saving.
            fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(name))).ok();
        }
        self
    }

    /// The built-in games, and this console's own.
    pub(super) fn games(&self) -> impl Iterator<Item = &'static Entry> {
        CATALOGUE.iter().chain(&self.own_games).copied()
    }

    /// The names in the saves of the built-in games, and of all users' games that have used this folder.
    pub(super) fn game_names(&self) -> Vec<String> {
        let noted = fs::read_dir(self.path.join("games")).into_iter().flatten().flatten();
        let mut names: Vec<_> = self.games().map(|entry| entry.save_name().into()).collect();
        names.extend(noted.filter_map(|file| file.file_name().into_string().ok()));
        names
    }
}
