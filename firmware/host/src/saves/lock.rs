//! Taking turns at a state folder, so that no console writes over what another has just saved.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

/// A console that holds the lock for longer than this has been stopped, as by Ctrl-Z.
const LOCK_TIMEOUT: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_millis(2);

/// Waits for this console's turn, which lasts until the file is closed, even by a kill.
///
/// `None` if the folder cannot be locked. Saving without a lock is then better than not saving.
pub(super) fn lock(folder: &Path) -> Option<File> {
    let (file, start) = (open(folder).ok()?, Instant::now());
    loop {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_TIMEOUT => thread::sleep(RETRY),
            Err(_) => return None,
        }
    }
}

fn open(folder: &Path) -> io::Result<File> {
    if cfg!(unix) {
        // Every user of a shared folder can open the folder itself, whoever came first.
        File::open(folder)
    } else {
        File::options().write(true).create(true).truncate(false).open(folder.join("lock"))
    }
}
