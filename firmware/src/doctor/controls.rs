//! Tests the board's own stick and buttons while the test patterns are showing.

use std::sync::mpsc::{Receiver, channel};

use dot64_boards::Board;
use dot64_core::Input;

use super::finding::{Finding, say};
use crate::hardware::{ControlEvent, ControlSampler, Fault, HardwareError};

pub(super) struct ControlsTest {
    sampling: Result<ControlSampler, HardwareError>,
    faults: Receiver<Fault>,
    has_stick: bool,
}

impl ControlsTest {
    /// Starts printing the name of each press, so that the builder notices a stick that is mounted
    /// wrongly.
    pub(super) fn start(board: &Board) -> Self {
        let (sender, faults) = channel();
        let sampling = ControlSampler::open(board, move |event| match event {
            ControlEvent::Input(Input::Press(button)) => {
                say(format_args!("   pressed: {}", button.name()));
            }
            ControlEvent::Input(_) => {}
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
                HardwareError::Denied { .. }
                | HardwareError::BusDisabled { .. }
                | HardwareError::GpioForRootOnly { .. }
                | HardwareError::NoGpioChip,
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
