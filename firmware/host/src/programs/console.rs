//! The console as a program: its save files, its level files and the messages that cover it.

use std::hash::{BuildHasher, RandomState};
use std::{io, thread};

use dot64_games::platform::{Catalogue, Config, Console, Event, PanelSource, PanelSpec, Scene};

use crate::debugging::Debugger;
use crate::failure::Failure;
use crate::options::{GameOptions, PlayOptions};
use crate::output::WarningLog;
use crate::remote::{Listener, Server};
use crate::run_loop::{Flow, Program};
use crate::saves::{Saver, StateFolder};
use crate::watcher::FileWatcher;

/// The console, with the user's saves and level files, and messages from other processes.
pub struct ConsoleProgram {
    console: Console,
    debugger: Debugger,
    messages: Server,
    saver: Saver,
    watcher: FileWatcher,
    log: WarningLog,
    power_off: Option<Box<dyn FnOnce() -> Result<(), Failure> + Send>>,
    is_powering_off: bool,
}

impl ConsoleProgram {
    /// Loads the state folder, and starts the game that the options name, if any.
    ///
    /// # Errors
    /// If the game, a setting or a file on the command line is refused. A problem with the saves is
    /// only a warning.
    pub fn open(
        panel: PanelSource,
        games: Catalogue,
        options: &PlayOptions,
    ) -> Result<Self, Failure> {
        let seed = options.setup.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let folder = StateFolder::new(options.state.clone()).with_games(&games);
        let records_input = !matches!(panel, PanelSource::Hardware(_));
        let mut config = Config { panel, records_input, ..Config::new(games, seed) };
        let mut warnings = folder.offer_levels(&mut config);
        let (saved, keymap) = folder.load(&mut warnings);
        let mut console = Console::new(Config { saved: saved.clone(), keymap, ..config });
        let mut log = WarningLog::default();
        for warning in &warnings {
            log.add(warning);
            console.warn(warning);
        }

        let mut program = Self {
            console,
            debugger: Debugger::new(options.state.as_deref()),
            messages: Server::default(),
            saver: Saver::spawn(folder, saved),
            watcher: FileWatcher::spawn(),
            log,
            power_off: None,
            is_powering_off: false,
        };
        // The game's own code runs only now, when dropping the program can report a panic.
        program.start(options)?;
        Ok(program)
    }

    /// Starts the game that the options name, if any.
    ///
    /// # Errors
    /// If the game, a setting or a file is refused.
    pub fn start(&mut self, options: &PlayOptions) -> Result<(), Failure> {
        let Some(name) = &options.game else { return Ok(()) };
        let entry = self.console.games().find(name)?;
        options.setup.apply(self.console.settings_mut(entry))?;
        Ok(match &options.keys {
            Some(script) => self.console.play_script(entry, script),
            // A command that sets a game up may run unattended, so it must not stop at a question.
            None if options.setup != GameOptions::default() => self.console.play(entry),
            None => self.console.resume_or_play(entry),
        }?)
    }

    /// The console that this program runs.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The console that this program runs. Its changes are saved at the next tick.
    pub fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    /// Opens a console with the built-in games on the bare 8x8 matrix, for tests and benchmarks.
    ///
    /// # Errors
    /// As for [`ConsoleProgram::open`].
    pub fn built_in(options: &PlayOptions) -> Result<Self, Failure> {
        Self::open(PanelSource::Hardware(PanelSpec::BARE), Catalogue::built_in(), options)
    }

    /// Adds a line to the menu for switching the machine off. If the user confirms it,
    /// [`crate::run`] closes the front ends, finishes the saves, and then calls `power_off`.
    pub fn offer_power_off(
        &mut self,
        power_off: impl FnOnce() -> Result<(), Failure> + Send + 'static,
    ) {
        self.console.offer_power_off();
        self.power_off = Some(Box::new(power_off));
    }

    fn save(&mut self) {
        if let Some(saved) = self.console.take_changed_saves() {
            self.saver.save(saved);
        }
    }

