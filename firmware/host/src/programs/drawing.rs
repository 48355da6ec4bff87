//! Runs a user's own drawing code, which draws when it likes while the run loop keeps the panel
//! lit.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use dot64_games::platform::{Canvas, Event, Key, PanelSpec, Scene};

use crate::failure::Failure;
use crate::run_loop::{Flow, Program};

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

    /// The panel's size, and whether it has colours.
    pub fn panel(&self) -> PanelSpec {
        self.canvas.panel()
    }
}

type Main = Box<dyn FnOnce(&mut Leds) + Send>;

/// Runs a user's function on its own thread, and shows what it draws until it returns.
pub struct DrawingProgram {
    /// The function starts at the first tick, when the front ends have set their panic hooks.
    main: Option<Main>,
    thread: Option<JoinHandle<()>>,
    shown: Arc<Mutex<Canvas>>,
    /// The copy of `shown` that the front ends borrow.
    canvas: Canvas,
    is_ended: bool,
}

impl DrawingProgram {
    /// A program that lends this panel to `main`.
    pub fn new(panel: PanelSpec, main: impl FnOnce(&mut Leds) + Send + 'static) -> Self {
        let canvas = Canvas::new(panel);
        let shown = Arc::new(Mutex::new(canvas.clone()));
        Self { main: Some(Box::new(main)), thread: None, shown, canvas, is_ended: false }
    }
}

impl Program for DrawingProgram {
    fn handle(&mut self, event: Event) {
        self.is_ended |= event == Event::Key(Key::Esc);
    }

    fn scene(&self) -> Scene<'_> {
        Scene::bare(&self.canvas)
    }

    fn tick(&mut self) -> Result<Flow, Failure> {
        if let Some(main) = self.main.take() {
            let mut leds = Leds { canvas: self.canvas.clone(), shown: self.shown.clone() };
            let thread = thread::Builder::new().name("leds".into()).spawn(move || main(&mut leds));
            self.thread =
                Some(thread.map_err(|error| Failure::System(format!("no thread: {error}")))?);
        }
        self.canvas.clone_from(&self.shown.lock().unwrap_or_else(PoisonError::into_inner));
        match self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            None if !self.is_ended => Ok(Flow::Continue),
            None | Some(Ok(())) => Ok(Flow::Done),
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
        let mut program = DrawingProgram::new(PanelSpec::default(), main);
        while program.canvas.frame().rows()[0] != "06000000" {
            assert_eq!(program.tick(), Ok(Flow::Continue));
        }
        drop(finish);
        let mut flows = std::iter::repeat_with(|| program.tick());
        assert_eq!(flows.find(|flow| *flow != Ok(Flow::Continue)), Some(Ok(Flow::Done)));
    }
}
