//! Acts on the debugging keys, whichever front end they come from.

use std::collections::VecDeque;
use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use dot64_games::platform::{Console, Event, PanelSpec, TimeControl};

use super::keys::{DebugKey, StepRepeat};
use super::report::report;
use crate::printing::{QuietReplay, write_stderr};
use crate::terminal;

const NOTICE_TIME: Duration = Duration::from_secs(5);
const MAX_HELD_REPORTS: usize = 20;

pub(crate) struct Debugger {
    /// The options of this process that a report's command repeats.
    options: Vec<String>,
    repeat: StepRepeat,
    /// Whether the replay under way began with a jump or a step back, and so starts the game again.
    is_rewinding: bool,
    /// The reports that wait until the terminal no longer shows the game.
    held_reports: VecDeque<String>,
    notice: Option<(Instant, String)>,
}

impl Debugger {
    pub(crate) fn new(state: Option<&Path>) -> Self {
        let terminal = env::args_os().any(|word| word == "--terminal").then(|| "--terminal".into());
        let state = state.map(|folder| ["--state".into(), folder.display().to_string()]);
        Self {
            options: terminal.into_iter().chain(state.into_iter().flatten()).collect(),
            repeat: StepRepeat::default(),
            is_rewinding: false,
            held_reports: VecDeque::new(),
            notice: None,
        }
    }

    /// Returns the event that the console should get in place of this one, if any.
    pub(crate) fn filter(&mut self, event: Event, console: &Console) -> Option<Event> {
        let event = self.translate(event, console)?;
        self.is_rewinding |=
            matches!(event, Event::Time(TimeControl::Seek(_) | TimeControl::StepBy(..0)));
        Some(event)
    }

    /// Makes a tick of the console, without a flood of the lines that a replay prints again.
    pub(crate) fn tick(&mut self, console: &mut Console) {
        let _quiet = if self.is_rewinding || console.is_replaying_moves() {
            QuietReplay::showing_nothing()
        } else {
            console.is_replaying().then(QuietReplay::showing_the_end).flatten()
        };
        console.tick();
        self.is_rewinding &= console.is_replaying();
    }

    fn translate(&mut self, event: Event, console: &Console) -> Option<Event> {
        let (Event::Key(key) | Event::KeyRepeat(key)) = event else { return Some(event) };
        let purpose = DebugKey::of(key, console.keymap(), console.is_typing());
        let Some((purpose, timeline)) = purpose.zip(console.timeline()) else { return Some(event) };
        let is_repeat = matches!(event, Event::KeyRepeat(_));
        let control = match purpose {
            DebugKey::Back => TimeControl::StepBy(-self.repeat.steps(is_repeat)),
            DebugKey::Forward => TimeControl::StepBy(self.repeat.steps(is_repeat)),
            _ if is_repeat => return None,
            DebugKey::Freeze => TimeControl::ToggleFreeze,
            DebugKey::Report => {
                let notice = self.print_report(console, timeline.step);
                self.notice = Some((Instant::now(), notice));
                return None;
            }
        };
        Some(Event::Time(control))
    }

    /// What the page should say about the last report, for a few seconds after it.
    pub(crate) fn notice(&self) -> Option<&str> {
        let (time, notice) = self.notice.as_ref()?;
        (time.elapsed() < NOTICE_TIME).then_some(notice)
    }

    /// Prints or holds a report, and returns the notice that says so.
    fn print_report(&mut self, console: &Console, step: u64) -> String {
        let Some(report) = self.report(console, &format!("step {step}")) else {
            return "This game has had too many keys for a report".into();
        };
        if !terminal::is_capturing() {
            write_stderr(&report);
            return format!("Printed a report of step {step}");
        }
        if self.held_reports.len() == MAX_HELD_REPORTS {
            self.held_reports.pop_front();
        }
        self.held_reports.push_back(report);
        format!("A report of step {step} will be printed when you quit")
    }

    fn report(&self, console: &Console, goal: &str) -> Option<String> {
        let (moment, panel) = (console.moment()?, console.canvas().panel());
        let panel = (panel != PanelSpec::BARE).then(|| ["--panel".into(), panel.to_string()]);
        let options = panel.into_iter().flatten().chain(self.options.iter().cloned());
        Some(report(&moment, goal, None, &options.collect::<Vec<_>>()))
    }

    /// Prints the reports that were held. The terminal must have been restored.
    pub(crate) fn print_held_reports(&mut self) {
        write_stderr(&self.held_reports.drain(..).collect::<String>());
    }

    /// Prints how to reach the panic that is ending the program, if a game was in play.
    pub(crate) fn report_panic(&self, console: &Console) {
        self.report(console, "this panic").inspect(|report| write_stderr(report));
    }
}