    fn finish_saves(&mut self) {
        self.save();
        self.saver.finish().iter().for_each(|warning| self.log.add(warning));
    }
}

/// By this time a panic has printed its message, and the terminal has been restored.
impl Drop for ConsoleProgram {
    fn drop(&mut self) {
        self.debugger.print_held_reports();
        if thread::panicking() {
            self.debugger.report_panic(&self.console);
            self.finish_saves();
        }
    }
}

impl Program for ConsoleProgram {
    fn listen(&mut self, open: impl FnOnce() -> io::Result<Listener>) {
        match open() {
            Ok(listener) => self.messages.listen(listener),
            Err(error) => self.log.add(&format!("Messages cannot reach this console: {error}")),
        }
    }

    fn handle(&mut self, event: Event) {
        if let Some(event) = self.messages.filter(event, self.console.keymap())
            && let Some(event) = self.debugger.filter(event, &self.console)
        {
            self.console.handle(event);
        }
    }

    fn poll(&mut self) -> bool {
        self.messages.poll(self.console.canvas().panel())
    }

    fn tick(&mut self) -> Result<Flow, Failure> {
        self.watcher.watch(self.console.files_in_play());
        if let Some((path, bytes)) = self.watcher.change() {
            match crate::files::level_text(&path, &bytes) {
                Ok(text) => self.console.reload(&path, &text),
                Err(error) => self.console.warn(&error.to_string()),
            }
        }
        if let Some(warning) = self.saver.warning() {
            self.log.add(&warning);
            self.console.warn(&warning);
        }
        self.messages.tick(self.console.canvas().panel());
        if self.messages.is_covering() {
            self.console.stand_by();
        } else {
            self.debugger.tick(&mut self.console);
        }
        self.save();
        self.is_powering_off = self.console.take_power_off();
        Ok(if self.is_powering_off { Flow::Done } else { Flow::Continue })
    }

    fn scene(&self) -> Scene<'_> {
        self.messages.over(self.console.scene().with_message(self.debugger.notice()))
    }

    fn close(mut self) -> Result<(), Failure> {
        self.console.leave();
        self.finish_saves();
        let power_off = self.power_off.take().filter(|_| self.is_powering_off);
        drop(self);
        power_off.map_or(Ok(()), |power_off| power_off())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use dot64_games::platform::Key;

    use super::*;
    use crate::{FrontEnd, Signals, run};

    /// Sends its events, and quits once they have been shown.
    struct KeySender {
        events: Vec<Event>,
        _alive: Arc<()>,
    }

    impl FrontEnd for KeySender {
        fn poll(&mut self, events: &mut Vec<Event>) {
            events.append(&mut self.events);
        }

        fn show(&mut self, _: &dot64_games::platform::Scene<'_>) -> Result<(), Failure> {
            self.events.push(Event::Quit);
            Ok(())
        }
    }

    #[test]
    fn only_a_yes_powers_off_and_only_after_the_front_ends_have_closed() {
        let answer = |keys: &[Key]| {
            let (state, alive) = (tempfile::tempdir().unwrap(), Arc::new(()));
            let options = PlayOptions { state: Some(state.path().into()), ..Default::default() };
            let (mut program, open) =
                (ConsoleProgram::built_in(&options).unwrap(), Arc::downgrade(&alive));
            program.offer_power_off(move || {
                Err(Failure::System(format!("off, with {} open", open.strong_count())))
            });
            let events =
                [Key::Up, Key::Enter].iter().chain(keys).copied().map(Event::Key).collect();
            run(
                program,
                vec![Box::new(KeySender { events, _alive: alive })],
                &Signals::catch().unwrap(),
            )
        };
        assert_eq!(answer(&[Key::Enter]), Ok(()));
        assert_eq!(
            answer(&[Key::Right, Key::Enter]),
            Err(Failure::System("off, with 0 open".into()))
        );
    }
}
