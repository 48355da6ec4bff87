//! Keeps the process from ending or stopping with a column lit, whether by a signal or a panic.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;
use std::{panic, process, thread};

use dot64_games::platform::Event;
use dot64_host::{Failure, Signals};
use nix::sys::signal::{SigSet, Signal};

use crate::hardware::OffSwitch;

const SIGNAL_CHECK: Duration = Duration::from_millis(10);

/// Blocks the signals that stop a background process when it uses the terminal. The read or write
/// then fails or goes through instead. Call this before starting any thread, since threads inherit
/// the signal mask.
pub(crate) fn ignore_terminal_stops() {
    // This fails only for a signal that does not exist.
    let _ = SigSet::from_iter([Signal::SIGTTIN, Signal::SIGTTOU]).thread_block();
}

/// Installs a panic hook that turns the hardware off as soon as any thread panics. Returns a flag
/// that the hook then sets.
pub(crate) fn turn_off_on_panic(off_switch: OffSwitch) -> Arc<AtomicBool> {
    let has_panicked = Arc::new(AtomicBool::new(false));
    let (flag, report) = (has_panicked.clone(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        off_switch.turn_off();
        report(panic);
        flag.store(true, Ordering::Relaxed);
    }));
    has_panicked
}

/// Handles signals for a command that has no run loop to do so.
pub(crate) struct SignalWatcher(Sender<OffSwitch>);

impl SignalWatcher {
    pub(crate) fn start() -> Result<Self, Failure> {
        let (signals, (sender, matrices)) = (Signals::catch()?, channel::<OffSwitch>());
        thread::spawn(move || {
            let mut off_switch = None;
            loop {
                thread::sleep(SIGNAL_CHECK);
                let Some(event) = signals.take() else { continue };
                off_switch = matrices.try_iter().last().or(off_switch);
                let _off = off_switch.as_ref().map(OffSwitch::suspend);
                if event == Event::Quit {
                    Failure::exit("dot64", Err(Failure::System("interrupted".into())));
                    process::exit(1);
                }
                signals.stop_process();
            }
        });
        Ok(Self(sender))
    }

    /// From now on, a signal or a panic turns off the hardware of this switch.
    pub(crate) fn protect(&self, off_switch: OffSwitch) {
        turn_off_on_panic(off_switch.clone());
        self.0.send(off_switch).ok();
    }
}
