//! Signals become events, so that the pins and the terminal are always left in order.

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

/// The signals that ask the process to end or to stop, caught.
pub struct Signals {
    quit: Arc<AtomicBool>,
    suspend: Arc<AtomicBool>,
}

impl Signals {
    /// Call this before any pin is driven. A signal that comes early is kept for the run loop.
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

    /// [`Event::Quit`] or [`Event::Suspend`], if a signal has asked for it.
    pub fn take(&self) -> Option<Event> {
        if self.quit.load(Ordering::Relaxed) {
            return Some(Event::Quit);
        }
        self.suspend.swap(false, Ordering::Relaxed).then_some(Event::Suspend)
    }

    /// Stops the process, and the rest of its pipeline if that has the terminal: a shell waits
    /// until all of a job has stopped, and a raw terminal sends Ctrl-Z to nobody.
    pub(crate) fn stop_job(&self) {
        #[cfg(unix)]
        {
            use rustix::process::{Signal, getpgrp, kill_current_process_group};
            if rustix::termios::tcgetpgrp(std::io::stdout()) == Ok(getpgrp()) {
                kill_current_process_group(Signal::TSTP).ok();
            }
        }
        self.stop_process();
        // That signal came here too, and has been answered.
        self.suspend.store(false, Ordering::Relaxed);
    }

    /// Stops the process, as Ctrl-Z does, and returns when it is continued.
    pub fn stop_process(&self) {
        for &signal in SUSPENDING {
            // If it cannot stop, it plays on.
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    }
}
