//! Simulated pins that record the time of every write.

use std::array;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dot64_boards::{LightMeter, MatrixLine, MeterReading, Nanos, Orientation, Wiring};
use dot64_core::SIDE;
use embedded_hal::digital::{ErrorType, OutputPin};

use crate::hardware::{HardwareError, PanelHandle, now};

/// Sixteen simulated pins, active high, with a light meter on them.
#[derive(Clone, Default)]
pub(crate) struct Probe(Arc<Mutex<ProbeState>>);

#[derive(Default)]
struct ProbeState {
    meter: LightMeter,
    /// The latest write, which has not been given to the meter yet.
    pending: Option<(MatrixLine, bool, Nanos)>,
    /// The row and column of an LED whose next lighting is awaited.
    awaited: Option<(usize, usize)>,
    lit_at: Option<Nanos>,
}

impl ProbeState {
    fn catch_up(&mut self) {
        let Some((line, high, time)) = self.pending.take() else { return };
        self.meter.record(line, high, time);
        if self.awaited.take_if(|(row, column)| self.meter.is_lit(*row, *column)).is_some() {
            self.lit_at = Some(time);
        }
    }
}

impl Probe {
    fn lock(&self) -> MutexGuard<'_, ProbeState> {
        let mut record = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        record.catch_up();
        record
    }

    /// The row pins and the column pins.
    pub(crate) fn pins(&self) -> [[ProbePin; SIDE]; 2] {
        [MatrixLine::Row, MatrixLine::Column]
            .map(|line| array::from_fn(|index| ProbePin(self.clone(), line(index))))
    }

    /// Starts the real scan thread on these pins.
    pub(crate) fn matrix(&self, wiring: &Wiring) -> Result<PanelHandle, HardwareError> {
        let [rows, columns] = self.pins();
        PanelHandle::on_pins(rows, columns, wiring, Orientation::default())
    }

    /// Returns the time, and what was measured since the previous call.
    pub(crate) fn take(&self) -> (Nanos, MeterReading) {
        let mut record = self.lock();
        let now = now();
        (now, record.meter.take(now))
    }

    pub(super) fn await_light(&self, row: usize, column: usize) {
        let mut record = self.lock();
        (record.awaited, record.lit_at) = (Some((row, column)), None);
    }

    /// When the awaited LED came on, if it has.
    pub(super) fn lit_at(&self) -> Option<Nanos> {
        self.lock().lit_at
    }

    #[cfg(test)]
    pub(crate) fn is_all_low(&self) -> bool {
        self.lock().meter.active_lines() == (0, 0)
    }
}

pub(crate) struct ProbePin(Probe, MatrixLine);

impl ProbePin {
    /// Records the write and leaves the meter's arithmetic for the next call. A real pin changes
    /// just as its write returns, and an interrupt during that arithmetic would add light that the
    /// scanner cannot measure.
    pub(super) fn write(&mut self, high: bool) {
        let mut record = self.0.lock();
        record.pending = Some((self.1, high, now()));
    }
}

impl ErrorType for ProbePin {
    type Error = Infallible;
}

impl OutputPin for ProbePin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.write(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.write(true);
        Ok(())
    }
}
