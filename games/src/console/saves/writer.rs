//! Writes only what has changed, so that consoles that share their saves keep each other's data.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::saved::{ByGame, Saved};
use super::score_table::ScoreTable;
use crate::engine::memory::Memory;

/// Identifies one value of [`Saved`] in a [`Storage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot<'a> {
    /// A high score table, by game and key. Its value is the text of a [`ScoreTable`].
    Record(&'a str, &'a str),
    /// The journal of a game, by the game's name.
    Unfinished(&'a str),
    /// A setting, by the game's name and its own.
    Setting(&'a str, &'a str),
    /// All that a game remembers, by the game's name. It is one value, so that what a game
    /// remembers in one update is stored together or not at all.
    Memory(&'a str),
}

/// Where a platform keeps its saves, such as files or a browser's storage. Other consoles may write
/// there too. Errors are sentences for the user.
pub trait Storage {
    /// Reads the current value of a slot.
    ///
    /// # Errors
    /// If the value cannot be read. The slot is then not overwritten.
    fn read(&mut self, slot: Slot<'_>) -> Result<Option<String>, String>;

    /// Writes a slot, or removes it if `value` is `None`.
    ///
    /// # Errors
    /// If the value cannot be stored.
    fn write(&mut self, slot: Slot<'_>, value: Option<&str>) -> Result<(), String>;

    /// Makes the writes so far permanent. It is called after the high score tables, and again after
    /// the settings.
    ///
    /// # Errors
    /// If the writes cannot be stored.
    fn commit(&mut self) -> Result<(), String> {
        Ok(())
    }
}

impl Saved {
    /// Adds the value that was stored in a slot. Scores that cannot be read are left out.
    pub fn insert(&mut self, slot: Slot<'_>, value: &str) {
        match slot {
            Slot::Record(game, key) => {
                let (table, _) = ScoreTable::read(key, value);
                if table.best().is_some() {
                    self.records.entry(game.into()).or_default().insert(key.into(), table);
                }
            }
            Slot::Unfinished(game) => _ = self.unfinished.insert(game.into(), value.into()),
            Slot::Memory(game) => _ = self.memory.insert(game.into(), value.into()),
            Slot::Setting(game, name) => {
                self.settings.entry(game.into()).or_default().insert(name.into(), value.into());
            }
        }
    }
}

/// Writes one console's changes to a [`Storage`], and leaves everything else there unchanged.
#[derive(Debug)]
pub struct SaveWriter {
    /// What this console last read or wrote.
    stored: Saved,
}

/// A value that has been added, changed or removed.
struct Change<'a, T> {
    game: &'a str,
    key: &'a str,
    old: Option<&'a T>,
    new: Option<&'a T>,
}

impl SaveWriter {
    /// `stored` is what the storage holds now.
    pub fn new(stored: Saved) -> Self {
        Self { stored }
    }

    /// Whether [`SaveWriter::save`] would have nothing to do.
    pub fn has_saved(&self, wanted: &Saved) -> bool {
        self.stored == *wanted
    }

    /// Stores what has changed since the last call.
    ///
    /// # Errors
    /// Returns the first failure. The other values are still stored, and the next call tries the
    /// failed ones again.
    pub fn save(&mut self, wanted: &Saved, storage: &mut impl Storage) -> Result<(), String> {
        // Store a game's score and its memory before its journal, so that a crash cannot lose them
        // along with the move that earned them.
        let records = self.save_records(wanted, storage);
        let memories = self.save_memories(wanted, storage);
        let games = self.save_unfinished(wanted, storage);
        records.and(memories).and(games).and(self.save_settings(wanted, storage))
    }

    /// Stores the changed tables. Applying a table's changes twice would duplicate its new entries,
    /// so each table that succeeds is remembered even if another fails.
    fn save_records(&mut self, wanted: &Saved, storage: &mut impl Storage) -> Result<(), String> {
        let (mut written, mut result, none) = (Vec::new(), Ok(()), ScoreTable::default());
        for Change { game, key, old, new } in changes(&self.stored.records, &wanted.records) {
            let new = new.unwrap_or(&none);
            match save_table(game, key, old.unwrap_or(&none), new, storage) {
                Ok(()) => written.push((game.to_string(), key.to_string(), new.clone())),
                Err(why) => result = result.and(Err(why)),
            }
        }
        storage.commit()?;
        if result.is_ok() {
            self.stored.records.clone_from(&wanted.records);
            return Ok(());
        }
        for (game, key, table) in written {
            self.stored.records.entry(game).or_default().insert(key, table);
        }
        result
    }

    fn save_memories(&mut self, wanted: &Saved, storage: &mut impl Storage) -> Result<(), String> {
        let (stored, mut result) = (&mut self.stored.memory, Ok(()));
        let mut succeeds = |done: Result<(), String>| done.map_err(|why| result = Err(why)).is_ok();
        for (game, new) in &wanted.memory {
            let old = stored.get(game).map(String::as_str);
            if old != Some(new) && succeeds(save_memory(game, old, Some(new), storage)) {
                stored.insert(game.clone(), new.clone());
            }
        }
        stored.retain(|game, old| {
            wanted.memory.contains_key(game)
                || !succeeds(save_memory(game, Some(old), None, storage))
        });
        result
    }

    fn save_unfinished(
        &mut self,
        wanted: &Saved,
        storage: &mut impl Storage,
    ) -> Result<(), String> {
        let (stored, mut result) = (&mut self.stored.unfinished, Ok(()));
        let mut succeeds = |done: Result<(), String>| done.map_err(|why| result = Err(why)).is_ok();
        for (game, journal) in &wanted.unfinished {
            if stored.get(game) != Some(journal)
                && succeeds(storage.write(Slot::Unfinished(game), Some(journal)))
            {
                stored.insert(game.clone(), journal.clone());
            }
        }
        stored.retain(|game, last| {
            wanted.unfinished.contains_key(game) || !succeeds(remove_own(game, last, storage))
        });
        result
    }

    fn save_settings(&mut self, wanted: &Saved, storage: &mut impl Storage) -> Result<(), String> {
        for Change { game, key, new, .. } in changes(&self.stored.settings, &wanted.settings) {
            storage.write(Slot::Setting(game, key), new.map(String::as_str))?;
        }
        storage.commit()?;
        self.stored.settings.clone_from(&wanted.settings);
        Ok(())
    }
}

/// Applies this console's changes to the stored table. Other consoles may have added to it since
/// this one read it as `old`.
fn save_table(
    game: &str,
    key: &str,
    old: &ScoreTable,
    new: &ScoreTable,
    storage: &mut impl Storage,
) -> Result<(), String> {
    let slot = Slot::Record(game, key);
    let found = storage.read(slot)?.unwrap_or_default();
    let (mut table, unreadable) = ScoreTable::read(key, &found);
    table.apply_changes(old, new);
    // Keep the entries that cannot be read, so that whoever mistyped them can still correct them.
    let readable = table.to_string();
    let places = [&*readable].into_iter().chain(unreadable).filter(|places| !places.is_empty());
    let text = places.collect::<Vec<_>>().join("; ");
    storage.write(slot, Some(&*text).filter(|text| !text.is_empty()))
}

/// Applies this console's changes to a game's stored memory. Other consoles may have changed other
/// names since this one read it as `old`.
fn save_memory(
    game: &str,
    old: Option<&str>,
    new: Option<&str>,
    storage: &mut impl Storage,
) -> Result<(), String> {
    let slot = Slot::Memory(game);
    let found = storage.read(slot)?;
    if found.as_deref() == old {
        return storage.write(slot, new);
    }
    let read = |text: Option<&str>| {
        let refusal = |why| format!("The memory of {game} {why}, so nothing is saved there.");
        Memory::read(text.unwrap_or_default()).map_err(refusal)
    };
    let mut merged = read(found.as_deref())?;
    // `old` is unreadable only if the player has just erased it, and it then has no names to remove.
    merged.apply_changes(&read(old).unwrap_or_default(), &read(new)?);
    let merged = merged.stored();
    if merged == found { Ok(()) } else { storage.write(slot, merged.as_deref()) }
}

/// Removes a journal, unless another console has replaced it since this one stored `last`.
fn remove_own(game: &str, last: &str, storage: &mut impl Storage) -> Result<(), String> {
    let slot = Slot::Unfinished(game);
    let is_own = storage.read(slot).is_ok_and(|found| found.as_deref() == Some(last));
    if is_own { storage.write(slot, None) } else { Ok(()) }
}

fn changes<'a, T: PartialEq>(before: &'a ByGame<T>, now: &'a ByGame<T>) -> Vec<Change<'a, T>> {
    let keys = |by_game: &'a ByGame<T>| {
        by_game.iter().flat_map(|(game, values)| values.keys().map(move |key| (&**game, &**key)))
    };
    let get = |by_game: &'a ByGame<T>, game: &str, key: &str| by_game.get(game)?.get(key);
    let gone = keys(before).filter(|(game, key)| get(now, game, key).is_none());
    gone.chain(keys(now))
        .map(|(game, key)| Change {
            game,
            key,
            old: get(before, game, key),
            new: get(now, game, key),
        })
        .filter(|change| change.old != change.new)
        .collect()
}
