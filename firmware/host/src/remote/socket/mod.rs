//! Listens on and connects to local sockets, and finds the socket of a running simulator.
//!
//! Each simulator has a file in a folder that only its user can enter. On Unix that file is the
//! socket, and on Windows it gives the name of a pipe.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TrySendError, sync_channel};
use std::time::Duration;
use std::{fs, process, thread};

pub(super) use self::system::{Address, connect};
use super::connection::Connection;
use super::server::{BUSY, MAX_IDLE, refuse};
use crate::failure::Failure;

/// The pause after `accept` fails, as it does when the process has no file descriptors left.
const RETRY: Duration = Duration::from_millis(100);

/// Accepts connections on a thread that blocks until one comes, so that an idle console spends no
/// time on it.
pub struct Listener {
    connections: Option<Receiver<Connection>>,
    address: Address,
}

impl Listener {
    /// Listens where [`crate::Remote::simulator`] looks.
    ///
    /// # Errors
    /// If the folder or the socket cannot be made.
    pub fn for_simulator() -> io::Result<Self> {
        let folder = system::simulators_folder()?;
        remove_dead(&folder);
        system::listen(&folder.join(format!("{}.socket", process::id())))
    }

    /// Calls `accept` for ever on a new thread. It returns `None` for a caller that it has refused.
    fn spawn(
        address: Address,
        mut accept: impl FnMut() -> io::Result<Option<Connection>> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, connections) = sync_channel(MAX_IDLE);
        thread::Builder::new().name("callers".into()).spawn(move || {
            loop {
                match accept().map(|connection| connection.map(|it| sender.try_send(it))) {
                    Ok(None | Some(Ok(()))) => {}
                    Ok(Some(Err(TrySendError::Full(connection)))) => refuse(connection, BUSY),
                    Ok(Some(Err(TrySendError::Disconnected(_)))) => return,
                    Err(_) => thread::sleep(RETRY),
                }
            }
        })?;
        Ok(Self { connections: Some(connections), address })
    }

    pub(super) fn accept(&self) -> Option<Connection> {
        self.connections.as_ref()?.try_recv().ok()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // A last connection wakes the thread, which ends when it finds the channel closed.
        self.connections = None;
        system::probe(&self.address).ok();
        system::file(&self.address).map(fs::remove_file);
    }
}

pub(super) fn find_simulator() -> Result<Address, Failure> {
    let cannot = |error| Failure::System(format!("cannot look for a simulator: {error}"));
    let folder = system::simulators_folder().map_err(cannot)?;
    remove_dead(&folder);
    let newest =
        sockets(&folder).max_by_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    let newest = newest.ok_or_else(|| {
        Failure::System(format!(
            "no simulator is running (none is in {}); start `dot64-sim` first",
            folder.display()
        ))
    })?;
    system::address(&newest).map_err(cannot)
}

fn sockets(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "socket"))
}

/// Removes the files of simulators that were killed.
fn remove_dead(folder: &Path) {
    for path in sockets(folder) {
        let failure = system::address(&path).and_then(|address| system::probe(&address)).err();
        if failure.is_some_and(|it| {
            matches!(it.kind(), ErrorKind::ConnectionRefused | ErrorKind::NotFound)
        }) {
            fs::remove_file(path).ok();
        }
    }
}
