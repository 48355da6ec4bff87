//! Holds back what a game prints while it is replayed. One step back in a game that prints at each
//! step would otherwise print thousands of lines again.

use std::panic;
use std::sync::{Mutex, Once, PoisonError};

use super::capture::Capture;
use super::stdout::Stdout;
use crate::output::has_log_file;

/// How many lines are shown from the end of a script, or from just before a panic.
const LAST_LINES: usize = 20;

/// A panic must end the capture before its message is printed, so this is global.
static CAPTURE: Mutex<Option<Capture>> = Mutex::new(None);

/// Holds back what is printed until it is dropped.
pub(crate) struct QuietReplay {
    shown_lines: usize,
}

impl QuietReplay {
    /// For steps that have printed their lines before.
    pub(crate) fn showing_nothing() -> Option<Self> {
        Self::start(0)
    }

    /// For steps that the user is going forwards through. A file or a pipe gets all of their
    /// lines, since it cannot be flooded.
    pub(crate) fn showing_the_end() -> Option<Self> {
        (Stdout.is_terminal() && !has_log_file()).then(|| Self::start(LAST_LINES))?
    }

    fn start(shown_lines: usize) -> Option<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                end_quiet_replay();
                report(info);
            }));
        });
        let mut capture = CAPTURE.lock().unwrap_or_else(PoisonError::into_inner);
        // A console on another thread may hold the streams already.
        if capture.is_some() {
            return None;
        }
        *capture = Some(Capture::start()?);
        Some(Self { shown_lines })
    }
}

impl Drop for QuietReplay {
    fn drop(&mut self) {
        finish(self.shown_lines);
    }
}

/// Ends any quiet replay early, and shows its last lines. Call it before ending another capture,
/// because this one lies on top of that.
pub(crate) fn end_quiet_replay() {
    finish(LAST_LINES);
}

fn finish(shown_lines: usize) {
    let capture = CAPTURE.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(printed) = capture.map(Capture::finish).filter(|_| shown_lines > 0) {
        printed.write_out(shown_lines);
    }
}
