//! Loads a board by its name or from its file.

use std::path::Path;

use dot64_boards::{Board, MAX_FILE_BYTES, Platform};
use dot64_core::text::{normalise, printable};
use dot64_host::{decode, read_limited};

use super::{HardwareError, sense_hat};

/// The built-in board to use on the system under `root`, when the user names none and has no board
/// file.
pub(crate) fn default_board(root: &Path) -> &'static Path {
    // A bare matrix would drive the Sense HAT's own pins, so a fitted HAT comes first.
    Path::new(if sense_hat::is_fitted(root) { "sense-hat" } else { Platform::Pi.default_board().0 })
}

/// Loads a built-in board by name, and any other by path.
pub(crate) fn load_board(path: &Path) -> Result<Board, HardwareError> {
    if let Some(board) = path.to_str().and_then(Board::built_in) {
        return Ok(board);
    }
    let shown = printable(&path.display().to_string());
    let bytes = read_limited(path, MAX_FILE_BYTES).map_err(|error| {
        let names: Vec<_> = Platform::Pi.built_in_boards().map(|(name, _)| name).collect();
        let names = names.join(", ");
        HardwareError::Board(format!("{shown}: {error}; a board is a file, or one of {names}"))
    })?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES / 1024;
        return Err(HardwareError::Board(format!(
            "{shown}: a board file holds at most {limit} KiB"
        )));
    }
    Board::parse(&normalise(&decode(&bytes)))
        .map_err(|error| HardwareError::Board(format!("{shown}:{}: {}", error.line, error.message)))
}
