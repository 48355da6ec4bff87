//! A message on a panel that it has to itself.

use dot64_games::platform::{Event, Keymap, Scene};

use super::Flow;
use crate::failure::Failure;
use crate::message::{Buttons, KeyPrinter, Player, State, is_way_out};

pub(super) struct Display {
    player: Player,
    brightness: u8,
    keys: Option<Keys>,
    is_ended: bool,
}

struct Keys {
    keymap: Keymap,
    buttons: Buttons,
    printer: KeyPrinter,
}

impl Display {
    /// With a keymap, it prints the buttons.
    pub(super) fn new(player: Player, brightness: u8, keymap: Option<Keymap>) -> Self {
        let keys = keymap.map(|keymap| Keys {
            keymap,
            buttons: Buttons::default(),
            printer: KeyPrinter::take_stdout(),
        });
        Self { player, brightness, keys, is_ended: false }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        if let Some(Keys { keymap, buttons, printer }) = &mut self.keys {
            buttons.follow(event, keymap, |change| printer.print(change));
            self.is_ended |= is_way_out(event, keymap);
        }
    }

    pub(super) fn tick(&mut self) -> Result<Flow, Failure> {
        self.is_ended |= self.keys.as_ref().is_some_and(|keys| !keys.printer.has_reader());
        self.is_ended |= self.player.tick()? == State::Done;
        Ok(if self.is_ended { Flow::Done } else { Flow::Continue })
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let keymap = self.keys.as_ref().map(|keys| &keys.keymap);
        Scene::bare(self.player.canvas()).with_brightness(self.brightness).with_keys(keymap)
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        self.buttons.release_all().for_each(|change| self.printer.print(change));
    }
}
