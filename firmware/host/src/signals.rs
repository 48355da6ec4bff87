//! Turns signals into events, so that the pins and the terminal are always restored.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dot64_games::platform::Event;
use signal_hook::consts::signal;

use crate::failure::Failure;

#[cfg(unix)]
const QUITTING: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(unix)]
const SUSPENDING: &[c_int] = &[signal::SIGTSTP];
#[cfg(not(unix))]
const QUITTING: &[c_int] = &[signal::SIGINT, signal::SIGTERM];
#[cfg(not(unix))]
const SUSPENDING: &[c_int] = &[];

/// Handlers for the signals that ask the process to end or to stop.
pub struct Signals {
    quit: Arc<AtomicBool>,
    suspend: Arc<AtomicBool>,
}

impl Signals {
    /// Installs the handlers. Call this before driving any pin. A signal that comes before the run
    /// loop starts is kept for it.
    ///
    /// # Errors
    /// If the system refuses a handler.
    pub fn catch() -> Result<Self, Failure> {
        let flag = |signals: &[c_int]| {
            let flag = Arc::default();
            for &signal in signals {
                signal_hook::flag::register(signal, Arc::clone(&flag)).map_err(|error| {
                    Failure::System(format!("cannot catch signal {signal}: {error}"))
                })?;
            }
            Ok::<_, Failure>(flag)
        };
        Ok(Self { quit: flag(QUITTING)?, suspend: flag(SUSPENDING)? })
    }

    /// Returns [`Event::Quit`] or [`Event::Suspend`], if a signal has asked for it.
    pub fn take(&self) -> Option<Event> {
        if self.quit.load(Ordering::Relaxed) {
            return Some(Event::Quit);
        }
        self.suspend.swap(false, Ordering::Relaxed).then_some(Event::Suspend)
    }

    /// Stops the process, and the rest of its pipeline if that is in the foreground. A shell waits
    /// until a whole job has stopped, and a terminal in raw mode does not turn Ctrl-Z into a
    /// signal.
    pub(crate) fn stop_job(&self) {
        #[cfg(unix)]
        {
            use rustix::process::{Signal, getpgrp, kill_current_process_group};
            if rustix::termios::tcgetpgrp(crate::printing::Stdout) == Ok(getpgrp()) {
                kill_current_process_group(Signal::TSTP).ok();
            }
        }
        self.stop_process();
        // This process also got the signal that it sent, and must not stop a second time.
        self.suspend.store(false, Ordering::Relaxed);
    }

    /// Stops the process, as Ctrl-Z does, and returns when it is continued.
    pub fn stop_process(&self) {
        for &signal in SUSPENDING {
            // If the process cannot be stopped, it keeps running.
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    }
}
