//! Local sockets on Unix.

use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
pub(in crate::remote) use std::os::unix::net::SocketAddr as Address;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::{env, io};

use super::Listener;
use crate::remote::connection::Connection;
use crate::remote::server::refuse;
use crate::remote::threads::ThreadedStream;

impl Listener {
    /// Listens at `address`. `admit` checks each client, and returns the reason if it is refused.
    ///
    /// # Errors
    /// If the address is taken.
    pub fn bind(
        address: Address,
        admit: impl Fn(&UnixStream) -> Result<(), String> + Send + 'static,
    ) -> io::Result<Self> {
        let socket = UnixListener::bind_addr(&address)?;
        Self::spawn(address, move || {
            let (stream, _) = socket.accept()?;
            stream.set_nonblocking(true)?;
            let (admission, connection) = (admit(&stream), Connection::new(stream));
            let Err(why) = admission else { return Ok(Some(connection)) };
            refuse(connection, &why);
            Ok(None)
        })
    }

    /// Returns a listener that gets its connections from the test, through the channel.
    #[cfg(test)]
    pub(in crate::remote) fn by_hand() -> (std::sync::mpsc::SyncSender<Connection>, Self) {
        let (sender, connections) = std::sync::mpsc::sync_channel(super::MAX_IDLE);
        let address = UnixStream::pair().and_then(|(end, _)| end.local_addr()).unwrap();
        (sender, Self { connections: Some(connections), address })
    }
}

pub(super) fn listen(path: &Path) -> io::Result<Listener> {
    Listener::bind(address(path)?, |_| Ok(()))
}

pub(super) fn address(path: &Path) -> io::Result<Address> {
    Address::from_pathname(path)
}

pub(super) fn file(address: &Address) -> Option<&Path> {
    address.as_pathname()
}

/// Connects, and closes the connection at once.
pub(super) fn probe(address: &Address) -> io::Result<()> {
    UnixStream::connect_addr(address).map(drop)
}

pub(in crate::remote) fn connect(address: &Address) -> io::Result<Connection> {
    let stream = UnixStream::connect_addr(address)?;
    ThreadedStream::spawn(stream.try_clone()?, stream).map(Connection::new)
}

pub(super) fn simulators_folder() -> io::Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let parent = dirs::runtime_dir().filter(|path| path.is_dir()).unwrap_or_else(env::temp_dir);
    let folder = parent.join(format!("dot64-{user}"));
    let named = |why: &dyn ToString| format!("{}: {}", folder.display(), why.to_string());
    let made = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    let found = made.and_then(|()| folder.symlink_metadata());
    let found = found.map_err(|error| io::Error::other(named(&error)))?;
    if found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0 {
        Ok(folder)
    } else {
        Err(io::Error::other(named(&"it is open to other users; remove it")))
    }
}
