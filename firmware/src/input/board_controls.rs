//! Makes the board's own stick and push buttons a front end of the run loop.

use std::sync::mpsc::{Receiver, channel};

use dot64_boards::Board;
use dot64_games::platform::Event;
use dot64_host::FrontEnd;

use crate::hardware::{ControlEvent, ControlSampler};

pub(crate) struct BoardControls {
    events: Receiver<Event>,
    _sampling: Option<ControlSampler>,
}

impl BoardControls {
    /// Opens the controls. A failure is only a warning, and if the stick cannot be opened, the
    /// buttons are opened without it.
    pub(crate) fn open(board: &Board) -> Self {
        let (sender, events) = channel();
        let open = |board: &Board| {
            let reports = sender.clone();
            ControlSampler::open(board, move |event| drop(reports.send(translate(event))))
                .inspect_err(|error| drop(sender.send(Event::Warning(error.to_string()))))
        };
        let sampling = open(board).or_else(|_| {
            let mut buttons_only = board.clone();
            buttons_only.joystick = None;
            open(&buttons_only)
        });
        Self { events, _sampling: sampling.ok() }
    }
}

impl FrontEnd for BoardControls {
    fn poll(&mut self, events: &mut Vec<Event>) {
        events.extend(self.events.try_iter());
    }
}

fn translate(event: ControlEvent) -> Event {
    match event {
        ControlEvent::Fault(fault) => Event::Warning(fault.to_string()),
        ControlEvent::Input(input) => input.into(),
    }
}
