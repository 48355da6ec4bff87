//! Limits the wait for a write to a terminal or a pipe that nobody may be reading.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_millis(500);

/// Runs `write` on a thread, and abandons the thread if it blocks, so that the process can still
/// end. Returns false if it did block.
pub(crate) fn run_with_timeout(write: impl FnOnce() + Send + 'static) -> bool {
    let (done, wait) = channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        write();
        drop(done);
    });
    wait.recv_timeout(TIMEOUT) != Err(RecvTimeoutError::Timeout)
}
