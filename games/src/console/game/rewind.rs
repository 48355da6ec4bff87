//! Shows an earlier step of a game, by starting a second copy of it and replaying its recording.
//!
//! The live game is set aside untouched meanwhile, so returning to it is immediate and loses
//! nothing. A script from the command line is played by the same loop.

use alloc::boxed::Box;
use alloc::collections::VecDeque;

use dot64_core::Pos;

use super::playfield::Playfield;
use crate::engine::playback::{Pause, Playback};
use crate::engine::recording::CAN_RECORD;
use crate::engine::runner::GameRunner;
use crate::engine::script::Script;
use crate::engine::{Pace, Work};

/// The work of a replay in one tick. It takes a PC a few hundredths of a second.
const WORK_PER_TICK: u32 = 4_000_000;
/// The work that is charged for each picture, since some games count none of their own.
const PICTURE_WORK: u32 = 500;
/// A sketch cannot count its work, so each of its steps is charged this much for each of its cells.
const WORK_PER_SKETCH_CELL: u32 = 4;
/// The most positions of the camera that are kept. Before the oldest, the camera is placed afresh.
const MAX_VIEWS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Rewind {
    /// A script that is being played on the live game.
    script: Option<Box<Playback>>,
    /// The step that was asked for, until it is on show.
    wanted: Option<u64>,
    replay: Option<Box<Replay>>,
    /// The live game and the position of its camera, while an earlier step is on show.
    live: Option<Box<(GameRunner, Pos)>>,
    views: Views,
    /// How many ticks the script or the search for the wanted step has taken so far.
    busy_ticks: u32,
}

/// A copy of the game that follows the recording. It is kept when it reaches the wanted step, so
/// that a later step needs no new start.
struct Replay {
    playback: Playback,
    /// The copy, until it first reaches the wanted step. From then on it is the playfield's game.
    hidden: Option<GameRunner>,
    /// Whether the copy has been given nothing since its start or its last step.
    is_between_steps: bool,
}

impl Rewind {
    pub(super) fn play(&mut self, script: &Script, runner: &GameRunner) {
        self.script = Some(Box::new(Playback::new(runner, script.clone(), None)));
    }

    /// The script that is being played on the live game, if any.
    pub(crate) fn script(&self) -> Option<&Script> {
        self.script.as_deref().filter(|_| CAN_RECORD).map(Playback::script)
    }

    /// Asks for a step. Nothing happens before the next tick, so only the last of several counts.
    pub(super) fn seek(&mut self, step: u64) {
        self.wanted = Some(step);
    }

    pub(super) fn wanted(&self) -> Option<u64> {
        self.wanted.filter(|_| CAN_RECORD)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.script().is_some() || self.wanted().is_some()
    }

    pub(super) fn busy_ticks(&self) -> u32 {
        self.busy_ticks
    }

    /// The live game, if it is set aside because an earlier step is on show.
    pub(super) fn live(&self) -> Option<&GameRunner> {
        self.live.as_deref().filter(|_| CAN_RECORD).map(|(runner, _)| runner)
    }

    /// The copy of the game that is on its way to the wanted step, if that is not on show.
    pub(crate) fn hidden(&self) -> Option<&GameRunner> {
        self.replay.as_ref()?.hidden.as_ref()
    }

    /// Notes where the camera is. Call it after each picture of the live game.
    pub(super) fn note_view(&mut self, playfield: &Playfield) {
        if playfield.runner.is_recording() && !playfield.runner.is_replaying() {
            self.views.note(playfield.runner.steps(), playfield.camera.origin());
        }
    }

    /// Shows the live game again.
    pub(super) fn cancel(&mut self, playfield: &mut Playfield) {
        if CAN_RECORD {
            (self.wanted, self.replay, self.busy_ticks) = (None, None, 0);
            if let Some((runner, origin)) = self.live.take().map(|live| *live) {
                playfield.runner = runner;
                playfield.show_anew(Some(origin));
            }
        }
    }

    /// Makes the step on show the live game. Returns false if it already is.
    pub(super) fn drop_future(&mut self) -> bool {
        self.replay = None;
        CAN_RECORD && self.live.take().is_some()
    }

    /// Does one tick's work on the script or towards the wanted step. `start` starts the game again.
    pub(super) fn tick(&mut self, playfield: &mut Playfield, start: impl FnOnce() -> GameRunner) {
        if self.script.is_some() {
            self.play_script(playfield);
        } else if let Some(step) = self.wanted {
            self.approach(step, playfield, start);
        }
        self.busy_ticks = if self.is_busy() { self.busy_ticks.saturating_add(1) } else { 0 };
    }

