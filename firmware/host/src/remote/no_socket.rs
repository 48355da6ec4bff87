//! Replaces `socket.rs` on Windows, where Rust has no Unix sockets.

use std::io;

use super::protocol::{Connection, Stream};
use crate::failure::Failure;

#[derive(Debug)]
pub(super) struct Address;

/// A listener that never gets a connection.
pub struct Listener;

impl Listener {
    /// Always succeeds, with a listener that never accepts a connection.
    pub fn for_simulator() -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn accept(&self) -> Option<Connection> {
        None
    }
}

pub(super) fn connect(_: &Address) -> io::Result<Stream> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn find_simulator() -> Result<Address, Failure> {
    let why = "on Windows, a running simulator cannot be reached; `say` and `show` without --send \
               open a window of their own";
    Err(Failure::System(why.into()))
}
