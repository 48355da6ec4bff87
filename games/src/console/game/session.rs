//! A game that a player has started, from its countdown to its ending.

use alloc::boxed::Box;

use dot64_core::{Button, Error, PanelSpec};

use super::countdown::Countdown;
use super::ending::Ending;
use super::initials::{InitialsAnswer, InitialsEntry};
use super::pacer::is_real_time;
use super::pause::PauseChoice;
use super::playfield::Playfield;
use super::result::GameResult;
use super::rewind::Rewind;
use crate::console::saves::game_record::GameRecord;
use crate::console::saves::saved::{Saved, Saves};
use crate::console::widgets::list::ChoiceList;
use crate::engine::action::Buttons;
use crate::engine::cue::Cue;
use crate::engine::entry::Entry;
use crate::engine::journal::SeriesState;
use crate::engine::runner::GameRunner;
use crate::engine::settings::{NextLevel, Settings};
use crate::render::canvas::Canvas;

pub(super) const NO_RECORD_AFTER_UNDO: &str = "No record after an undo";

pub(super) enum SessionState {
    Countdown(Countdown),
    Playing,
    /// The game stands still with its board in view. It advances only as far as step `until`, which
    /// each request for a single step raises. Only in this state can an earlier step be on show.
    Frozen {
        until: u64,
    },
    Paused(ChoiceList<PauseChoice>),
    /// The ending is shown, or else the list of what to do next, while that is open.
    Over(Box<Ending>, Option<ChoiceList<PauseChoice>>),
    /// The game has earned a place in the high score table, and the player has left its ending.
    EnteringInitials(Box<Ending>, Box<InitialsPrompt>),
}

pub(super) struct InitialsPrompt {
    pub(super) entry: InitialsEntry,
    /// The index of the game's entry in the high score table.
    pub(super) place: usize,
    /// The button that left the ending. It takes effect once the player has answered.
    pub(super) pending: Button,
}

/// Adds the countdown, pause, undo, ending and high score to a running game.
pub(crate) struct Session {
    pub(crate) entry: &'static Entry,
    pub(crate) playfield: Playfield,
    pub(crate) record: GameRecord,
    pub(super) state: SessionState,
    /// The player gives initials only once in a game, or in a run of levels.
    pub(super) initials_answer: Option<InitialsAnswer>,
    pub(in crate::console) rewind: Rewind,
    /// Whether the game goes on as soon as the step that is being sought is on show.
    pub(super) unfreezes_on_arrival: bool,
    /// How many of the steps were a script's, until a person makes a move of their own.
    pub(super) scripted_steps: Option<u64>,
    /// What the page says if the game can set no record.
    pub(super) no_record_reason: &'static str,
    /// Whether the console has seen that a person has won a numbered level.
    pub(super) is_level_won: bool,
    /// The level that the ending offers after that win.
    pub(super) next_level: Option<NextLevel>,
}

impl Session {
    /// Starts a game. The session is boxed, since moving it by value would take much of a
    /// microcontroller's stack.
    pub(crate) fn start(
        entry: &'static Entry,
        settings: &Settings,
        seed: u64,
        series: SeriesState,
        saved: &mut Saves,
        panel: PanelSpec,
    ) -> Result<Box<Self>, Error> {
        let mut playfield = Playfield::new(GameRunner::start(entry, settings, seed)?, panel);
        playfield.camera.wins = series.wins;
        let record = GameRecord::new(entry, settings, seed, series, saved);
        let mut session = Box::new(Self {
            entry,
            playfield,
            record,
            state: SessionState::Playing,
            initials_answer: None,
            rewind: Rewind::default(),
            unfreezes_on_arrival: false,
            scripted_steps: None,
            no_record_reason: NO_RECORD_AFTER_UNDO,
            is_level_won: false,
            next_level: None,
        });
        session.resume();
        Ok(session)
    }

    /// Continues the game, after a countdown if a person plays it in real time.
    pub(super) fn resume(&mut self) {
        self.rewind.cancel(&mut self.playfield);
        self.playfield.pacer.get_ready(&self.playfield.runner);
        self.state = if is_real_time(&self.playfield.runner) {
            SessionState::Countdown(Countdown::new())
        } else {
            SessionState::Playing
        };
    }

