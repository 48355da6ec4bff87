//! The thread that samples the board's stick and buttons. A converter cannot interrupt, and
//! sampling debounces as well as anything, so both are polled.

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

/// A second of good samples.
const PROBATION: u32 = (SECOND / SAMPLE_PERIOD) as u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ControlEvent {
    Button(Button, Transition),
    /// The stick failed, or is back. The buttons work regardless.
    Fault(Fault),
}

/// The board's controls, sampled until this is dropped.
#[must_use = "sampling stops when this is dropped"]
pub(crate) struct Controls(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Controls {
    /// Calls `report`, on another thread, for each event. A board without controls costs nothing.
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
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}
