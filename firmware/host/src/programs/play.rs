//! The console, joined to the user's keys and files.

use std::hash::{BuildHasher, RandomState};

use dot64_games::platform::{Catalogue, Config, Console, Event, PanelSource, Scene};

use crate::failure::Failure;
use crate::log::Log;
use crate::options::PlayOptions;
use crate::remote::{Listener, Queue};
use crate::saves::{Folder, Saver};
use crate::watcher::Watcher;

pub(super) struct Play {
    console: Console,
    messages: Queue,
    saver: Saver,
    watcher: Watcher,
}

impl Play {
    pub(super) fn open(
        games: Catalogue,
        options: &PlayOptions,
        panel: PanelSource,
        log: &mut Log,
    ) -> Result<Self, Failure> {
        let entry = options.game.as_deref().map(|name| games.find(name)).transpose()?;
        let seed = options.setup.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let folder = Folder::new(options.state.clone()).with_games(&games);
        let mut config = Config { panel, ..Config::new(games, seed) };
        let mut warnings = folder.offer_levels(&mut config);
        let (saved, keymap) = folder.load(&mut warnings);
        let mut console = Console::new(Config { saved: saved.clone(), keymap, ..config });
        for warning in &warnings {
            log.add(warning);
            console.warn(warning);
        }

        if let Some(entry) = entry {
            options.setup.apply(console.settings_mut(entry))?;
            console.play(entry)?;
        }
        Ok(Self {
            console,
            messages: Queue::default(),
            saver: Saver::spawn(folder, saved),
            watcher: Watcher::spawn(),
        })
    }

    pub(super) fn handle(&mut self, event: Event) {
        if let Some(event) = self.messages.filter(event, self.console.keymap()) {
            self.console.handle(event);
        }
    }

    pub(super) fn listen(&mut self, listener: Listener) {
        self.messages.listen(listener);
    }

    pub(super) fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    pub(super) fn tick(&mut self, log: &mut Log) {
        let console = &mut self.console;
        self.watcher.watch(console.files_in_play());
        if let Some((path, bytes)) = self.watcher.change() {
            console.reload(&path, &bytes);
        }
        if let Some(warning) = self.saver.warning() {
            log.add(&warning);
            console.warn(&warning);
        }
        self.messages.tick(console.canvas().panel());
        if self.messages.is_covering() {
            console.stand_by();
        } else {
            self.console.tick();
        }
        self.save();
    }

    fn save(&mut self) {
        if let Some(saved) = self.console.take_changed_saves() {
            self.saver.keep(saved);
        }
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        self.messages.over(self.console.scene())
    }

    pub(super) fn close(mut self, log: &mut Log) {
        self.console().leave();
        self.save();
        self.saver.finish().iter().for_each(|warning| log.add(warning));
    }
}
