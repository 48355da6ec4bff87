//! Listens on and connects to Unix sockets, and finds the socket of a running simulator.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
pub(super) use std::os::unix::net::SocketAddr as Address;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TrySendError, sync_channel};
use std::time::Duration;
use std::{env, process, thread};

use super::protocol::{BUSY, Connection, MAX_PENDING, Stream, refuse};
use crate::failure::Failure;

/// How long a client waits for the console, which sends a line at least once a second.
const TIMEOUT: Duration = Duration::from_secs(5);
/// The pause after `accept` fails, as it does when the process has no file descriptors left.
const RETRY: Duration = Duration::from_millis(100);

/// Accepts connections on a thread that blocks until one comes, so that an idle console spends no
/// time on it.
pub struct Listener {
    connections: Option<Receiver<Connection>>,
    address: Address,
}

impl Listener {
    /// Listens at `address`. `admit` checks each client, and returns the reason if it is refused.
    pub fn bind(
        address: Address,
        admit: impl Fn(&Stream) -> Result<(), String> + Send + 'static,
    ) -> io::Result<Self> {
        let (socket, (sender, connections)) =
            (UnixListener::bind_addr(&address)?, sync_channel(MAX_PENDING));
        thread::Builder::new().name("callers".into()).spawn(move || {
            for stream in socket.incoming() {
                let Ok(stream) = stream.and_then(|it| it.set_nonblocking(true).map(|()| it)) else {
                    thread::sleep(RETRY);
                    continue;
                };
                if let Err(why) = admit(&stream) {
                    refuse(Connection::new(stream), &why);
                    continue;
                }
                match sender.try_send(Connection::new(stream)) {
                    Ok(()) => {}
                    Err(TrySendError::Full(connection)) => refuse(connection, BUSY),
                    Err(TrySendError::Disconnected(_)) => return,
                }
            }
        })?;
        Ok(Self { connections: Some(connections), address })
    }

    /// Listens where [`crate::Remote::simulator`] looks, in a folder that only this user can enter.
    ///
    /// # Errors
    /// If the folder or the socket cannot be made.
    pub fn for_simulator() -> io::Result<Self> {
        let folder = simulators_folder()?;
        let path = folder.join(format!("{}.socket", process::id()));
        remove_dead(&folder);
        Self::bind(Address::from_pathname(path)?, |_| Ok(()))
    }

    /// Returns a listener that gets its connections from the test, through the channel.
    #[cfg(test)]
    pub(super) fn by_hand() -> (std::sync::mpsc::SyncSender<Connection>, Self) {
        let (sender, connections) = sync_channel(MAX_PENDING);
        let address = Stream::pair().and_then(|(end, _)| end.local_addr()).unwrap();
        (sender, Self { connections: Some(connections), address })
    }

    pub(super) fn accept(&self) -> Option<Connection> {
        self.connections.as_ref()?.try_recv().ok()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // A last connection wakes the thread, which ends when it finds the channel closed.
        self.connections = None;
        connect(&self.address).ok();
        self.address.as_pathname().map(fs::remove_file);
    }
}

pub(super) fn connect(address: &Address) -> io::Result<Stream> {
    let stream = Stream::connect_addr(address)?;
    // Some systems refuse a timeout once the other end has closed, but then nothing can block.
    stream.set_read_timeout(Some(TIMEOUT)).ok();
    stream.set_write_timeout(Some(TIMEOUT)).ok();
    Ok(stream)
}

pub(super) fn find_simulator() -> Result<Address, Failure> {
    let cannot = |error| Failure::System(format!("cannot look for a simulator: {error}"));
    let folder = simulators_folder().map_err(cannot)?;
    remove_dead(&folder);
    let newest =
        sockets(&folder).max_by_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    let newest = newest.ok_or_else(|| {
        Failure::System(format!(
            "no simulator is running (none is in {}); start `dot64-sim` first",
            folder.display()
        ))
    })?;
    Address::from_pathname(newest).map_err(cannot)
}

fn simulators_folder() -> io::Result<PathBuf> {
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

fn sockets(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "socket"))
}

/// Removes the sockets of simulators that were killed.
fn remove_dead(folder: &Path) {
    for path in sockets(folder) {
        if Stream::connect(&path).is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused) {
            fs::remove_file(path).ok();
        }
    }
}
