//! The names of users' own games, as empty files in `games/`.
//!
//! Every console shares one `settings.toml`. By these, one that lacks a game can tell that game's
//! table from a slip of the pen.

use std::fs::{self, File};

use dot64_games::platform::{CATALOGUE, Catalogue};

use super::StateFolder;

impl StateFolder {
    /// Takes note of a console's own games.
    pub(crate) fn with_games(mut self, games: &Catalogue) -> Self {
        let names = games.entries().iter().map(|entry| entry.name);
        self.own_games =
            names.filter(|&name| CATALOGUE.iter().all(|entry| entry.name != name)).collect();
        let folder = self.path.join("games");
        for name in &self.own_games {
            // At worst, another console warns of a table. A folder that cannot be saved in is reported later.
            fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(name))).ok();
        }
        self
    }

    /// The built-in games, and all of users' own that have been played here.
    pub(super) fn game_names(&self) -> Vec<String> {
        let noted = fs::read_dir(self.path.join("games")).into_iter().flatten().flatten();
        let own = self.own_games.iter().copied();
        let mut names: Vec<_> =
            CATALOGUE.iter().map(|entry| entry.name).chain(own).map(String::from).collect();
        names.extend(noted.filter_map(|file| file.file_name().into_string().ok()));
        names
    }
}
