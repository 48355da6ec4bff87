//! Merges a console's changes into the current contents of the files, so that comments, edits and
//! another console's saves all survive.

use std::path::Path;

use dot64_games::platform::{SaveWriter, Saved, Slot, Storage};
use toml_edit::Value;

use super::document::{FileFormat, SaveFile};
use super::game_files::GameFiles;
use super::line::setting_text;
use super::lock::lock;
use super::{RECORDS, SETTINGS, StateFolder};
use crate::files::create_folder;

pub(super) struct FolderWriter {
    folder: StateFolder,
    writer: SaveWriter,
}

impl FolderWriter {
    /// `stored` is what the folder holds now.
    pub(super) fn new(folder: StateFolder, stored: Saved) -> Self {
        Self { folder, writer: SaveWriter::new(stored) }
    }

    /// Saves what has changed. A file that fails does not stop the others, and is tried again the
    /// next time.
    pub(super) fn save(
        &mut self,
        wanted: &Saved,
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        if self.writer.has_saved(wanted) {
            return Ok(());
        }
        let folder = &self.folder.path;
        // If this fails then so does the first write, which names its file.
        create_folder(folder).ok();
        let _lock = lock(folder);
        self.writer.save(wanted, &mut LockedFolder { folder, open: None, warnings })
    }
}

/// The state folder as a [`Storage`], for use while it is locked.
struct LockedFolder<'a> {
    folder: &'a Path,
    /// The file that has been read since the last commit.
    open: Option<SaveFile>,
    warnings: &'a mut Vec<String>,
}

impl LockedFolder<'_> {
    fn document(&mut self, format: FileFormat) -> Result<&mut SaveFile, String> {
        let open = || SaveFile::open(self.folder, format, self.warnings);
        let document = self.open.take().map_or_else(open, Ok)?;
        Ok(self.open.insert(document))
    }
}

impl Storage for LockedFolder<'_> {
    fn read(&mut self, slot: Slot<'_>) -> Result<Option<String>, String> {
        Ok(match slot {
            Slot::Record(game, key) => {
                self.document(RECORDS)?.get(game, key).and_then(setting_text)
            }
            Slot::Unfinished(game) => GameFiles::journals(self.folder).read(game)?,
            Slot::Memory(game) => GameFiles::memories(self.folder)
                .read(game)
                .map_err(|why| format!("Cannot read {why}. Nothing is saved there."))?,
            Slot::Setting(game, name) => {
                self.document(SETTINGS)?.get(game, name).and_then(setting_text)
            }
        })
    }

    fn write(&mut self, slot: Slot<'_>, value: Option<&str>) -> Result<(), String> {
        let (document, game, key) = match slot {
            Slot::Record(game, key) => (self.document(RECORDS)?, game, key),
            Slot::Unfinished(game) => return GameFiles::journals(self.folder).store(game, value),
            Slot::Memory(game) => return GameFiles::memories(self.folder).store(game, value),
            Slot::Setting(game, name) => (self.document(SETTINGS)?, game, name),
        };
        match value {
            Some(text) => document.set(game, key, toml_value(text)),
            None => document.remove(game, key),
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<(), String> {
        self.open.take().map_or(Ok(()), SaveFile::save)
    }
}

/// Writes a number without quotes, unless that would change it, as it would the name "007".
fn toml_value(text: &str) -> Value {
    let bare = text.parse().ok().filter(|value| setting_text(value).as_deref() == Some(text));
    bare.unwrap_or_else(|| text.into())
}
