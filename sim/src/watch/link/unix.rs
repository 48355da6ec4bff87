//! On Unix, the link is a pair of connected sockets. The child's end is its standard input.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};

/// Starts the child, and returns it with the parent's ends for reading and for writing.
pub(super) fn spawn(mut command: Command) -> io::Result<(Child, File, File)> {
    let (ours, theirs) = UnixStream::pair()?;
    let ours = File::from(OwnedFd::from(ours));
    let writer = ours.try_clone()?;
    Ok((command.stdin(OwnedFd::from(theirs)).spawn()?, ours, writer))
}

/// Returns the child's end for writing, given the standard input that it was started with.
pub(super) fn writer_to_parent(input: &File) -> io::Result<File> {
    input.try_clone()
}
