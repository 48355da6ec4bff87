//! What the matrix can be used for: playing, scrolling a text, showing pictures.

mod display;
mod driven;
mod play;

use std::io;
use std::path::Path;

use dot64_games::platform::{Canvas, Catalogue, Event, PanelSource, PanelSpec, Scene};

use crate::failure::Failure;
use crate::log::Log;
use crate::message::Message;
use crate::options::{Display, PlayOptions};
use crate::remote::Listener;
use crate::saves::Folder;
use driven::Driven;
pub use driven::Leds;
use play::Play;

/// Something to [`crate::run`]. Making one checks all of the user's input, so make it before
/// opening a window or driving a pin.
pub struct Program {
    kind: Kind,
    log: Log,
    power_off: Option<PowerOff>,
}

type PowerOff = Box<dyn FnOnce() -> Result<(), Failure> + Send>;

enum Kind {
    Play(Box<Play>),
    Display(Box<display::Display>),
    Driven(Driven, Canvas),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Done,
    PowerOff,
}

impl Program {
    /// [`Program::play_on`] the bare 8x8 matrix, with the built-in games.
    ///
    /// # Errors
    /// As there.
    pub fn play(options: &PlayOptions) -> Result<Self, Failure> {
        Self::play_on(PanelSource::Hardware(PanelSpec::default()), Catalogue::built_in(), options)
    }

    /// `say` or `show` on the bare 8x8 matrix, at full brightness.
    ///
    /// # Errors
    /// If the picture is malformed.
    pub fn display(display: &Display) -> Result<Self, Failure> {
        let player = Message::from(display.clone()).open(PanelSpec::default())?;
        Ok(Self::new(Kind::Display(Box::new(display::Display::new(player, 100, None)))))
    }

    /// The console, with the user's saves and levels.
    ///
    /// # Errors
    /// If the game, a setting or a file on the command line is refused. Trouble with the saves is
    /// only a warning.
    pub fn play_on(
        panel: PanelSource,
        games: Catalogue,
        options: &PlayOptions,
    ) -> Result<Self, Failure> {
        let mut log = Log::default();
        let kind = Kind::Play(Box::new(Play::open(games, options, panel, &mut log)?));
        Ok(Self { kind, log, power_off: None })
    }

    /// `say` or `show`, with the brightness and the keys that are saved in the `state` folder or the
    /// usual one. With `--keys`, it keeps standard output for the buttons.
    ///
    /// # Errors
    /// If a picture or a file is refused.
    pub fn message(
        panel: PanelSource,
        message: &Message,
        state: Option<&Path>,
    ) -> Result<Self, Failure> {
        let player = match panel {
            PanelSource::Hardware(panel) => message.open(panel)?,
            PanelSource::Simulated(panel) => message.open(panel.unwrap_or_default())?.simulated(),
        };
        let (saved, keymap) = Folder::new(state.map(Path::to_owned)).brightness_and_keys();
        let (brightness, keymap) =
            (message.brightness().unwrap_or(saved), message.prints_keys().then_some(keymap));
        Ok(Self::new(Kind::Display(Box::new(display::Display::new(player, brightness, keymap)))))
    }

    /// Shows what `main` draws, until it returns. It runs on a thread of its own.
    pub fn driven(panel: PanelSpec, main: impl FnOnce(&mut Leds) + Send + 'static) -> Self {
        Self::new(Kind::Driven(Driven::new(panel, Box::new(main)), Canvas::new(panel)))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, log: Log::default(), power_off: None }
    }

    /// Lets [`crate::Remote::simulator`] find this console. Any other program takes no messages.
    pub fn accept_messages(&mut self) {
        self.listen(Listener::for_simulator);
    }

    /// Makes a console take messages from `listener`. If that cannot be opened, it logs a warning.
    pub fn listen(&mut self, listener: impl FnOnce() -> io::Result<Listener>) {
        let Kind::Play(play) = &mut self.kind else { return };
        match listener() {
            Ok(listener) => play.listen(listener),
            Err(error) => self.log.add(&format!("Messages cannot reach this console: {error}")),
        }
    }

    /// Adds a line to the console's menu for switching the machine off. If the user says yes to it,
    /// [`crate::run`] closes the front ends, finishes the saves, and ends with `power_off`.
    pub fn offer_power_off(
        &mut self,
        power_off: impl FnOnce() -> Result<(), Failure> + Send + 'static,
    ) {
        if let Kind::Play(play) = &mut self.kind {
            play.console().offer_power_off();
            self.power_off = Some(Box::new(power_off));
        }
    }

    pub(crate) fn is_display(&self) -> bool {
        !matches!(self.kind, Kind::Play(_))
    }

    pub(crate) fn handle(&mut self, event: Event) {
        if let Event::Warning(warning) = &event {
            self.log.add(warning);
        }
        match &mut self.kind {
            Kind::Play(play) => play.handle(event),
            Kind::Display(display) => display.handle(&event),
            Kind::Driven(..) => {}
        }
    }

    pub(crate) fn tick(&mut self) -> Result<Flow, Failure> {
        match &mut self.kind {
            Kind::Play(play) => {
                play.tick(&mut self.log);
                Ok(if play.console().take_power_off() { Flow::PowerOff } else { Flow::Continue })
            }
            Kind::Display(display) => display.tick(),
            Kind::Driven(driven, canvas) => driven.tick(canvas),
        }
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        match &self.kind {
            Kind::Play(play) => play.scene(),
            Kind::Display(display) => display.scene(),
            Kind::Driven(_, canvas) => Scene::bare(canvas),
        }
    }

    /// Finishes the saves, and then does what the program ended for.
    pub(crate) fn close(mut self, ending: Result<Flow, Failure>) -> Result<(), Failure> {
        if let Kind::Play(play) = self.kind {
            play.close(&mut self.log);
        }
        drop(self.log);
        match (ending?, self.power_off) {
            (Flow::PowerOff, Some(power_off)) => power_off(),
            _ => Ok(()),
        }
    }
}