    fn play_script(&mut self, playfield: &mut Playfield) {
        let mut work = Work::new(WORK_PER_TICK);
        while let Some(playback) = &mut self.script {
            match play_some(playback, &mut playfield.runner, &mut work) {
                Some(Pause::Working) => return,
                Some(_) => {
                    playfield.camera.follow(&playfield.status());
                    self.note_view(playfield);
                }
                None => self.script = None,
            }
        }
        playfield.pacer.restart(&playfield.runner);
        playfield.show_anew(None);
    }

    fn approach(
        &mut self,
        step: u64,
        playfield: &mut Playfield,
        start: impl FnOnce() -> GameRunner,
    ) {
        self.replay.take_if(|replay| replay.has_passed(step, &playfield.runner));
        let live = self.live().unwrap_or(&playfield.runner);
        if step >= live.last_step() {
            return self.cancel(playfield);
        }
        if self.replay.is_none() {
            let script = live.script_for_going_back();
            self.replay = script.map(|script| Box::new(Replay::new(script, start())));
        }
        let Some(Replay { playback, hidden, is_between_steps }) = self.replay.as_deref_mut() else {
            self.cancel(playfield);
            return playfield.refuse("This game has had too many keys to go back");
        };
        let runner = hidden.as_mut().unwrap_or(&mut playfield.runner);
        let mut work = Work::new(WORK_PER_TICK);
        if !runner.prepare(&mut work) {
            return;
        }
        while runner.steps() < step {
            let pause = play_some(playback, runner, &mut work);
            *is_between_steps = matches!(pause, Some(Pause::Picture(event)) if event.is_step);
            match pause {
                Some(Pause::Working) => return,
                Some(_) => {}
                // A sketch that reads a clock or a file may end sooner than it did before.
                None => break,
            }
        }
        if let Some(copy) = hidden.take() {
            let shown = core::mem::replace(&mut playfield.runner, copy);
            self.live.get_or_insert_with(|| Box::new((shown, playfield.camera.origin())));
        }
        self.wanted = None;
        playfield.show_anew(self.views.at(step));
    }
}

impl Replay {
    fn new(script: Script, mut runner: GameRunner) -> Self {
        runner.discard_effects();
        let playback = Playback::new(&runner, script, None);
        Self { playback, hidden: Some(runner), is_between_steps: true }
    }

    fn has_passed(&self, step: u64, shown: &GameRunner) -> bool {
        self.hidden.as_ref().unwrap_or(shown).steps() + u64::from(!self.is_between_steps) > step
    }
}

/// Plays on to the next picture, if there is work left for it. It gives `None` at the script's end.
fn play_some(playback: &mut Playback, runner: &mut GameRunner, work: &mut Work) -> Option<Pause> {
    let status = runner.game().status();
    let is_sketch = status.pace == Pace::EVERY_TICK;
    let cells = if is_sketch { status.size.area() as u32 } else { 0 };
    if !work.spend(PICTURE_WORK + cells.saturating_mul(WORK_PER_SKETCH_CELL)) {
        return Some(Pause::Working);
    }
    // What a sketch charges for a step only limits a spectator's speed, so it does not count here.
    let mut own_work = Work::slice();
    let pause = playback.resume(runner, if is_sketch { &mut own_work } else { work });
    runner.discard_effects();
    pause
}

/// Where the camera was in the first picture of each step. A replay cannot work that out, because
/// stored moves do not move the cursor as the player did, and the panel may have changed.
#[derive(Default)]
struct Views {
    /// Each step at which the camera had moved, and its new origin.
    changes: VecDeque<(u64, Pos)>,
    last_step: Option<u64>,
}

impl Views {
    fn note(&mut self, step: u64, origin: Pos) {
        if self.last_step.replace(step) == Some(step) {
            return;
        }
        // After an undo or going back, the later steps are gone.
        self.changes.truncate(self.changes.partition_point(|&(at, _)| at <= step));
        if self.changes.back().is_none_or(|&(at, last)| at < step && last != origin) {
            if self.changes.len() == MAX_VIEWS {
                self.changes.pop_front();
            }
            self.changes.push_back((step, origin));
        }
    }

    fn at(&self, step: u64) -> Option<Pos> {
        let later = self.changes.partition_point(|&(at, _)| at <= step);
        Some(self.changes[later.checked_sub(1)?].1)
    }
}
