//! The state folder: `settings.toml`, `records.toml`, unfinished games, what games remember, and
//! the user's levels.

mod document;
mod game_files;
mod levels;
mod line;
mod lock;
mod own_games;
mod saver;
mod store;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use document::{FileFormat, SaveFile};
use dot64_games::platform::{
    ByGame, Catalogue, Config, Console, Entry, Keymap, Memory, Saved, ScoreTable, nearest,
};
use game_files::GameFiles;
use line::setting_text;
use lock::lock;
pub(crate) use saver::Saver;
use toml_edit::Value;

use crate::files;

const SETTINGS: FileFormat = FileFormat { name: "settings.toml", version: 1 };
/// Version 1 had a single score in place of each table. It is read as a table with one entry.
const RECORDS: FileFormat = FileFormat { name: "records.toml", version: 2 };
/// The two tables of `settings.toml` that do not belong to a game.
const KEYS: &str = "keys";
const CONSOLE: &str = "console";

pub(crate) struct StateFolder {
    path: PathBuf,
    own_games: Vec<&'static Entry>,
}

impl StateFolder {
    /// Uses the given folder, or else the platform's default one.
    pub(crate) fn new(path: Option<PathBuf>) -> Self {
        let path = path.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("dot64"));
        Self { path, own_games: Vec::new() }
    }

    /// Loads all that is usable in the files, and adds a warning for each thing that is not.
    pub(crate) fn load(&self, warnings: &mut Vec<String>) -> (Saved, Keymap) {
        let _lock = lock(&self.path);
        self.remove_temporary_files();
        let games = self.game_names();
        let (mut saved, mut keymap) = (Saved::default(), Keymap::default());
        match SaveFile::open(&self.path, SETTINGS, warnings) {
            Ok(file) => warnings.extend(file.read(
                |name| check_table(name, &games),
                |table, name, value| match table {
                    KEYS => take_keys(&mut keymap, name, value),
                    game => take_setting(&mut saved.settings, game, name, value),
                },
            )),
            Err(warning) => warnings.push(warning),
        }
        match SaveFile::open(&self.path, RECORDS, warnings) {
            Ok(file) => warnings.extend(read_records(&file, &mut saved.records)),
            Err(warning) => warnings.push(warning),
        }
        self.load_game_files(&mut saved, warnings);
        (saved, keymap)
    }

    /// Loads the journal and the memory of each game.
    fn load_game_files(&self, saved: &mut Saved, warnings: &mut Vec<String>) {
        saved.unfinished = GameFiles::journals(&self.path).load(self.games(), |game, why| {
            warnings.push(format!("The unfinished game of {} cannot go on: {why}", game.title));
        });
        let memories = GameFiles::memories(&self.path);
        saved.memory = memories.load(self.games(), |_, why| {
            warnings.push(format!("Cannot read {why}. Nothing is saved there."));
        });
        // The console warns of such a memory too, when its game starts, but does not know the path.
        for (game, text) in &saved.memory {
            let warning = |why| format!("{} {why}.", memories.path(game).display());
            warnings.extend(Memory::read(text).err().map(warning));
        }
    }

    /// Loads only the high scores. This never changes the folder, so a damaged file is an error.
    pub(crate) fn records(&self, warnings: &mut Vec<String>) -> Result<Saved, String> {
        let mut saved = Saved::default();
        warnings.extend(read_records(&SaveFile::peek(&self.path, RECORDS)?, &mut saved.records));
        Ok(saved)
    }

    /// Loads the settings that `say` and `show` use. It writes nothing, and leaves any warnings to
    /// the console.
    pub(crate) fn brightness_and_keys(&self) -> (u8, Keymap) {
        let (mut saved, mut keymap) = (Saved::default(), Keymap::default());
        if let Ok(file) = SaveFile::peek(&self.path, SETTINGS) {
            file.read(
                |_| Ok(()),
                |table, name, value| match table {
                    KEYS => take_keys(&mut keymap, name, value),
                    CONSOLE => take_setting(&mut saved.settings, CONSOLE, name, value),
                    _ => Ok(()),
                },
            );
        }
        let console = Console::new(Config { saved, ..Config::new(Catalogue::empty(), 0) });
        (console.brightness(), keymap)
    }

    /// Removes the temporary files of a console that was killed while saving.
    fn remove_temporary_files(&self) {
        files::remove_temporary_files(&self.path);
        GameFiles::journals(&self.path).remove_temporary_files();
        GameFiles::memories(&self.path).remove_temporary_files();
    }
}

fn check_table(name: &str, games: &[String]) -> Result<(), String> {
    let known: Vec<_> = games.iter().map(String::as_str).chain([CONSOLE, KEYS]).collect();
    if known.contains(&name) {
        return Ok(());
    }
    let name: String = name.chars().take(40).collect();
    Err(match nearest(&name, known.iter().copied()) {
        Some(meant) => format!("[{name}] is not a game; did you mean [{meant}]?"),
        None => format!("[{name}] is not a game; the tables are {}", known.join(", ")),
    })
}

fn take_setting(
    settings: &mut ByGame<String>,
    game: &str,
    name: &str,
    value: &Value,
) -> Result<(), String> {
    let text = setting_text(value).ok_or("a setting is a number or a word")?;
    match settings.entry(game.into()).or_default().insert(name.to_lowercase(), text.clone()) {
        Some(earlier) if earlier != text => {
            Err(format!("'{name}' is given twice; the last counts"))
        }
        _ => Ok(()),
    }
}

/// Reads the records, and returns any warnings. Every game name is accepted, because another build
/// of the console may have other games.
fn read_records(file: &SaveFile, records: &mut ByGame<ScoreTable>) -> Vec<String> {
    const HOW: &str = "scores are written as \"ADA 12; 9\"";
    let take = |game: &str, difficulty: &str, value: &Value| {
        let text = setting_text(value).ok_or(HOW)?;
        let (table, unreadable) = ScoreTable::read(difficulty, &text);
        if table.best().is_some() {
            // If a difficulty is given twice, the scores of both lines are merged.
            records
                .entry(game.into())
                .or_default()
                .entry(difficulty.into())
                .and_modify(|earlier| earlier.merge(&table))
                .or_insert(table);
        }
        let start = |place: &str| place.chars().take(40).collect::<String>();
        unreadable
            .first()
            .map_or(Ok(()), |place| Err(format!("'{}' is skipped; {HOW}", start(place))))
    };
    file.read(|_| Ok(()), take)
}

fn take_keys(keymap: &mut Keymap, button: &str, value: &Value) -> Result<(), String> {
    let names = match value.as_array() {
        Some(names) => names.iter().map(setting_text).collect(),
        // A comma or a space on its own is the name of a key, and not a list.
        None => setting_text(value).map(|text| match &*text {
            "," | " " => vec![text],
            _ => text.split(',').map(|name| name.trim().into()).collect(),
        }),
    };
    let names: Vec<String> = names.ok_or("keys are written as [\"w\", \"up\"]")?;
    keymap.bind(button, &names.iter().map(String::as_str).collect::<Vec<_>>())
}
