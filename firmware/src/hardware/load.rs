//! Loads a board by its name or from its file.

use std::path::Path;

use dot64_boards::{BoardFile, MAX_FILE_BYTES};
use dot64_games::platform::{normalise, printable};
use dot64_host::decode;
use dot64_host::read_limited;

use super::{Error, sense_hat};

/// The built-in board to use on the system under `root`, when the user names none and has no board
/// file.
pub(crate) fn default_board(root: &Path) -> &'static Path {
    // A bare matrix would drive the Sense HAT's own pins, so a fitted HAT comes first.
    Path::new(if sense_hat::is_fitted(root) { "sense-hat" } else { BoardFile::BUILT_IN[0].0 })
}

/// Loads a built-in board by name, and any other by path.
pub(crate) fn load_board(path: &Path) -> Result<BoardFile, Error> {
    if let Some(board) = path.to_str().and_then(BoardFile::built_in) {
        return Ok(board);
    }
    let shown = printable(&path.display().to_string());
    let bytes = read_limited(path, MAX_FILE_BYTES).map_err(|error| {
        let names: Vec<_> = BoardFile::BUILT_IN.iter().map(|(name, _)| *name).collect();
        let names = names.join(", ");
        Error::Board(format!("{shown}: {error}; a board is a file, or one of {names}"))
    })?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES / 1024;
        return Err(Error::Board(format!("{shown}: a board file holds at most {limit} KiB")));
    }
    BoardFile::parse(&normalise(&decode(&bytes)))
        .map_err(|error| Error::Board(format!("{shown}:{}: {}", error.line, error.message)))
}
