//! The console of a build under `watch`. It starts where the last build left off, and reports where
//! it has got to.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use dot64_games::platform::{Catalogue, Console, Event, PanelSpec, Scene};
use dot64_host::{ConsoleProgram, Failure, Flow, Listener, PanelSource, PlayOptions, Program};

use super::parent::Parent;
use super::position::Position;
use crate::watch::protocol::{Report, Start};

/// The position is reported this often, in case the game hangs or dies without a panic.
const REPORT_INTERVAL: Duration = Duration::from_millis(500);
/// The old picture stays up while the replay runs. A replay that takes longer than this is shown.
const MAX_HIDDEN_REPLAY: Duration = Duration::from_millis(500);

pub(crate) struct WatchedProgram {
    program: ConsoleProgram,
    parent: &'static Parent,
    /// The position that this build was asked to return to.
    goal: Option<Position>,
    /// Where the replay has ended. That is short of the goal if the edit made the game end sooner,
    /// crash or disappear. Until the user moves on from here, the goal holds for the next build too.
    arrival: Option<Position>,
    reported: Instant,
    /// What this build could not restore.
    own_notices: Vec<String>,
    notices: Vec<String>,
}

impl WatchedProgram {
    pub(super) fn open(
        parent: &'static Parent,
        start: &Start,
        panel: Option<PanelSpec>,
        games: Catalogue,
        options: &PlayOptions,
    ) -> Result<Self, Failure> {
        let mut goal = Position::decode(&start.position);
        let is_first = goal.is_none() && start.crash.is_none();
        let on_menu = PlayOptions { game: None, ..options.clone() };
        let simulated = PanelSource::Simulated(panel.filter(|_| goal.is_none()));
        let panel = start.panel.map_or(simulated, PanelSource::Linked);
        let program = ConsoleProgram::open(panel, games, &on_menu)?;
        let shown = match &start.crash {
            Some(crash) => Position::decode(crash).and_then(Position::one_step_earlier),
            None => goal.clone(),
        };
        // After a crash the user is in the editor, and the mended game must not run on unseen.
        goal.iter_mut().for_each(|goal| goal.is_frozen |= start.crash.is_some());
        let (reported, own_notices, notices) = (Instant::now(), Vec::new(), Vec::new());
        let mut this =
            Self { program, parent, goal, arrival: None, reported, own_notices, notices };
        if is_first {
            this.guard(|program| program.start(options))?;
        } else {
            this.own_notices = this.guard(|program| resume(program.console_mut(), options, shown));
        }
        while this.program.console().is_replaying() && reported.elapsed() < MAX_HIDDEN_REPLAY {
            this.guard(ConsoleProgram::tick)?;
        }
        Ok(this)
    }

    /// Calls something that runs the game's code. If that panics, it reports the position first.
    fn guard<T>(&mut self, call: impl FnOnce(&mut ConsoleProgram) -> T) -> T {
        panic::catch_unwind(AssertUnwindSafe(|| call(&mut self.program))).unwrap_or_else(|panic| {
            if let Some(position) = self.new_position() {
                self.parent.send(Report::Position(position.encode()));
            }
            self.parent.send(Report::Crash(Position::of(self.program.console()).encode()));
            panic::resume_unwind(panic)
        })
    }

    /// Returns the present position, unless the goal still holds.
    fn new_position(&self) -> Option<Position> {
        let position = Position::of(self.program.console());
        let has_moved = self.arrival.as_ref().is_some_and(|arrival| *arrival != position);
        (has_moved || self.goal.is_none()).then_some(position)
    }

    fn report_position(&mut self) {
        if let Some(position) = self.new_position().or_else(|| self.goal.clone()) {
            self.parent.send(Report::Position(position.encode()));
        }
        self.reported = Instant::now();
    }
}

/// Returns to a position, and returns the notices about what could not be restored.
fn resume(console: &mut Console, options: &PlayOptions, position: Option<Position>) -> Vec<String> {
    // The command line still sets up its game in the menu, as far as this build accepts it.
    if let Some(entry) = options.game.as_ref().and_then(|name| console.games().find(name).ok()) {
        options.setup.apply(console.settings_mut(entry)).ok();
    }
    position.map(|position| position.restore(console)).unwrap_or_default()
}

impl Program for WatchedProgram {
    fn listen(&mut self, open: impl FnOnce() -> io::Result<Listener>) {
        self.program.listen(open);
    }

    fn handle(&mut self, event: Event) {
        self.guard(|program| program.handle(event));
    }

    fn tick(&mut self) -> Result<Flow, Failure> {
        let inbox = self.parent.inbox();
        if inbox.must_stop {
            drop(inbox);
            self.parent.send(Report::Closing);
            return Ok(Flow::Done);
        }
        self.notices = [self.own_notices.as_slice(), &inbox.notices].concat();
        drop(inbox);
        if self.arrival.is_none() && !self.program.console().is_replaying() {
            self.arrival = Some(Position::of(self.program.console()));
        }
        let flow = self.guard(ConsoleProgram::tick)?;
        if self.reported.elapsed() >= REPORT_INTERVAL && self.arrival.is_some() {
            self.report_position();
        }
        Ok(flow)
    }

    fn scene(&self) -> Scene<'_> {
        self.program.scene().with_notices(&self.notices)
    }

    fn close(mut self) -> Result<(), Failure> {
        self.report_position();
        self.program.close()
    }
}
