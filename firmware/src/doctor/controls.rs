//! Tests the board's own stick and buttons while the test patterns are showing.

use std::sync::mpsc::{Receiver, channel};

use dot64_boards::{BoardFile, Transition};

use super::{Finding, say};
use crate::hardware::{ControlEvent, Controls, Error, Fault};

pub(super) struct ControlsTest {
    sampling: Result<Controls, Error>,
    faults: Receiver<Fault>,
    has_stick: bool,
}

impl ControlsTest {
    /// Starts printing the name of each press, so that the builder notices a stick that is mounted
    /// wrongly.
    pub(super) fn start(board: &BoardFile) -> Self {
        let (sender, faults) = channel();
        let sampling = Controls::open(board, move |event| match event {
            ControlEvent::Button(button, Transition::Press) => {
                say(format_args!("   pressed: {}", button.name()));
            }
            ControlEvent::Button(..) => {}
            ControlEvent::Fault(fault) => drop(sender.send(fault)),
        });
        let has_stick = board.joystick.is_some();
        if sampling.is_ok() && (has_stick || !board.buttons.is_empty()) {
            say("\nTry the board's stick and buttons during the patterns: each press is named.");
        }
        Self { sampling, faults, has_stick }
    }

    pub(super) fn finish(self) -> Option<Finding> {
        match self.sampling.map(drop) {
            Ok(()) => self.has_stick.then(|| stick_finding(self.faults.try_iter())),
            // The earlier checks have already reported these.
            Err(
                Error::Denied { .. }
                | Error::BusDisabled { .. }
                | Error::GpioForRootOnly { .. }
                | Error::NoGpioChip,
            ) => None,
            Err(error) => Some(Finding::Fault(error.to_string())),
        }
    }
}

/// Judges the stick from all the faults that the sampling thread reported, in order.
pub(super) fn stick_finding(faults: impl Iterator<Item = Fault>) -> Finding {
    match faults.last() {
        None => Finding::Fine("the joystick answers, and rests at its centre".into()),
        Some(Fault::Ended { .. }) => Finding::Note(
            "the joystick failed for a while: a loose wire, unless it was held".into(),
        ),
        Some(fault) => Finding::Fault(fault.to_string()),
    }
}
