//! Results on standard output, and warnings on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use dot64_games::platform::printable;

use crate::failure::Failure;
use crate::printing::Stdout;
use crate::terminal;
use crate::timeout::run_with_timeout;

const MAX_HELD: usize = 100;

/// Prints warnings at once if stderr is a file or the system's journal. A terminal may be in use as
/// the screen, or may have hung, so it gets them only when the log is dropped.
#[derive(Default)]
pub(crate) struct WarningLog(Vec<String>);

impl WarningLog {
    pub(crate) fn add(&mut self, warning: &str) {
        if has_log_file() {
            warn(warning);
        } else if self.0.len() < MAX_HELD && !self.0.iter().any(|held| held == warning) {
            self.0.push(warning.into());
        }
    }
}

impl Drop for WarningLog {
    fn drop(&mut self) {
        let held = std::mem::take(&mut self.0);
        if !held.is_empty() {
            run_with_timeout(move || held.iter().for_each(warn));
        }
    }
}

/// Whether standard error leads to a file, a pipe or the system's journal, and not to a terminal.
pub fn has_log_file() -> bool {
    !io::stderr().is_terminal() && !terminal::is_capturing()
}

/// Prints a warning at once, with any control characters replaced.
pub fn warn(warning: impl Display) {
    // If standard error is closed, there is nowhere to report that.
    writeln!(io::stderr(), "warning: {}", printable(&warning.to_string())).ok();
}

/// Prints a line on standard output. Returns false if the reader has gone, as `head` does, which is
/// not a failure.
///
/// # Errors
/// If the write fails in any other way.
pub fn print(line: impl Display) -> Result<bool, Failure> {
    match Stdout.write_all(format!("{line}\n").as_bytes()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::System(format!("cannot write to standard output: {error}"))),
    }
}
