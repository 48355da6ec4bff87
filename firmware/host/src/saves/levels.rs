//! Loads the user's own level files from `levels/GAME/`.

use std::fs;
use std::path::Path;

use dot64_games::platform::{Config, MAX_FILE_BYTES};

use super::StateFolder;
use crate::files::{level_text, read_limited};

const MAX_LEVEL_FILES: usize = 100;

impl StateFolder {
    /// Adds the user's level files to their games' choices, and returns a warning for each that is
    /// refused.
    pub(crate) fn offer_levels(&self, config: &mut Config) -> Vec<String> {
        let mut warnings = Vec::new();
        for entry in config.games.clone().entries() {
            let folder = self.path.join("levels").join(entry.save_name());
            let listing = fs::read_dir(&folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> =
                listing.map(|file| file.path()).filter(|path| is_level(path)).collect();
            paths.sort();
            if paths.len() > MAX_LEVEL_FILES {
                warnings.push(format!(
                    "{}: only the first {MAX_LEVEL_FILES} files are read",
                    folder.display()
                ));
            }
            for path in paths.iter().take(MAX_LEVEL_FILES) {
                let name = path.display().to_string();
                let offered = match read_limited(path, MAX_FILE_BYTES) {
                    Ok(bytes) => level_text(&name, &bytes)
                        .and_then(|text| config.settings_mut(entry).offer(&name, &text))
                        .map_err(|error| error.to_string()),
                    Err(error) => Err(format!("{name}: {error}")),
                };
                warnings.extend(offered.err().map(|error| format!("Skipped {error}")));
            }
        }
        warnings
    }
}

/// Leaves out icons, and the files that editors and file managers leave behind.
fn is_level(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_ignored = name.starts_with(['.', '#'])
        || ["~", ".bak", ".db", ".ini", ".png"].iter().any(|end| name.ends_with(end));
    path.is_file() && !is_ignored
}
