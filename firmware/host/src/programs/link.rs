//! Lends a panel that no console is using to the senders of the link.

use std::io;
use std::path::Path;

use dot64_games::platform::{Canvas, Event, Keymap, PanelSpec, Scene};

use crate::failure::Failure;
use crate::remote::{Listener, Server};
use crate::run_loop::{Flow, Program};
use crate::saves::StateFolder;

/// A dark panel that shows only what is sent to it. It runs until it is told to quit.
pub struct LinkProgram {
    server: Server,
    dark: Canvas,
    brightness: u8,
    keymap: Keymap,
    failure: Option<Failure>,
}

impl LinkProgram {
    /// Uses the brightness and the keys that are saved in the `state` folder, or else in the
    /// default one.
    pub fn new(panel: PanelSpec, state: Option<&Path>) -> Self {
        let (brightness, keymap) =
            StateFolder::new(state.map(Path::to_owned)).brightness_and_keys();
        Self {
            server: Server::default(),
            dark: Canvas::new(panel),
            brightness,
            keymap,
            failure: None,
        }
    }
}

impl Program for LinkProgram {
    fn listen(&mut self, open: impl FnOnce() -> io::Result<Listener>) {
        match open() {
            Ok(listener) => self.server.listen(listener),
            Err(error) => self.failure = Some(Failure::System(format!("no socket: {error}"))),
        }
    }

    fn handle(&mut self, event: Event) {
        self.server.filter(event, &self.keymap);
    }

    fn poll(&mut self) -> bool {
        self.server.poll(self.dark.panel())
    }

    fn tick(&mut self) -> Result<Flow, Failure> {
        self.server.tick(self.dark.panel());
        self.failure.take().map_or(Ok(Flow::Continue), Err)
    }

    fn scene(&self) -> Scene<'_> {
        self.server.over(Scene::bare(&self.dark).with_brightness(self.brightness))
    }
}
