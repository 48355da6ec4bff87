//! The loop of the `watch` process, which replaces one build of the game with the next.

use std::io::{self, Write};
use std::process::ExitStatus;
use std::thread;
use std::time::Duration;

use dot64_games::platform::Event;
use dot64_host::{Failure, SavedTerminal, Signals, has_log_file};
use serde_json::Value;

use super::build::Builder;
use super::process::GameProcess;
use super::protocol::{Report, Request, Start, VERSION};
use super::shared_panel::SharedPanel;
use super::shared_window::SharedWindow;
use crate::window::Keystroke;

/// How often the window is asked for keys. It is the same as in the console's own loop.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// How often a build that keeps crashing is taken back one more step, before it gets the menu.
const MAX_STEPS_BACK: u32 = 3;

/// Where the game is shown.
pub(super) enum Screen {
    Window(SharedWindow),
    /// Each build takes the terminal for itself.
    Terminal(SavedTerminal),
    /// The game is shown only on a real panel.
    None,
}

pub(super) struct Supervisor {
    builder: Builder,
    screen: Screen,
    panel: Option<SharedPanel>,
    /// The build that has the console open.
    current: Option<GameProcess>,
    /// The build that will replace it. The current one goes on until this one has shown that it can
    /// start.
    next: Option<GameProcess>,
    /// The position that the next build returns to.
    position: Value,
    /// As in [`Start`]. It is set from a crash until the next good build.
    crash: Option<Value>,
    /// How often in a row the build has crashed without having played.
    recoveries: u32,
    /// Why the last good build could not go on.
    problem: Option<String>,
    /// The notices that the current build has been sent.
    notices: Vec<String>,
    /// Whether any build has been made since `watch` started.
    has_rebuilt: bool,
    is_quitting: bool,
}

impl Supervisor {
    pub(super) fn run(
        builder: Builder,
        screen: Screen,
        panel: Option<SharedPanel>,
        signals: &Signals,
    ) -> Result<(), Failure> {
        let mut supervisor = Self {
            builder,
            screen,
            panel,
            current: None,
            next: None,
            position: Value::Null,
            crash: None,
            recoveries: 0,
            problem: None,
            notices: Vec::new(),
            has_rebuilt: false,
            is_quitting: false,
        };
        supervisor.spawn_next();
        let mut result = Ok(());
        while !supervisor.is_quitting && result.is_ok() {
            thread::park_timeout(POLL_INTERVAL);
            match signals.take() {
                Some(Event::Suspend) => {
                    signals.stop_process();
                    supervisor.panel.iter_mut().for_each(SharedPanel::resume);
                }
                Some(_) => break,
                None => result = supervisor.poll(),
            }
        }
        supervisor.close();
        result
    }

    fn poll(&mut self) -> Result<(), Failure> {
        self.forward_input()?;
        if self.builder.poll() {
            (self.crash, self.problem, self.has_rebuilt) = (None, None, true);
            self.spawn_next();
        }
        self.poll_current()?;
        self.print_log();
        self.poll_next()?;
        self.send_notices();
        if let Screen::Window(window) = &mut self.screen { window.present() } else { Ok(()) }
    }

    fn forward_input(&mut self) -> Result<(), Failure> {
        let events = self.panel.as_mut().map(SharedPanel::poll).transpose()?;
        let mut requests: Vec<_> = events.into_iter().flatten().map(Request::Event).collect();
        if let Screen::Window(window) = &mut self.screen {
            requests.extend(window.poll());
        }
        for request in requests {
            if matches!(request, Request::Keystroke(Keystroke::Quit)) {
                self.is_quitting = true;
            } else if let Some(current) = &mut self.current {
                current.send(request);
            }
        }
        Ok(())
    }

    fn spawn_next(&mut self) {
        let path = self.builder.executable();
        match GameProcess::spawn(path) {
            Ok(process) => self.next = Some(process),
            Err(error) => self.report(format!("Cannot start {}: {error}", path.display())),
        }
    }

    fn poll_current(&mut self) -> Result<(), Failure> {
        let Some(current) = &mut self.current else { return Ok(()) };
        while let Some(report) = current.next_report() {
            match (report, &mut self.screen) {
                (Report::Position(position), _) => self.position = position,
                (Report::Picture(picture), _) => {
                    self.panel.as_mut().map(|panel| panel.show(picture)).transpose()?;
                }
                (Report::Frame(frame), Screen::Window(window)) => window.draw(&frame),
                (Report::Title(title), Screen::Window(window)) => window.native.set_title(&title),
                _ => {}
            }
        }
        if current.is_stopping() {
            current.stop();
        }
        let Some((status, ended)) =
            current.exit_status().and_then(|it| Some((it, self.current.take()?)))
        else {
            return Ok(());
        };
        if let Screen::Terminal(terminal) = &self.screen {
            terminal.restore();
        }
        if ended.is_stopping() {
            return Ok(());
        }
        if status.success() {
            self.is_quitting = true;
            return Ok(());
        }
        self.recover(ended, status)
    }

