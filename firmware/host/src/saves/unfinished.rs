//! Stores the journal of each unfinished game in its own file in `unfinished/`, so that a problem
//! with one does not affect the others.
//!
//! A journal has its own version and checksum, and only the console interprets it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dot64_games::platform::{Entry, MAX_FILE_BYTES};

use crate::files::{self, AtomicWrite, cannot_save, is_missing, read_limited};

/// Journals, keyed by the game's name.
type Journals = BTreeMap<String, String>;

pub(super) struct JournalFolder(PathBuf);

impl JournalFolder {
    pub(super) fn in_folder(state: &Path) -> Self {
        Self(state.join("unfinished"))
    }

    fn path(&self, game: &str) -> PathBuf {
        self.0.join(game).with_added_extension("journal")
    }

    pub(super) fn remove_temporary_files(&self) {
        files::remove_temporary_files(&self.0);
    }

    pub(super) fn load(
        &self,
        games: impl Iterator<Item = &'static Entry>,
        warnings: &mut Vec<String>,
    ) -> Journals {
        let mut journals = Journals::new();
        for entry in games {
            match self.read(entry.save_name()) {
                Ok(journal) => _ = journals.insert(entry.save_name().into(), journal),
                Err(error) if is_missing(&error) => {}
                Err(error) => warnings.push(format!(
                    "The unfinished game of {} cannot go on: {}: {error}",
                    entry.title,
                    self.path(entry.save_name()).display()
                )),
            }
        }
        journals
    }

    pub(super) fn read(&self, game: &str) -> io::Result<String> {
        let bytes = read_limited(&self.path(game), MAX_FILE_BYTES)?;
        check_size(bytes.len())?;
        Ok(dot64_core::text::decode(&bytes))
    }

    /// Writes a game's journal, or removes its file if there is none.
    pub(super) fn store(&self, game: &str, journal: Option<&str>) -> Result<(), String> {
        let path = self.path(game);
        let done = journal.map_or_else(|| files::remove(&path), |text| self.write(game, text));
        done.map_err(|error| cannot_save(&path, &error))
    }

    fn write(&self, game: &str, journal: &str) -> io::Result<()> {
        check_size(journal.len())?;
        if let Some(state) = self.0.parent().filter(|_| !self.0.exists()) {
            files::create_folder(&self.0)?;
            // Copy the state folder's permissions, so that anyone who can save there can save here
            // too.
            if let (Ok(state), Ok(folder)) = (fs::metadata(state), File::open(&self.0)) {
                files::copy_access(&state, &folder);
            }
        }
        AtomicWrite::new(&self.path(game))?.save(journal.as_bytes())
    }
}

fn check_size(bytes: usize) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than {MAX_FILE_BYTES} bytes")));
    }
    Ok(())
}