    /// Restarts the countdown of a running game that the help or a message has covered.
    pub(crate) fn interrupt(&mut self) {
        if self.is_running() {
            self.resume();
        }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.state, SessionState::Playing | SessionState::Countdown(_))
    }

    /// Whether the game is running or has ended. A game's tune plays only then.
    pub(crate) fn is_unpaused(&self) -> bool {
        self.is_running() || self.playfield.pacer.is_over() && !self.is_frozen()
    }

    pub(crate) fn runner(&self) -> &GameRunner {
        &self.playfield.runner
    }

    /// The game at its newest step, even while an earlier one is on show.
    pub(crate) fn live(&self) -> &GameRunner {
        self.rewind.live().unwrap_or(self.runner())
    }

    pub(crate) fn is_frozen(&self) -> bool {
        matches!(self.state, SessionState::Frozen { .. })
    }

    pub(crate) fn has_human(&self) -> bool {
        self.runner().players().humans() > 0
    }

    /// Whether two people are playing at the same time.
    pub(crate) fn needs_two_pads(&self) -> bool {
        (self.is_running() || self.is_frozen())
            && self.runner().players().humans() == 2
            && is_real_time(self.runner())
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(self.state, SessionState::Paused(_))
    }

    pub(crate) fn is_entering_initials(&self) -> bool {
        matches!(self.state, SessionState::EnteringInitials(..))
    }

    /// Whether the game has begun and is not over, so that it is worth resuming later.
    pub(super) fn is_under_way(&self) -> bool {
        let runner = self.live();
        let has_begun = match runner.moves() {
            Some(moves) => runner.can_undo() || runner.steps() > moves.len() as u64,
            None => runner.steps() > 0,
        };
        has_begun && !runner.is_decided()
    }

    pub(crate) fn next_series_state(&self) -> SeriesState {
        self.record.next_series_state(self.live())
    }

    /// The index of the table's entry that initials will be asked for when the player leaves the
    /// ending.
    pub(super) fn place_to_name(&self, saved: &Saved) -> Option<usize> {
        let may_ask =
            matches!(self.state, SessionState::Over(..)) && self.initials_answer.is_none();
        self.record.unnamed_place(self.runner(), saved).filter(|_| may_ask)
    }

    /// Advances and draws one tick, with these buttons held by each side. Returns the sound to
    /// start.
    pub(crate) fn tick(
        &mut self,
        held: [Buttons; 2],
        canvas: &mut Canvas,
        saved: &mut Saves,
    ) -> Option<Cue> {
        if self.rewind.is_busy() || self.rewind.live().is_some() {
            self.tick_replay(canvas, saved);
            return None;
        }
        let Self { playfield, record, .. } = self;
        playfield.runner.hold(held);
        let mut cue = None;
        if playfield.pacer.is_over()
            && matches!(
                self.state,
                SessionState::Countdown(_) | SessionState::Playing | SessionState::Paused(_)
            )
        {
            let runner = &playfield.runner;
            let wins = record.next_series_state(runner).wins;
            let mut result = GameResult::of(runner, wins, record.has_set_record(runner));
            cue = result.cue;
            if self.next_level.as_ref().is_some_and(|next| next.wraps) {
                result.add_words("All levels done");
            }
            if let Some(InitialsAnswer::Accepted(name)) = self.initials_answer
                && let Some(place) = record.unnamed_place(runner, saved)
            {
                record.set_name(place, name, saved);
            }
            self.state = SessionState::Over(Box::new(Ending::new(result)), None);
        }
        match &mut self.state {
            SessionState::Countdown(countdown) => {
                cue = countdown.cue();
                if !countdown.tick(canvas, playfield.status().outside) {
                    self.state = SessionState::Playing;
                    playfield.render(canvas);
                }
            }
            SessionState::Playing => playfield.tick(canvas),
            SessionState::Frozen { until } => playfield.tick_frozen(until, canvas),
            SessionState::Paused(list) | SessionState::Over(_, Some(list)) => list.tick(canvas),
            SessionState::Over(ending, None) => ending.tick(canvas, playfield),
            SessionState::EnteringInitials(_, prompt) => prompt.entry.tick(canvas),
        }
        self.rewind.note_view(&self.playfield);
        if self.record.take_replay_mismatch(&self.playfield.runner) {
            self.forfeit_record("The game has changed since it was saved, so no record", saved);
        }
        if !self.is_only_scripted() {
            self.record.update(&self.playfield.runner, saved);
        }
        cue.max(self.playfield.take_cue())
    }
}
