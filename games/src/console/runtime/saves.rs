//! Storing what has changed, so that consoles that share their saves lose nothing of each other's.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::console::{ByGame, Saved, ScoreTable};

/// Where one value of [`Saved`] is kept. It is exhaustive, as a [`Storage`] must keep them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot<'a> {
    /// By game and difficulty. Its value is the text of a [`ScoreTable`].
    Record(&'a str, &'a str),
    /// By game.
    Unfinished(&'a str),
    /// By game and name.
    Setting(&'a str, &'a str),
}

/// A platform's files, or whatever it has for them. Other consoles may write there too. Errors are
/// sentences for the user.
pub trait Storage {
    /// What a slot holds now.
    ///
    /// # Errors
    /// If it cannot be known, and so must not be overwritten.
    fn read(&mut self, slot: Slot<'_>) -> Result<Option<String>, String>;

    /// Fills or empties a slot.
    ///
    /// # Errors
    /// If it cannot be stored.
    fn write(&mut self, slot: Slot<'_>, value: Option<&str>) -> Result<(), String>;

    /// Follows all the records that have changed, and again all the settings.
    ///
    /// # Errors
    /// If they cannot be stored.
    fn commit(&mut self) -> Result<(), String> {
        Ok(())
    }
}

impl Saved {
    /// Takes what was stored in a slot. Scores that cannot be read are left out.
    pub fn insert(&mut self, slot: Slot<'_>, value: &str) {
        match slot {
            Slot::Record(game, key) => {
                let (table, _) = ScoreTable::read(value);
                if table.best().is_some() {
                    self.records.entry(game.into()).or_default().insert(key.into(), table);
                }
            }
            Slot::Unfinished(game) => _ = self.unfinished.insert(game.into(), value.into()),
            Slot::Setting(game, name) => {
                self.settings.entry(game.into()).or_default().insert(name.into(), value.into());
            }
        }
    }
}

/// Writes one console's changes to a [`Storage`], and leaves all else there as it finds it.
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

    /// Stores what differs from the last time.
    ///
    /// # Errors
    /// With the first failure. What fails holds up nothing else, and is tried again the next time.
    pub fn save(&mut self, wanted: &Saved, storage: &mut impl Storage) -> Result<(), String> {
        // A game's record is stored before its journal goes.
        let records = self.save_records(wanted, storage);
        let games = self.save_unfinished(wanted, storage);
        records.and(games).and(self.save_settings(wanted, storage))
    }

    /// Making a table's changes twice would add its new entries twice, so this notes each table
    /// that has been stored, even if another has failed.
    fn save_records(&mut self, wanted: &Saved, storage: &mut impl Storage) -> Result<(), String> {
        let (mut written, mut result, none) = (Vec::new(), Ok(()), ScoreTable::default());
        for Change { game, key, old, new } in changes(&self.stored.records, &wanted.records) {
            let new = new.unwrap_or(&none);
            match save_table(Slot::Record(game, key), old.unwrap_or(&none), new, storage) {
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

/// Other consoles may have added to the stored table since this one read it as `old`.
fn save_table(
    slot: Slot<'_>,
    old: &ScoreTable,
    new: &ScoreTable,
    storage: &mut impl Storage,
) -> Result<(), String> {
    let found = storage.read(slot)?.unwrap_or_default();
    let (mut table, unreadable) = ScoreTable::read(&found);
    table.apply_changes(old, new);
    // What somebody has mistyped stays, so that they can still mend it.
    let readable = table.to_string();
    let places = [&*readable].into_iter().chain(unreadable).filter(|places| !places.is_empty());
    let text = places.collect::<Vec<_>>().join("; ");
    storage.write(slot, Some(&*text).filter(|text| !text.is_empty()))
}

/// Leaves a game that another console has saved since `last`.
fn remove_own(game: &str, last: &str, storage: &mut impl Storage) -> Result<(), String> {
    let slot = Slot::Unfinished(game);
    let is_own = storage.read(slot).is_ok_and(|found| found.as_deref() == Some(last));
    if is_own { storage.write(slot, None) } else { Ok(()) }
}

fn changes<'a, T: PartialEq>(before: &'a ByGame<T>, now: &'a ByGame<T>) -> Vec<Change<'a, T>> {
    let keys = |shelf: &'a ByGame<T>| {
        shelf.iter().flat_map(|(game, values)| values.keys().map(move |key| (&**game, &**key)))
    };
    let get = |shelf: &'a ByGame<T>, game: &str, key: &str| shelf.get(game)?.get(key);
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
