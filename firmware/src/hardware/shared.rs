//! The hardware, shared between the scan thread and any thread that must turn it off.
//!
//! A column left on gets eight times its usual duty, and a driver chip shines for ever, so going
//! dark cannot wait for the scan thread, which may be asleep, starved or the one that panicked.
//! The lock is held for a single write: whoever disables the output darkens the hardware
//! themselves, and from then on the scan thread's writes go nowhere.

use std::{
    fmt::Display,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, TryLockError,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, Thread},
};

use dot64_boards::{Activity, Bitmap, Clock, Image, Module, Panel, Picture, SIDE, Wiring};
use embedded_hal::digital::{ErrorType, OutputPin, PinState};

/// Hardware that can be made dark from any state.
pub(super) trait Darken: Send + 'static {
    fn darken(&mut self) -> Result<(), String>;
}

pub(super) struct SharedOutput<D: ?Sized> {
    /// Outside the lock, or a scan thread that keeps its bus busy could shut the off switch out.
    suspensions: AtomicUsize,
    state: Mutex<State<D>>,
}

struct State<D: ?Sized> {
    /// Only the scan thread enables the output, between refreshes, so it knows what it missed.
    enabled: bool,
    device: D,
}

/// What the scan thread finds before a refresh.
#[derive(PartialEq)]
pub(super) enum OutputState {
    Disabled,
    /// The hardware was darkened behind its back.
    Reenabled,
    Enabled,
}

impl<D> SharedOutput<D> {
    pub(super) fn new(device: D) -> Arc<Self> {
        Arc::new(Self {
            suspensions: 0.into(),
            state: Mutex::new(State { enabled: false, device }),
        })
    }

    /// For hardware that comes late.
    pub(super) fn replace(&self, device: D) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).device = device;
    }
}

impl<D: Darken + ?Sized> SharedOutput<D> {
    fn lock(&self) -> MutexGuard<'_, State<D>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn write<E>(&self, write: impl FnOnce(&mut D) -> Result<(), E>) -> Result<(), E> {
        let mut state = self.lock();
        if state.enabled { write(&mut state.device) } else { Ok(()) }
    }

    pub(super) fn try_enable(&self) -> OutputState {
        let mut state = self.lock();
        match (self.suspensions.load(Ordering::SeqCst), state.enabled) {
            (0, true) => OutputState::Enabled,
            (0, false) => {
                state.enabled = true;
                OutputState::Reenabled
            }
            _ => OutputState::Disabled,
        }
    }

    pub(super) fn disable(&self) {
        self.suspensions.fetch_add(1, Ordering::SeqCst);
        let mut state = self.lock();
        state.enabled = false;
        // With the bus broken there is nothing more to try, and the scan thread has reported it.
        let _ = state.device.darken();
    }
}

/// Darkens the matrix, and silences the piezo, from any thread and before the call returns.
#[derive(Clone)]
pub(crate) struct OffSwitch(Vec<(Arc<SharedOutput<dyn Darken>>, Thread)>);

/// Keeps the matrix dark until dropped.
#[must_use = "the matrix lights again when this is dropped"]
pub(crate) struct Suspension(OffSwitch);

impl OffSwitch {
    /// For an output, and the thread that writes to it.
    pub(super) fn new(output: Arc<SharedOutput<dyn Darken>>, writer: Thread) -> Self {
        Self(vec![(output, writer)])
    }

    /// One switch for both. This one's hardware goes off first.
    pub(crate) fn and(mut self, other: Option<Self>) -> Self {
        self.0.extend(other.into_iter().flat_map(|other| other.0));
        self
    }

    /// Darkens the matrix for a while, as around Ctrl-Z.
    pub(crate) fn suspend(&self) -> Suspension {
        self.0.iter().for_each(|(output, _)| output.disable());
        Suspension(self.clone())
    }

    /// Darkens the matrix for the rest of its life. A panic hook may call this on any thread.
    pub(crate) fn turn_off(&self) {
        for (output, writer) in &self.0 {
            // If the writer panics in the middle of a write, the lock is its own. It then
            // disables the output as it unwinds.
            let own_lock = thread::current().id() == writer.id()
                && matches!(output.state.try_lock(), Err(TryLockError::WouldBlock));
            if !own_lock {
                output.disable();
            }
        }
    }

    /// Has the writers look at what they are to do.
    pub(super) fn wake(&self) {
        self.0.iter().for_each(|(_, writer)| writer.unpark());
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        let Self(switch) = self;
        for (output, _) in &switch.0 {
            output.suspensions.fetch_sub(1, Ordering::SeqCst);
        }
        switch.wake();
    }
}

