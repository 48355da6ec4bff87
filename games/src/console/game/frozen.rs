//! A frozen game stands still with its picture in view, and moves only as it is asked to: by single
//! steps, or to any step of its recording.
//!
//! Looking back costs nothing, like a pause. A game sets no record once it has gone on from an
//! earlier step, or has moved while its clock was stopped.

use dot64_core::{Button, Input};

use super::input::SessionRequest;
use super::pacer::is_real_time;
use super::pause;
use super::session::{Session, SessionState};
use crate::console::saves::saved::Saves;
use crate::engine::Pace;
use crate::engine::action::Action;
use crate::engine::runner::GameRunner;
use crate::engine::script::Script;
use crate::render::canvas::Canvas;

impl Session {
    /// Freezes the game, whatever covers it.
    pub(crate) fn freeze(&mut self) {
        self.unfreezes_on_arrival = false;
        if !self.is_frozen() {
            self.state = SessionState::Frozen { until: 0 };
            self.playfield.uncover();
        }
    }

    /// Goes on from the step on show, or from the step that was asked for once it is reached.
    pub(crate) fn unfreeze(&mut self, saved: &mut Saves) {
        self.unfreezes_on_arrival = self.rewind.wanted().is_some();
        if self.is_frozen() && !self.unfreezes_on_arrival {
            self.drop_future(saved);
            self.playfield.pacer.get_ready(&self.playfield.runner);
            self.state = SessionState::Playing;
        }
    }

    /// The step on show, or the one that soon will be.
    pub(crate) fn step_on_show(&self) -> u64 {
        let wanted = self.rewind.wanted().map(|step| step.min(self.live().last_step()));
        wanted.unwrap_or(self.runner().last_step())
    }

    pub(crate) fn seek(&mut self, step: u64) {
        self.freeze();
        self.state = SessionState::Frozen { until: 0 };
        self.rewind.seek(step);
    }

    /// Moves within the recording. From the newest step, it makes the game take new steps.
    pub(crate) fn step_by(&mut self, steps: i64, saved: &mut Saves) {
        let shown = self.step_on_show();
        if steps < 0 || shown < self.live().last_step() {
            self.seek(shown.saturating_add_signed(steps));
        } else {
            self.freeze();
            self.rewind.cancel(&mut self.playfield);
            self.allow_steps(steps.unsigned_abs(), saved);
        }
    }

    /// Lets the frozen, live game take more steps.
    fn allow_steps(&mut self, steps: u64, saved: &mut Saves) {
        let runner = &self.playfield.runner;
        if let SessionState::Frozen { until } = &mut self.state
            && steps > 0
            && !runner.is_decided()
            && !self.rewind.is_busy()
        {
            *until = runner.last_step().max(*until).saturating_add(steps);
            if is_real_time(runner) || runner.game().status().time_limit.is_some() {
                self.forfeit_record("No record after single steps", saved);
            }
        }
    }

    /// The Step button of a game that plays itself. After the last step, it shows the ending.
    fn press_step(&mut self, saved: &mut Saves) {
        if self.runner().is_decided() {
            self.unfreeze(saved);
        } else {
            self.step_by(1, saved);
        }
    }

    /// Plays a script on a game that has just started. The saves are left alone until a person
    /// has made a move of their own.
    pub(crate) fn play_script(&mut self, script: &Script, saved: &mut Saves) {
        self.forfeit_record("No record after a replay", saved);
        self.rewind.play(script, &self.playfield.runner);
        (self.state, self.scripted_steps) = (SessionState::Playing, Some(u64::MAX));
    }

    /// Whether a script has played the game, and no person has made a move since.
    pub(super) fn is_only_scripted(&mut self) -> bool {
        let Some(steps) = &mut self.scripted_steps else { return false };
        let runner = &self.playfield.runner;
        *steps = runner.last_step().min(*steps);
        let has_moved = match runner.moves() {
            Some(_) => runner.last_choice().is_some_and(|step| step >= *steps),
            None => self.playfield.has_had_input,
        };
        self.scripted_steps.take_if(|_| has_moved).is_none()
    }

