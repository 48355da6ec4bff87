//! Finds and checks the board file, so that a mistake is reported before anything is compiled.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use dot64_boards::{Board, MAX_FILE_BYTES, Platform};
use dot64_core::text::{decode, normalise, printable};

/// Returns the text of the built-in board with this name, or else of the file at this path.
pub(super) fn text(path: &Path) -> Result<String, String> {
    if let Some(text) = path.to_str().and_then(|name| Platform::Pico.built_in_text(name)) {
        return Ok(text.into());
    }
    let (shown, mut bytes) = (printable(&path.display().to_string()), Vec::new());
    let read = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| {
        let names =
            Platform::Pico.built_in_boards().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
        format!("{shown}: {error}; a board is a file, or one of {names}")
    })?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("{shown}: a board file holds at most {} KiB", MAX_FILE_BYTES / 1024));
    }
    let text = normalise(&decode(&bytes));
    Board::parse_for(Platform::Pico, &text)
        .map_err(|error| format!("{shown}:{}: {}", error.line, error.message))?;
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(name: &str) -> Result<String, String> {
        text(Path::new(name))
    }

    #[test]
    fn a_board_is_a_name_or_a_file_and_a_pis_pins_are_refused() {
        assert_eq!(found("PICO"), found("../boards/pico.toml"));
        assert!(found("ws2812").unwrap().contains("driver = \"ws2812\""));
        assert!(found("pi3").unwrap_err().contains("or one of pico, pico-opposite, "));
        let refusal = found("../boards/pi3.toml").unwrap_err();
        assert!(refusal.starts_with("../boards/pi3.toml:8: `columns` has 25"), "{refusal}");
    }
}
