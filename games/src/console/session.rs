//! One game from its countdown to its ending.

use alloc::boxed::Box;

use super::account::Account;
use super::clock::is_real_time;
use super::countdown::Countdown;
use super::ending::Ending;
use super::high_scores::Initials;
use super::list::{Answer, List};
use super::naming::Naming;
use super::pause::{self, Pick};
use super::playfield::Playfield;
use super::saved::Saves;
use super::verdict::Verdict;
use crate::engine::Pace;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::engine::entry::Entry;
use crate::engine::journal::{Journal, SeriesState};
use crate::engine::runner::GameRunner;
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;
use dot64_core::Error;
use dot64_core::PanelSpec;
use dot64_core::{Button, Input};

pub(super) enum State {
    Countdown(Countdown),
    Playing,
    /// A game that plays itself, held still to be looked at. It is stepped up to step `until`.
    Frozen {
        until: u64,
    },
    Paused(List<Pick>),
    /// With the list of what can be done next, while that is open.
    Over(Box<Ending>, Option<List<Pick>>),
    /// After the ending of a game that has earned a place in the table.
    Naming(Box<Ending>, Box<Naming>),
}

/// What a session leaves to the console.
pub(super) enum Request {
    Restart,
    Leave,
    Help,
    /// To remember these initials, and then to take this key.
    KeepInitials(Initials, Button),
}

pub(super) struct Session {
    pub(super) entry: &'static Entry,
    pub(super) playfield: Playfield,
    pub(super) account: Account,
    pub(super) state: State,
    /// Whether the player has been asked for initials. Nobody is asked twice.
    pub(super) was_asked: bool,
}

impl Session {
    /// In a box, since each copy on the way would take much of a microcontroller's stack.
    pub(super) fn start(
        entry: &'static Entry,
        settings: &Settings,
        seed: u64,
        series: SeriesState,
        saved: &mut Saves,
        panel: PanelSpec,
    ) -> Result<Box<Self>, Error> {
        let mut playfield = Playfield::new(GameRunner::start(entry, settings, seed)?, panel);
        playfield.camera.wins = series.wins;
        let account = Account::open(settings, seed, series, saved);
        let state = State::Playing;
        let mut session = Box::new(Self { entry, playfield, account, state, was_asked: false });
        session.resume();
        Ok(session)
    }

    pub(super) fn from_journal(
        entry: &'static Entry,
        journal: &Journal,
        saved: &mut Saves,
        panel: PanelSpec,
    ) -> Result<Box<Self>, Error> {
        let mut session =
            Self::start(entry, &journal.settings, journal.seed, journal.series, saved, panel)?;
        session.playfield.runner.replay(&journal.moves);
        Ok(session)
    }

    /// Goes on after an interruption, with a countdown where a person must be ready.
    pub(super) fn resume(&mut self) {
        self.playfield.clock.get_ready(&self.playfield.runner);
        self.state = if is_real_time(&self.playfield.runner) {
            State::Countdown(Countdown::new())
        } else {
            State::Playing
        };
    }

    /// The same, if the game was running when something covered it.
    pub(super) fn uncover(&mut self) {
        if matches!(self.state, State::Playing | State::Countdown(_)) {
            self.resume();
        }
    }

    /// Whether leaving now would lose anything.
    pub(super) fn is_under_way(&self) -> bool {
        let runner = &self.playfield.runner;
        let has_begun = match runner.moves() {
            Some(moves) => runner.can_undo() || runner.steps() > moves.len() as u64,
            None => runner.steps() > 0,
        };
        has_begun && !runner.is_decided()
    }

    pub(super) fn next_standing(&self) -> SeriesState {
        self.account.next_standing(&self.playfield.runner)
    }

