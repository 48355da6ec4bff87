//! Logs what happens to keyboards and pads.

use std::io::{self, Write};

/// Writes a line to the service's journal. A terminal gets nothing, as it is showing the game.
pub(super) fn log(line: &str) {
    if dot64_host::has_log_file() {
        writeln!(io::stderr(), "{line}").ok();
    }
}
