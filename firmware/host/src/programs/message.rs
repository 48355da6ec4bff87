//! Shows a message on a panel that no console is using.

use std::path::Path;

use dot64_games::platform::{Event, Key, Keymap, PanelSource, Scene};
use dot64_link::{PressedButtons, is_exit};

use crate::failure::Failure;
use crate::message::{KeyPrinter, Message, MessagePlayer, MessageState};
use crate::run_loop::{Flow, Program};
use crate::saves::StateFolder;

/// `say` or `show` when no console is running.
pub struct MessageProgram {
    player: MessagePlayer,
    brightness: u8,
    keys: Option<KeyOutput>,
    is_ended: bool,
}

struct KeyOutput {
    keymap: Keymap,
    buttons: PressedButtons,
    printer: KeyPrinter,
}

impl MessageProgram {
    /// Uses the brightness and the keys that are saved in the `state` folder, or else in the default
    /// one. With `--keys`, it takes over standard output to print the buttons.
    ///
    /// # Errors
    /// If a picture or a file is refused.
    pub fn open(
        panel: PanelSource,
        message: &Message,
        state: Option<&Path>,
    ) -> Result<Self, Failure> {
        let player = message.open(panel.panel())?;
        let is_simulated = matches!(panel, PanelSource::Simulated(_));
        let player = if is_simulated { player.simulated() } else { player };
        let (saved, keymap) = StateFolder::new(state.map(Path::to_owned)).brightness_and_keys();
        let brightness = player.brightness().unwrap_or(saved);
        let keys = message.prints_keys().then(|| KeyOutput {
            keymap,
            buttons: PressedButtons::default(),
            printer: KeyPrinter::take_stdout(),
        });
        Ok(Self { player, brightness, keys, is_ended: false })
    }
}

impl Program for MessageProgram {
    fn handle(&mut self, event: Event) {
        self.is_ended |= event == Event::Key(Key::Esc);
        if let Some(KeyOutput { keymap, buttons, printer }) = &mut self.keys {
            buttons.follow(&event, keymap, |change| printer.print(change));
            self.is_ended |= is_exit(&event, keymap);
        }
    }

    fn tick(&mut self) -> Result<Flow, Failure> {
        self.is_ended |= self.keys.as_ref().is_some_and(|keys| !keys.printer.has_reader());
        self.is_ended |= self.player.tick()? == MessageState::Done;
        Ok(if self.is_ended { Flow::Done } else { Flow::Continue })
    }

    fn scene(&self) -> Scene<'_> {
        let keymap = self.keys.as_ref().map(|keys| &keys.keymap);
        Scene::bare(self.player.canvas()).with_brightness(self.brightness).with_keys(keymap)
    }
}

impl Drop for KeyOutput {
    fn drop(&mut self) {
        self.buttons.release_all().for_each(|change| self.printer.print(change));
    }
}
