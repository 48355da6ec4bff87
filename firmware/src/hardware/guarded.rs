//! Puts a panel's writes behind a [`Guarded`], without its driver having to know.
//!
//! A panel on a bus is guarded as a whole, since its refresh is a short burst of writes. A bare
//! matrix is refreshed all the time, so there each write to a pin is guarded separately, and the
//! lock is free while a column is lit.

use std::array;
use std::fmt::Display;
use std::sync::Arc;

use dot64_boards::{ActiveLevel, Activity, Clock, Panel, Wiring};
use dot64_core::{Image, SIDE};
use embedded_hal::digital::{ErrorType, OutputPin, PinState};

use super::off_switch::{Guarded, TurnOff};

impl<P: Panel<Error: Display> + Send + 'static> TurnOff for P {
    fn turn_off(&mut self) -> Result<(), String> {
        self.off().map_err(|error| error.to_string())
    }
}

/// A panel on a bus, which is written to only while it is enabled.
pub(super) struct GuardedPanel<P>(pub(super) Arc<Guarded<P>>);

impl<P: Panel<Error: Display> + Send + 'static> Panel for GuardedPanel<P> {
    type Error = P::Error;

    fn load(&mut self, image: &Image, brightness: u8) {
        self.0.configure(|panel| panel.load(image, brightness));
    }

    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, P::Error> {
        let mut activity = Activity::Idle;
        self.0.write(|panel| panel.refresh(clock).map(|needed| activity = needed))?;
        Ok(activity)
    }

    fn off(&mut self) -> Result<(), P::Error> {
        self.0.write(Panel::off)
    }
}

/// The sixteen pins of a bare matrix, with the columns first so that they are turned off first.
pub(super) struct AllPins<P>(Vec<MatrixPin<P>>);

struct MatrixPin<P> {
    pin: P,
    dark: PinState,
}

impl<P> AllPins<P> {
    pub(super) fn new(rows: [P; SIDE], columns: [P; SIDE], wiring: &Wiring) -> Self {
        let group = |pins: [P; SIDE], active: ActiveLevel| {
            pins.map(|pin| MatrixPin { pin, dark: active.pin_state(false) })
        };
        let columns = group(columns, wiring.columns_active);
        Self(columns.into_iter().chain(group(rows, wiring.rows_active)).collect())
    }
}

impl<P: OutputPin<Error: Display> + Send + 'static> TurnOff for AllPins<P> {
    /// If a pin fails, the others are still written.
    fn turn_off(&mut self) -> Result<(), String> {
        let outcomes = self.0.iter_mut().map(|MatrixPin { pin, dark }| pin.set_state(*dark));
        outcomes.fold(Ok(()), Result::and).map_err(|error| error.to_string())
    }
}

/// One of [`AllPins`], which is written to only while they are enabled.
pub(super) struct GuardedPin<P> {
    all: Arc<Guarded<AllPins<P>>>,
    index: usize,
}

impl<P> GuardedPin<P> {
    pub(super) fn rows_and_columns(all: &Arc<Guarded<AllPins<P>>>) -> [[Self; SIDE]; 2] {
        let eight_from =
            |first| array::from_fn(|line| Self { all: all.clone(), index: first + line });
        [eight_from(SIDE), eight_from(0)]
    }
}

impl<P: ErrorType> ErrorType for GuardedPin<P> {
    type Error = P::Error;
}

impl<P: OutputPin<Error: Display> + Send + 'static> OutputPin for GuardedPin<P> {
    fn set_low(&mut self) -> Result<(), P::Error> {
        self.all.write(|all| all.0[self.index].pin.set_low())
    }

    fn set_high(&mut self) -> Result<(), P::Error> {
        self.all.write(|all| all.0[self.index].pin.set_high())
    }
}
