//! The paths of the board file and the saves, which are the same for the service, a user and
//! `sudo`.

use std::path::{Path, PathBuf};

/// The board file is in `/etc` because the wiring belongs to the machine, whoever plays.
pub(crate) const BOARD_FILE: &str = "/etc/dot64/board.toml";

/// The state folder that the package creates.
const SHARED_STATE: &str = "/var/lib/dot64";

/// The machine's board file, if it has one. A broken link is returned too, so that it causes an
/// error: falling back on the default board could drive the wrong pins.
pub(crate) fn board_file() -> Option<PathBuf> {
    Path::new(BOARD_FILE).symlink_metadata().is_ok().then(|| BOARD_FILE.into())
}

/// The service's state folder, if the package is installed.
pub(crate) fn shared_state() -> Option<PathBuf> {
    Path::new(SHARED_STATE).is_dir().then(|| SHARED_STATE.into())
}
