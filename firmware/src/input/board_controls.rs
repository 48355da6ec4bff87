//! Makes the board's own stick and push buttons a front end of the run loop.

use std::sync::mpsc::{Receiver, channel};

use dot64_boards::BoardFile;
use dot64_games::platform::Event;
use dot64_host::FrontEnd;

use super::buttons;
use crate::hardware::{ControlEvent, Controls};

pub(crate) struct BoardControls {
    events: Receiver<Event>,
    _sampling: Option<Controls>,
}

impl BoardControls {
    /// Opens the controls. A failure is only a warning, and if the stick cannot be opened, the
    /// buttons are opened without it.
    pub(crate) fn open(board: &BoardFile) -> Self {
        let (sender, events) = channel();
        let open = |board: &BoardFile| {
            let reports = sender.clone();
            Controls::open(board, move |event| drop(reports.send(translate(event))))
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
        ControlEvent::Button(button, did) => buttons::event(None, button, did),
    }
}
