//! Loads a board by its name or from its file.

use std::format;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::prelude::rust_2024::*;

use dot64_core::text::{decode, normalise, printable};

use super::MAX_FILE_BYTES;
use crate::{Board, Platform};

impl Board {
    /// Loads the platform's built-in board with this name, or else the board file at this path.
    ///
    /// # Errors
    /// If the file cannot be read or is refused. The message names its path and the line.
    pub fn load(platform: Platform, path: &Path) -> Result<Self, String> {
        let shown = printable(&path.display().to_string());
        let text = match path.to_str().and_then(|name| platform.built_in_text(name)) {
            Some(text) => text.into(),
            None => read(platform, path).map_err(|why| format!("{shown}: {why}"))?,
        };
        Self::parse_for(platform, &text)
            .map_err(|error| format!("{shown}:{}: {}", error.line, error.message))
    }
}

fn read(platform: Platform, path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| {
        let names: Vec<_> = platform.built_in_boards().map(|(name, _)| name).collect();
        format!("{error}; a board is a file, or one of {}", names.join(", "))
    })?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("a board file holds at most {} KiB", MAX_FILE_BYTES / 1024));
    }
    Ok(normalise(&decode(&bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_a_name_or_a_file_and_a_pis_pins_are_refused_for_a_pico() {
        let load = |name: &str| Board::load(Platform::Pico, Path::new(name));
        assert_eq!(load("PICO").unwrap(), load("pico.toml").unwrap());
        assert!(load("pi3").unwrap_err().contains("or one of pico, pico-opposite, "));
        let refusal = load("pi3.toml").unwrap_err();
        assert!(refusal.starts_with("pi3.toml:8: `columns` has 25"), "{refusal}");
    }
}
