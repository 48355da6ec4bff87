//! Loads a board by its name or from its file.

use std::path::Path;

use dot64_boards::{Board, Platform};

use super::{HardwareError, sense_hat};

/// The built-in board to use on the system under `root`, when the user names none and has no board
/// file.
pub(crate) fn default_board(root: &Path) -> &'static Path {
    // A bare matrix would drive the Sense HAT's own pins, so a fitted HAT comes first.
    Path::new(if sense_hat::is_fitted(root) { "sense-hat" } else { Platform::Pi.default_board().0 })
}

/// Loads a built-in board by name, and any other by path.
pub(crate) fn load_board(path: &Path) -> Result<Board, HardwareError> {
    Board::load(Platform::Pi, path).map_err(HardwareError::Board)
}