    /// Keeps the game out of the high scores from now on. The page gives the first reason.
    pub(super) fn forfeit_record(&mut self, reason: &'static str, saved: &mut Saves) {
        if !self.record.has_undone() {
            self.no_record_reason = reason;
        }
        if !self.is_only_scripted() {
            self.record.note_undo(&self.playfield.runner, saved);
        }
    }

    /// Makes the step on show the newest, if it is an earlier one.
    fn drop_future(&mut self, saved: &mut Saves) {
        if self.rewind.drop_future() {
            self.playfield.pacer.restart(&self.playfield.runner);
            self.forfeit_record("No record after going back", saved);
        }
    }

    /// Takes an input while a script or a replay is under way. It can only be left or cancelled.
    pub(super) fn press_while_busy(
        &mut self,
        input: Input,
        saved: &mut Saves,
    ) -> Option<SessionRequest> {
        match input {
            Input::Press(Button::Back) if self.rewind.script().is_some() => {
                return Some(SessionRequest::Leave);
            }
            Input::Press(Button::Back) => self.rewind.cancel(&mut self.playfield),
            Input::Press(Button::Pause) => self.unfreeze(saved),
            _ => {}
        }
        None
    }

    pub(super) fn press_while_frozen(
        &mut self,
        side: Option<usize>,
        input: Input,
        saved: &mut Saves,
    ) -> Option<SessionRequest> {
        let (is_past, is_watched) = (self.rewind.live().is_some(), self.playfield.is_watched());
        let pans = self.playfield.camera.pans(&self.playfield.status());
        let opens_menu =
            |button: Button| button == Button::A || button.direction().is_some() && !pans;
        match input {
            Input::Press(Button::Help) => return Some(SessionRequest::Help),
            Input::Press(Button::Back) if is_past => self.rewind.cancel(&mut self.playfield),
            Input::Press(Button::Pause | Button::Back) => self.unfreeze(saved),
            Input::Press(button) if self.is_for_the_game(button) => {
                // A button that the game does not advertise must not cost the future by accident.
                if !is_past || self.playfield.is_listed(button) {
                    self.play_on(saved, |session| session.playfield.pass_on(side, button));
                } else {
                    self.playfield.adjust(button);
                }
            }
            Input::Press(Button::Undo) if self.runner().can_undo() => {
                self.drop_future(saved);
                self.undo(saved);
                self.freeze();
            }
            Input::Press(Button::Step) if is_watched => self.press_step(saved),
            Input::Press(button) if is_watched && opens_menu(button) => {
                self.drop_future(saved);
                self.state = SessionState::Paused(pause::during_play(&self.playfield));
            }
            Input::Repeat(button) if pans => self.playfield.repeat(side, button),
            Input::Repeat(button) if !is_past && self.playfield.pacer.is_listening() => {
                self.play_on(saved, |session| session.playfield.repeat(side, button));
            }
            Input::Press(button) if self.playfield.adjust(button) => {}
            Input::Press(button) => {
                let action = Action::of(button)?;
                self.play_on(saved, |session| session.playfield.act(side, action));
            }
            Input::Click(at) => {
                self.play_on(saved, |session| session.playfield.act(side, Action::Click(at)));
            }
            _ => {}
        }
        None
    }

    /// Gives the frozen game an input, if it takes any. A real-time game sees it in its next step.
    /// A turn-based game answers at once, since that takes no time from the player.
    fn play_on(&mut self, saved: &mut Saves, give: impl FnOnce(&mut Self)) {
        if self.runner().takes_keys() {
            self.drop_future(saved);
            give(self);
            if self.playfield.status().pace == Pace::Turns {
                self.allow_steps(1, saved);
            }
        }
    }

    /// Makes a tick of a game whose script or replay is under way, or whose past is on show. Such
    /// a tick has no sound and saves nothing.
    pub(super) fn tick_replay(&mut self, canvas: &mut Canvas, saved: &mut Saves) {
        let (entry, record) = (self.entry, &self.record);
        self.rewind.tick(&mut self.playfield, || {
            let runner = GameRunner::start(entry, &record.settings, record.seed);
            let mut runner = runner.expect("these settings have started the game before");
            runner.start_recording();
            runner
        });
        if self.rewind.script().is_none() {
            self.is_only_scripted();
        }
        if self.unfreezes_on_arrival {
            self.unfreeze(saved);
        }
        self.playfield.render_paused(canvas);
    }
}