    /// Starts the build that has crashed again, so that it can show the reason. It opens just before
    /// the crash. If it keeps crashing, it opens on the menu, and if even that fails it stays closed.
    fn recover(&mut self, mut ended: GameProcess, status: ExitStatus) -> Result<(), Failure> {
        // A mistake in the command line ends `watch`, as it would end the console.
        if let Some(failure) = ended.failure.take_if(|_| !self.has_rebuilt && !ended.has_played) {
            return Err(failure);
        }
        if self.next.is_some() {
            return Ok(());
        }
        if self.crash.is_none() || ended.has_played {
            self.report_end(&ended, status);
            self.recoveries = 0;
        }
        self.recoveries += 1;
        if self.recoveries > MAX_STEPS_BACK + 1 {
            self.report("The game cannot start. Save a change to try again.".into());
            return Ok(());
        }
        // A game that has died without a panic was last seen at the position that it reported.
        let crash = ended.crash.take().or_else(|| ended.has_played.then(|| self.position.clone()));
        self.crash = Some(crash.filter(|_| self.recoveries <= MAX_STEPS_BACK).unwrap_or_default());
        self.spawn_next();
        Ok(())
    }

    fn poll_next(&mut self) -> Result<(), Failure> {
        let Some(mut next) = self.next.take().filter(|_| !self.is_quitting) else { return Ok(()) };
        while next.next_report().is_some() {}
        if let Some(status) = next.exit_status() {
            if let Some(failure) = next.failure.take_if(|_| !self.has_rebuilt) {
                return Err(failure);
            }
            self.report_end(&next, status);
            return Ok(());
        }
        match (next.version, &mut self.current) {
            (None, _) => {}
            (Some(VERSION), Some(current)) => current.stop(),
            (Some(VERSION), None) => {
                let window = match &self.screen {
                    Screen::Window(window) => Some(window.state()),
                    Screen::Terminal(_) | Screen::None => None,
                };
                let (position, crash) = (self.position.clone(), self.crash.clone());
                let panel = self.panel.as_ref().map(SharedPanel::panel);
                next.send(Request::Start(Start { window, panel, position, crash }));
                (self.current, self.notices) = (Some(next), Vec::new());
                return Ok(());
            }
            (Some(_), _) => {
                self.report(
                    "The new build has another version of dot64. Start watch again.".into(),
                );
                return Ok(());
            }
        }
        self.next = Some(next);
        Ok(())
    }

    fn report_end(&mut self, ended: &GameProcess, status: ExitStatus) {
        match ended.explain(status) {
            // The game has printed its panic already.
            panic if ended.panic.is_some() => self.problem = Some(panic),
            other => self.report(other),
        }
    }

    /// Shows a problem on the page, and prints it.
    fn report(&mut self, problem: String) {
        writeln!(self.builder.log, "watch: {problem}").ok();
        if let (Screen::Window(window), None) = (&mut self.screen, &self.current) {
            window.native.set_title(&problem);
        }
        self.problem = Some(problem);
    }

    fn send_notices(&mut self) {
        let notices: Vec<_> = self.problem.iter().cloned().chain(self.builder.notice()).collect();
        if let Some(current) = self.current.as_mut().filter(|_| notices != self.notices) {
            self.notices.clone_from(&notices);
            current.send(Request::Notices(notices));
        }
    }

    /// Prints what Cargo has said. While a build is drawing in the terminal, the text is held back.
    fn print_log(&mut self) {
        let is_taken = matches!(self.screen, Screen::Terminal(_)) && self.current.is_some();
        if !self.builder.log.is_empty() && (!is_taken || has_log_file()) {
            io::stderr().write_all(&std::mem::take(&mut self.builder.log)).ok();
        }
    }

    /// Closes the window and stops Cargo at once, and then waits for the game to write its saves.
    fn close(self) {
        let Self { mut builder, screen, panel, current, next, .. } = self;
        let log = std::mem::take(&mut builder.log);
        let terminal = match screen {
            Screen::Terminal(terminal) => Some(terminal),
            Screen::None => None,
            Screen::Window(window) => {
                drop(window);
                None
            }
        };
        drop((builder, next, panel));
        if let Some(mut current) = current {
            while current.exit_status().is_none() {
                current.stop();
                while current.next_report().is_some() {}
                thread::park_timeout(POLL_INTERVAL);
            }
        }
        terminal.inspect(SavedTerminal::restore);
        io::stderr().write_all(&log).ok();
    }
}
