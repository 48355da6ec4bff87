//! The thread that samples the board's stick and buttons.
//!
//! Both are polled, because the stick's converter cannot raise an interrupt, and polling debounces
//! the buttons as well as anything does.

use std::{
    fmt::Display,
    sync::mpsc::{self, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use dot64_boards::{BoardFile, Button, Pad, SAMPLE_PERIOD, SECOND, Transition};
use embedded_hal::{digital::InputPin, spi::SpiDevice};

use super::{
    Error, Fault,
    clock::now,
    error::Health,
    ports::{self, Opened},
};

/// A stick that has failed counts as working again after a second of good samples.
const PROBATION: u32 = (SECOND / SAMPLE_PERIOD) as u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ControlEvent {
    Button(Button, Transition),
    /// The stick has failed, or works again. The buttons work either way.
    Fault(Fault),
}

/// Samples the board's controls until it is dropped.
#[must_use = "sampling stops when this is dropped"]
pub(crate) struct Controls(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Controls {
    /// Starts a thread that calls `report` for each event. A board without controls gets no thread.
    pub(crate) fn open(
        board: &BoardFile,
        report: impl FnMut(ControlEvent) + Send + 'static,
    ) -> Result<Self, Error> {
        if board.joystick.is_none() && board.buttons.is_empty() {
            return Ok(Self(None));
        }
        let stick = board.joystick.map(|stick| Ok((ports::spi(stick.chip_select)?, stick)));
        let stick = stick.transpose()?;
        match ports::button_pins(&board.buttons)? {
            Opened::Registers(buttons) => Self::start(Pad::new(stick, buttons), report),
            Opened::Device(buttons) => Self::start(Pad::new(stick, buttons), report),
        }
    }

    pub(super) fn start(
        mut pad: Pad<
            impl SpiDevice<Error: Display> + Send + 'static,
            impl InputPin + Send + 'static,
        >,
        mut report: impl FnMut(ControlEvent) + Send + 'static,
    ) -> Result<Self, Error> {
        let (alive, dropped) = mpsc::channel();
        let sample = move || {
            let mut health = Health::new("joystick", PROBATION);
            let period = Duration::from_nanos(SAMPLE_PERIOD.unsigned_abs());
            while dropped.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                let outcome =
                    pad.poll(now(), |button, did| report(ControlEvent::Button(button, did)));
                health.note(&outcome).map(ControlEvent::Fault).map(&mut report);
            }
        };
        let thread = thread::Builder::new().name("controls".into()).spawn(sample);
        let thread =
            thread.map_err(|error| Error::Other(format!("no controls thread: {error}")))?;
        Ok(Self(Some((alive, thread))))
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            // If the thread panicked, that has already been reported.
            let _ = thread.join();
        }
    }
}