/// A bare matrix's pins, columns first, each with the level at which it is dark.
pub(super) struct Pins<P>(Vec<(P, PinState)>);

impl<P> Pins<P> {
    pub(super) fn new(rows: [P; SIDE], columns: [P; SIDE], wiring: &Wiring) -> Self {
        let columns = columns.map(|pin| (pin, wiring.columns_active.level(false)));
        let rows = rows.map(|pin| (pin, wiring.rows_active.level(false)));
        Self(columns.into_iter().chain(rows).collect())
    }
}

impl<P: OutputPin<Error: Display> + Send + 'static> Darken for Pins<P> {
    fn darken(&mut self) -> Result<(), String> {
        let outcomes = self.0.iter_mut().map(|(pin, dark)| pin.set_state(*dark));
        outcomes.fold(Ok(()), Result::and).map_err(|error| error.to_string())
    }
}

/// One of [`Pins`], written only while the output is enabled.
pub(super) struct SharedPin<P>(Arc<SharedOutput<Pins<P>>>, usize);

impl<P> SharedPin<P> {
    pub(super) fn rows_and_columns(output: &Arc<SharedOutput<Pins<P>>>) -> [[Self; SIDE]; 2] {
        [SIDE, 0].map(|first| std::array::from_fn(|line| Self(output.clone(), first + line)))
    }
}

impl<P: ErrorType> ErrorType for SharedPin<P> {
    type Error = P::Error;
}

impl<P: OutputPin<Error: Display> + Send + 'static> OutputPin for SharedPin<P> {
    fn set_low(&mut self) -> Result<(), P::Error> {
        self.0.write(|pins| pins.0[self.1].0.set_low())
    }

    fn set_high(&mut self) -> Result<(), P::Error> {
        self.0.write(|pins| pins.0[self.1].0.set_high())
    }
}

/// A driver chip, or a chain of them.
pub(super) struct Chip<M>(pub(super) M);

impl<M: Module<Error: Display> + Send + 'static> Darken for Chip<M> {
    fn darken(&mut self) -> Result<(), String> {
        self.0.shut_down().map_err(|error| error.to_string())
    }
}

/// A [`Chip`], written only while the output is enabled.
pub(super) struct SharedChip<M>(pub(super) Arc<SharedOutput<Chip<M>>>);

impl<M: Module<Error: Display> + Send + 'static> Module for SharedChip<M> {
    type Error = M::Error;

    fn start(&mut self, bitmap: Bitmap, intensity: u8) -> Result<(), M::Error> {
        self.0.write(|chip| chip.0.start(bitmap, intensity))
    }

    fn update(&mut self, old: Bitmap, new: Bitmap) -> Result<(), M::Error> {
        self.0.write(|chip| chip.0.update(old, new))
    }

    fn start_chain(&mut self, bitmaps: &[Bitmap], intensity: u8) -> Result<(), M::Error> {
        self.0.write(|chip| chip.0.start_chain(bitmaps, intensity))
    }

    fn update_chain(&mut self, old: &[Bitmap], new: &[Bitmap]) -> Result<(), M::Error> {
        self.0.write(|chip| chip.0.update_chain(old, new))
    }

    fn shut_down(&mut self) -> Result<(), M::Error> {
        self.0.write(|chip| chip.0.shut_down())
    }
}

/// A panel whose refresh is a single write.
pub(super) struct Whole<P>(pub(super) P);

impl<P: Panel<Error: Display> + Send + 'static> Darken for Whole<P> {
    fn darken(&mut self) -> Result<(), String> {
        self.0.off().map_err(|error| error.to_string())
    }
}

/// A [`Whole`], refreshed only while the output is enabled.
pub(super) struct SharedWhole<P>(pub(super) Arc<SharedOutput<Whole<P>>>);

impl<P: Panel<Error: Display> + Send + 'static> Panel for SharedWhole<P> {
    type Error = P::Error;

    fn load(&mut self, picture: &Picture, brightness: u8) {
        self.0.lock().device.0.load(picture, brightness);
    }

    fn load_image(&mut self, image: &Image, brightness: u8) {
        self.0.lock().device.0.load_image(image, brightness);
    }

    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, P::Error> {
        let mut activity = Activity::Idle;
        self.0.write(|panel| panel.0.refresh(clock).map(|needed| activity = needed))?;
        Ok(activity)
    }

    fn off(&mut self) -> Result<(), P::Error> {
        self.0.write(|panel| panel.0.off())
    }
}
