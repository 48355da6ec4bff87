//! Stores each game's journal and its memory in files of their own, so that a problem with one
//! does not affect the others.
//!
//! Each text has its own version, and only the console interprets it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dot64_games::platform::{Entry, MAX_FILE_BYTES, Memory};

use crate::files::{self, AtomicWrite, cannot_save, is_missing, read_limited};

/// A folder that has one file for each game.
pub(super) struct GameFiles {
    folder: PathBuf,
    extension: &'static str,
    max_bytes: usize,
}

impl GameFiles {
    pub(super) fn journals(state: &Path) -> Self {
        Self { folder: state.join("unfinished"), extension: "journal", max_bytes: MAX_FILE_BYTES }
    }

    pub(super) fn memories(state: &Path) -> Self {
        Self { folder: state.join("memory"), extension: "txt", max_bytes: Memory::MAX_STORED_BYTES }
    }

    pub(super) fn path(&self, game: &str) -> PathBuf {
        self.folder.join(game).with_added_extension(self.extension)
    }

    pub(super) fn remove_temporary_files(&self) {
        files::remove_temporary_files(&self.folder);
    }

    /// The text of each of these games that has one. `fail` is called with each game whose file
    /// cannot be read, and the reason.
    pub(super) fn load(
        &self,
        games: impl Iterator<Item = &'static Entry>,
        mut fail: impl FnMut(&Entry, String),
    ) -> BTreeMap<String, String> {
        let mut texts = BTreeMap::new();
        for game in games {
            match self.read(game.save_name()) {
                Ok(text) => texts.extend(text.map(|text| (game.save_name().into(), text))),
                Err(why) => fail(game, why),
            }
        }
        texts
    }

    /// Returns `None` if the game has no file. The error names the file.
    pub(super) fn read(&self, game: &str) -> Result<Option<String>, String> {
        let path = self.path(game);
        let bytes = read_limited(&path, self.max_bytes);
        match bytes.and_then(|bytes| self.check_size(bytes.len()).map(|()| bytes)) {
            Ok(bytes) => Ok(Some(dot64_core::text::decode(&bytes))),
            Err(error) if is_missing(&error) => Ok(None),
            Err(error) => Err(format!("{}: {error}", path.display())),
        }
    }

    /// Writes a game's text, or removes its file if there is none.
    pub(super) fn store(&self, game: &str, text: Option<&str>) -> Result<(), String> {
        let path = self.path(game);
        let done = text.map_or_else(|| files::remove(&path), |text| self.write(&path, text));
        done.map_err(|error| cannot_save(&path, &error))
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        self.check_size(text.len())?;
        if let Some(state) = self.folder.parent().filter(|_| !self.folder.exists()) {
            files::create_folder(&self.folder)?;
            // Copy the state folder's permissions, so that anyone who can save there can save here
            // too.
            if let (Ok(state), Ok(folder)) = (fs::metadata(state), File::open(&self.folder)) {
                files::copy_access(&state, &folder);
            }
        }
        AtomicWrite::new(path)?.save(text.as_bytes())
    }

    fn check_size(&self, bytes: usize) -> io::Result<()> {
        if bytes > self.max_bytes {
            return Err(io::Error::other(format!("it is larger than {} bytes", self.max_bytes)));
        }
        Ok(())
    }
}
