//! Locks a state folder, so that no console overwrites what another has just saved.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

/// A console that holds the lock for longer than this is assumed to be stopped, as by Ctrl-Z.
const LOCK_TIMEOUT: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_millis(2);

/// Waits for the lock. It is held until the returned file is closed, or the process dies.
///
/// Returns `None` if the folder cannot be locked. Saving without a lock is then better than not
/// saving.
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
        // Lock the folder itself, because every user of a shared folder can open it, whoever
        // created it.
        File::open(folder)
    } else {
        File::options().write(true).create(true).truncate(false).open(folder.join("lock"))
    }
}
