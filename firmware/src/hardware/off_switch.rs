//! Lets any thread turn the hardware off at once.
//!
//! A column that is left on gets eight times its usual duty, and a driver chip stays lit for ever.
//! So turning off cannot wait for the thread that normally writes to the hardware (the *writer*),
//! which may be asleep, starved, or the one that has panicked. It works like this:
//!
//! 1. The hardware is kept in a [`Guarded`], behind a lock that is held for one write at a time.
//! 2. An [`OffSwitch`] takes that lock, turns the hardware off itself, and marks it disabled.
//! 3. From then on, [`Guarded::write`] drops the writer's writes.
//! 4. The writer calls [`Guarded::try_enable`] before each refresh. Once every [`Suspension`] has
//!    ended, that enables the hardware again, and tells the writer that it was off.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::{self, Thread};

/// Hardware that can be made dark or silent from any state.
pub(super) trait TurnOff: Send + 'static {
    fn turn_off(&mut self) -> Result<(), String>;
}

/// Hardware that one thread writes to, and that any thread may turn off.
pub(super) struct Guarded<H: ?Sized> {
    /// The number of calls to `disable` that have not been undone. It is outside the lock so that
    /// it takes effect even while a busy writer keeps winning the lock.
    disable_count: AtomicUsize,
    state: Mutex<State<H>>,
}

struct State<H: ?Sized> {
    /// Only the writer sets this to true, between two refreshes. So it always learns that the
    /// hardware was off, however briefly.
    is_enabled: bool,
    hardware: H,
}

/// What [`Guarded::try_enable`] found.
#[derive(PartialEq)]
pub(super) enum OutputState {
    /// The hardware must stay off.
    Disabled,
    /// The hardware may be used again, but has been off, so it no longer holds what was written.
    Reenabled,
    /// The hardware has stayed enabled since the previous call.
    Enabled,
}

impl<H: TurnOff> Guarded<H> {
    /// The hardware starts disabled, until the writer's first [`try_enable`](Self::try_enable).
    pub(super) fn new(hardware: H) -> Arc<Self> {
        let state = Mutex::new(State { is_enabled: false, hardware });
        Arc::new(Self { disable_count: 0.into(), state })
    }
}

impl<H: TurnOff + ?Sized> Guarded<H> {
    /// A poisoned lock is used anyway, because the hardware must go off after a panic most of all.
    fn lock(&self) -> MutexGuard<'_, State<H>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `write` if the hardware is enabled, and otherwise does nothing.
    pub(super) fn write<E>(&self, write: impl FnOnce(&mut H) -> Result<(), E>) -> Result<(), E> {
        let mut state = self.lock();
        if state.is_enabled { write(&mut state.hardware) } else { Ok(()) }
    }

    /// Calls `change` even if the hardware is disabled, so `change` must not turn anything on.
    pub(super) fn configure(&self, change: impl FnOnce(&mut H)) {
        change(&mut self.lock().hardware);
    }

    /// Enables the hardware unless an off switch forbids that. Only the writer may call this.
    pub(super) fn try_enable(&self) -> OutputState {
        let mut state = self.lock();
        if self.disable_count.load(Ordering::SeqCst) > 0 {
            OutputState::Disabled
        } else if state.is_enabled {
            OutputState::Enabled
        } else {
            state.is_enabled = true;
            OutputState::Reenabled
        }
    }

    /// Turns the hardware off. It stays off for good, unless a [`Suspension`] undoes this call.
    pub(super) fn disable(&self) {
        self.disable_count.fetch_add(1, Ordering::SeqCst);
        let mut state = self.lock();
        state.is_enabled = false;
        // If the bus is broken there is nothing more to try, and the writer has reported it.
        let _ = state.hardware.turn_off();
    }

    fn is_locked(&self) -> bool {
        matches!(self.state.try_lock(), Err(TryLockError::WouldBlock))
    }
}

/// Turns a panel, a piezo or both off from any thread. They are off when the call returns.
#[derive(Clone)]
pub(crate) struct OffSwitch(Vec<SwitchedOutput>);

#[derive(Clone)]
struct SwitchedOutput {
    hardware: Arc<Guarded<dyn TurnOff>>,
    writer: Thread,
}

impl OffSwitch {
    pub(super) fn new(hardware: Arc<Guarded<dyn TurnOff>>, writer: Thread) -> Self {
        Self(vec![SwitchedOutput { hardware, writer }])
    }

    /// Combines two switches into one. The hardware of `self` goes off first.
    pub(crate) fn and(mut self, other: Option<Self>) -> Self {
        self.0.extend(other.into_iter().flat_map(|other| other.0));
        self
    }

    /// Turns the hardware off until the result is dropped, as during Ctrl-Z.
    pub(crate) fn suspend(&self) -> Suspension {
        self.0.iter().for_each(|output| output.hardware.disable());
        Suspension(self.clone())
    }

    /// Turns the hardware off for good. A panic hook may call this on any thread.
    pub(crate) fn turn_off(&self) {
        for SwitchedOutput { hardware, writer } in &self.0 {
            // A writer that panics during a write still holds the lock, and would deadlock on it
            // here. It disables the hardware itself as it unwinds.
            let may_hold_lock = thread::current().id() == writer.id() && hardware.is_locked();
            if !may_hold_lock {
                hardware.disable();
            }
        }
    }

    /// Unparks the writers, so that they see what has changed.
    pub(super) fn wake(&self) {
        self.0.iter().for_each(|output| output.writer.unpark());
    }
}

/// Keeps the hardware of an [`OffSwitch`] off until it is dropped.
#[must_use = "the hardware comes back on when this is dropped"]
pub(crate) struct Suspension(OffSwitch);

impl Drop for Suspension {
    fn drop(&mut self) {
        let Self(switch) = self;
        for output in &switch.0 {
            output.hardware.disable_count.fetch_sub(1, Ordering::SeqCst);
        }
        switch.wake();
    }
}
