//! Where things are kept. The service, a user and `sudo` must all find the same ones.

use std::path::{Path, PathBuf};

/// The wiring belongs to the machine, whoever plays.
pub(crate) const BOARD_FILE: &str = "/etc/dot64/board.toml";

/// Made by the package.
const SHARED_STATE: &str = "/var/lib/dot64";

/// The machine's board file, if it has one. A broken link counts: the default pins may be wrong.
pub(crate) fn board_file() -> Option<PathBuf> {
    Path::new(BOARD_FILE).symlink_metadata().is_ok().then(|| BOARD_FILE.into())
}

/// The service's state folder, if the package is installed.
pub(crate) fn shared_state() -> Option<PathBuf> {
    Path::new(SHARED_STATE).is_dir().then(|| SHARED_STATE.into())
}
