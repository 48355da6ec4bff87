//! Where results go: standard output, and the files that the user names.

mod overwrite;
mod target;

use std::fmt::Display;
use std::io::{self, Write};

use dot64_games::platform::printable;
use dot64_host::Failure;

pub(crate) use overwrite::{FileKind, Inputs};
pub(crate) use target::{LARGE_MEGABYTES, OutputWriter, Target};

/// Prints a line. Returns false if the reader has closed the pipe, as `head` does, which is not an
/// error.
pub(crate) fn print(line: impl Display) -> Result<bool, Failure> {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Target::STDOUT.failure(error)),
    }
}

pub(crate) fn warn(warning: impl Display) {
    // If stderr is closed, there is nowhere to report that.
    writeln!(io::stderr(), "warning: {}", printable(&warning.to_string())).ok();
}