    /// An input that the ending has let through, or any input before the end.
    pub(super) fn take_input(
        &mut self,
        pad: Option<usize>,
        input: Input,
        saved: &mut Saves,
    ) -> Option<Request> {
        let is_watched = self.playfield.is_watched();
        let pans = self.playfield.camera.pans(&self.playfield.status());
        match (&mut self.state, input) {
            (State::Playing | State::Frozen { .. }, Input::Repeat(button)) => {
                self.playfield.repeat(pad, button);
            }
            (_, Input::Repeat(_) | Input::Release(_) | Input::Char(_)) => {}
            (State::Playing, _) if self.playfield.runner.is_decided() => {}
            // Most likely the key that began the game, pressed once too often.
            (State::Countdown(_), Input::Press(Button::A)) => {}
            (_, Input::Press(Button::Help)) => return Some(Request::Help),
            (_, Input::Press(Button::Undo)) => self.undo(saved),
            (
                State::Paused(_) | State::Playing | State::Frozen { .. },
                Input::Press(Button::Step),
            ) if is_watched => {
                self.step();
            }
            (State::Paused(list) | State::Over(_, Some(list)), _) => {
                let pick = match list.press(input)? {
                    Answer::Chosen(pick) => pick,
                    Answer::Button(Button::Pause | Button::Back) => Pick::Resume,
                    Answer::Button(button) => {
                        self.playfield.adjust(button);
                        return None;
                    }
                };
                return self.take(pad, pick, saved);
            }
            (State::Frozen { .. }, Input::Press(Button::Pause | Button::Back)) => self.resume(),
            (State::Frozen { .. }, Input::Press(button))
                if button == Button::A || button.direction().is_some() && !pans =>
            {
                self.state = State::Paused(pause::during_play(&self.playfield));
            }
            (_, Input::Press(Button::Back)) => return Some(Request::Leave),
            (State::Over(..), Input::Press(Button::A)) => return Some(Request::Restart),
            (State::Over(ending, list), Input::Press(button)) => {
                if button == Button::Pause || button.direction().is_some() {
                    *list = Some(pause::after_play(&self.playfield, &ending.verdict));
                } else {
                    self.playfield.adjust(button);
                }
            }
            (_, Input::Press(Button::Pause)) => self.pause(),
            (_, Input::Press(button)) if self.playfield.adjust(button) => {}
            (_, Input::Press(button)) => self.playfield.act(pad, Action::of(button)?),
            (_, Input::Click(at)) => self.playfield.act(pad, Action::Click(at)),
            (_, Input::Pick(_)) => {}
        }
        None
    }

    /// A world is paused in order to be looked at.
    fn pause(&mut self) {
        self.state = match self.playfield.status().pace {
            Pace::Simulation(_) => State::Frozen { until: 0 },
            _ => State::Paused(pause::during_play(&self.playfield)),
        };
    }

    fn step(&mut self) {
        let until = if let State::Frozen { until } = self.state { until } else { 0 };
        self.state = State::Frozen { until: until.max(self.playfield.runner.steps()) + 1 };
        self.playfield.clock.hurry();
    }

    fn undo(&mut self, saved: &mut Saves) {
        if self.playfield.undo() {
            self.account.note_undo(&self.playfield.runner, saved);
            self.resume();
        }
    }

    fn take(&mut self, pad: Option<usize>, pick: Pick, saved: &mut Saves) -> Option<Request> {
        match &mut self.state {
            State::Over(_, list) => *list = None,
            _ => self.resume(),
        }
        match pick {
            Pick::Resume => None,
            Pick::Restart => Some(Request::Restart),
            Pick::Press(button) => self.take_input(pad, Input::Press(button), saved),
        }
    }

    /// Gives what is to be heard.
    pub(super) fn tick(&mut self, canvas: &mut Canvas, saved: &mut Saves) -> Option<Cue> {
        let Self { playfield, account, .. } = self;
        let mut cue = None;
        if playfield.clock.is_over() && !matches!(self.state, State::Over(..) | State::Naming(..)) {
            let runner = &playfield.runner;
            let wins = account.next_standing(runner).wins;
            let verdict = Verdict::of(runner, wins, account.has_set_record(runner));
            cue = verdict.cue;
            self.state = State::Over(Box::new(Ending::new(verdict)), None);
        }
        match &mut self.state {
            State::Countdown(countdown) => {
                cue = countdown.cue();
                if !countdown.tick(canvas, playfield.status().outside) {
                    self.state = State::Playing;
                    playfield.render(canvas);
                }
            }
            State::Playing => playfield.tick(canvas),
            State::Frozen { until } if playfield.runner.steps() < *until => playfield.tick(canvas),
            State::Frozen { .. } => playfield.render(canvas),
            State::Paused(list) | State::Over(_, Some(list)) => list.tick(canvas),
            State::Over(ending, None) => ending.tick(canvas, playfield),
            State::Naming(_, naming) => naming.entry.tick(canvas),
        }
        account.update(&playfield.runner, saved);
        cue.max(playfield.take_cue())
    }
}
