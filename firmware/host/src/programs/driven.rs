//! A program of the user's own, which draws when it likes while the run loop keeps the panel lit.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use dot64_games::{Canvas, PanelSpec};

use super::Flow;
use crate::failure::Failure;

/// A panel that keeps showing the last picture that it was given.
#[derive(Debug)]
pub struct Leds {
    canvas: Canvas,
    shown: Arc<Mutex<Canvas>>,
}

impl Leds {
    /// Shows what `draw` draws on a dark canvas, until the next call. It does not wait for the panel.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.canvas.show_picture(draw);
        self.shown.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&self.canvas);
    }

    /// Its size and colours.
    pub fn panel(&self) -> PanelSpec {
        self.canvas.panel()
    }
}

type Main = Box<dyn FnOnce(&mut Leds) + Send>;

pub(super) struct Driven {
    /// Until the first tick, by when the front ends are ready for a panic.
    main: Option<Main>,
    thread: Option<JoinHandle<()>>,
    shown: Arc<Mutex<Canvas>>,
}

impl Driven {
    pub(super) fn new(panel: PanelSpec, main: Main) -> Self {
        Self { main: Some(main), thread: None, shown: Arc::new(Mutex::new(Canvas::new(panel))) }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) -> Result<Flow, Failure> {
        if let Some(main) = self.main.take() {
            let mut leds = Leds { canvas: canvas.clone(), shown: self.shown.clone() };
            let thread = thread::Builder::new().name("leds".into()).spawn(move || main(&mut leds));
            self.thread =
                Some(thread.map_err(|error| Failure::System(format!("no thread: {error}")))?);
        }
        canvas.clone_from(&self.shown.lock().unwrap_or_else(PoisonError::into_inner));
        match self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            None => Ok(Flow::Continue),
            Some(Ok(())) => Ok(Flow::Done),
            Some(Err(_)) => Err(Failure::System("stopped by the bug above".into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use dot64_games::prelude::*;

    use super::*;

    #[test]
    fn a_picture_stays_until_the_program_ends() {
        let (finish, finished) = channel::<()>();
        let main = move |leds: &mut Leds| {
            leds.draw(|canvas| canvas.dot((0, 0), Rgb888::WHITE));
            leds.draw(|canvas| canvas.dot((1, 0), Rgb888::WHITE.dim()));
            finished.recv().ok();
        };
        let (mut driven, mut canvas) =
            (Driven::new(PanelSpec::default(), Box::new(main)), Canvas::default());
        while canvas.frame().rows()[0] != "06000000" {
            assert_eq!(driven.tick(&mut canvas), Ok(Flow::Continue));
        }
        drop(finish);
        let mut flows = std::iter::repeat_with(|| driven.tick(&mut canvas));
        assert_eq!(flows.find(|flow| *flow != Ok(Flow::Continue)), Some(Ok(Flow::Done)));
    }
}
