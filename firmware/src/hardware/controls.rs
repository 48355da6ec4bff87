//! The thread that samples the board's stick and buttons.
//!
//! Both are polled, because the stick's converter cannot raise an interrupt, and polling debounces
//! the buttons as well as anything does.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use dot64_boards::{Board, SAMPLE_PERIOD, SECOND, WiredPad};
use dot64_core::Input;
use embedded_hal::digital::InputPin;
use embedded_hal::spi::SpiDevice;

use super::clock::now;
use super::error::FaultTracker;
use super::ports::{self, Opened};
use super::{Fault, HardwareError};

/// A stick that has failed counts as working again after a second of good samples.
const SAMPLES_TO_RECOVER: u32 = (SECOND / SAMPLE_PERIOD) as u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ControlEvent {
    Input(Input),
    /// The stick has failed, or works again. The buttons work either way.
    Fault(Fault),
}

/// Samples the board's controls until it is dropped.
#[must_use = "sampling stops when this is dropped"]
pub(crate) struct ControlSampler(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl ControlSampler {
    /// Starts a thread that calls `report` for each event. A board without controls gets no thread.
    pub(crate) fn open(
        board: &Board,
        report: impl FnMut(ControlEvent) + Send + 'static,
    ) -> Result<Self, HardwareError> {
        if board.joystick.is_none() && board.buttons.is_empty() {
            return Ok(Self(None));
        }
        let stick = board.joystick.map(|stick| Ok((ports::spi(stick.chip_select)?, stick)));
        let stick = stick.transpose()?;
        match ports::button_pins(&board.buttons)? {
            Opened::Registers(buttons) => Self::start(WiredPad::new(stick, buttons), report),
            Opened::Device(buttons) => Self::start(WiredPad::new(stick, buttons), report),
        }
    }

    pub(super) fn start(
        mut pad: WiredPad<
            impl SpiDevice<Error: Display> + Send + 'static,
            impl InputPin + Send + 'static,
        >,
        mut report: impl FnMut(ControlEvent) + Send + 'static,
    ) -> Result<Self, HardwareError> {
        let (alive, dropped) = mpsc::channel();
        let sample = move || {
            let mut health = FaultTracker::new("joystick", SAMPLES_TO_RECOVER);
            let period = Duration::from_nanos(SAMPLE_PERIOD.unsigned_abs());
            while dropped.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                let outcome = pad.poll(now(), |input| report(ControlEvent::Input(input)));
                health.record(&outcome).map(ControlEvent::Fault).map(&mut report);
            }
        };
        let thread = thread::Builder::new().name("controls".into()).spawn(sample);
        let thread =
            thread.map_err(|error| HardwareError::Other(format!("no controls thread: {error}")))?;
        Ok(Self(Some((alive, thread))))
    }
}

impl Drop for ControlSampler {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            // If the thread panicked, that has already been reported.
            let _ = thread.join();
        }
    }
}
