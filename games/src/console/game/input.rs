//! What each input does in each state of a session.

use alloc::boxed::Box;

use dot64_core::{Button, Input};

use super::initials::{InitialsAnswer, InitialsEntry};
use super::pause::{self, PauseChoice};
use super::session::{InitialsPrompt, NO_RECORD_AFTER_UNDO, Session, SessionState};
use crate::console::saves::saved::Saves;
use crate::console::saves::score_table::Initials;
use crate::console::widgets::list::ListAnswer;
use crate::engine::Pace;
use crate::engine::action::Action;

/// What a session asks the console to do after an input.
pub(crate) enum SessionRequest {
    Restart,
    NextLevel,
    Leave,
    Help,
}

impl Session {
    /// Takes an input. `initials` are offered for a high score, and are replaced by those that the
    /// player enters.
    pub(crate) fn press(
        &mut self,
        side: Option<usize>,
        input: Input,
        initials: &mut Initials,
        saved: &mut Saves,
    ) -> Option<SessionRequest> {
        if self.is_entering_initials() {
            let pending = self.enter_initials(input, initials, saved)?;
            return self.apply(None, Input::Press(pending), saved);
        }
        let is_play_key = self.is_play_key(input);
        if let SessionState::Over(ending, None) = &mut self.state
            && matches!(input, Input::Press(_) | Input::Click(_))
            && ending.ignores_key(is_play_key)
        {
            return None;
        }
        if let Input::Press(pending) = input
            && (matches!(pending, Button::A | Button::Back | Button::Pause)
                || pending.direction().is_some())
            && let Some(place) = self.place_to_name(saved)
            && let SessionState::Over(ending, _) =
                core::mem::replace(&mut self.state, SessionState::Playing)
        {
            let prompt = InitialsPrompt { entry: InitialsEntry::new(*initials), place, pending };
            self.state = SessionState::EnteringInitials(ending, Box::new(prompt));
            return None;
        }
        self.apply(side, input, saved)
    }

    /// Whether the game uses this input, so that it may come from a player who has not yet noticed
    /// that the game is over.
    fn is_play_key(&self, input: Input) -> bool {
        let Input::Press(button) = input else { return true };
        button.direction().is_some() || self.playfield.is_listed(button)
    }

    /// Whether the game takes this button now, though it is otherwise the console's.
    pub(super) fn is_for_the_game(&self, button: Button) -> bool {
        self.runner().takes_keys() && self.runner().game().takes(button)
    }

    /// Passes an input to the prompt. Once the player has answered, returns the pending button.
    fn enter_initials(
        &mut self,
        input: Input,
        initials: &mut Initials,
        saved: &mut Saves,
    ) -> Option<Button> {
        let SessionState::EnteringInitials(_, prompt) = &mut self.state else { return None };
        let answer = prompt.entry.press(input)?;
        self.initials_answer = Some(answer);
        if let InitialsAnswer::Accepted(name) = answer {
            self.record.set_name(prompt.place, name, saved);
            *initials = name;
        }
        let pending = prompt.pending;
        if let SessionState::EnteringInitials(ending, _) =
            core::mem::replace(&mut self.state, SessionState::Playing)
        {
            self.state = SessionState::Over(ending, None);
        }
        Some(pending)
    }

    /// Does what an input means in the current state.
    fn apply(
        &mut self,
        side: Option<usize>,
        input: Input,
        saved: &mut Saves,
    ) -> Option<SessionRequest> {
        if self.rewind.is_busy() {
            return self.press_while_busy(input, saved);
        } else if self.is_frozen() {
            return self.press_while_frozen(side, input, saved);
        }
        let is_watched = self.playfield.is_watched();
        if let Input::Press(button) = input
            && self.is_running()
            && self.is_for_the_game(button)
        {
            self.playfield.pass_on(side, button);
            return None;
        }
        match (&mut self.state, input) {
            (SessionState::Playing, Input::Repeat(button)) => self.playfield.repeat(side, button),
            (_, Input::Repeat(_) | Input::Release(_) | Input::Char(_)) => {}
            (SessionState::Playing, _) if self.playfield.runner.is_decided() => {}
            // This is most likely a second press of the key that started the game.
            (SessionState::Countdown(_), Input::Press(Button::A)) => {}
            (_, Input::Press(Button::Help)) => return Some(SessionRequest::Help),
            (_, Input::Press(Button::Undo)) => self.undo(saved),
            (SessionState::Paused(_) | SessionState::Playing, Input::Press(Button::Step))
                if is_watched =>
            {
                self.step_by(1, saved);
            }
            (SessionState::Paused(list) | SessionState::Over(_, Some(list)), _) => {
                let choice = match list.press(input)? {
                    ListAnswer::Chosen(choice) => choice,
                    ListAnswer::Button(Button::Pause | Button::Back) => PauseChoice::Resume,
                    ListAnswer::Button(button) => {
                        self.playfield.adjust(button);
                        return None;
                    }
                };
                return self.choose(side, choice, saved);
            }
            (_, Input::Press(Button::Back)) => return Some(SessionRequest::Leave),
            (SessionState::Over(..), Input::Press(Button::A)) => {
                let next = self.next_level.as_ref().map(|_| SessionRequest::NextLevel);
                return next.or(Some(SessionRequest::Restart));
            }
            (SessionState::Over(ending, list), Input::Press(button)) => {
                if button == Button::Pause || button.direction().is_some() {
                    let next = self.next_level.as_ref();
                    *list = Some(pause::after_play(&self.playfield, &ending.result, next));
                } else {
                    self.playfield.adjust(button);
                }
            }
            (_, Input::Press(Button::Pause)) => self.pause(),
            (_, Input::Press(button)) if self.playfield.adjust(button) => {}
            (_, Input::Press(button)) => self.playfield.act(side, Action::of(button)?),
            (_, Input::Click(at)) => self.playfield.act(side, Action::Click(at)),
            (_, Input::Pick(_)) => {}
        }
        None
    }

    /// A simulation freezes with its board in view, since people pause one to look at it. Any other
    /// game shows the pause menu.
    fn pause(&mut self) {
        match self.playfield.status().pace {
            Pace::Simulation(_) => self.freeze(),
            _ => self.state = SessionState::Paused(pause::during_play(&self.playfield)),
        }
    }

    pub(super) fn undo(&mut self, saved: &mut Saves) {
        let forfeits_record = self.runner().game().undo_forfeits_record();
        if self.playfield.undo() {
            if forfeits_record {
                self.forfeit_record(NO_RECORD_AFTER_UNDO, saved);
            }
            self.resume();
        }
    }

    fn choose(
        &mut self,
        side: Option<usize>,
        choice: PauseChoice,
        saved: &mut Saves,
    ) -> Option<SessionRequest> {
        match &mut self.state {
            SessionState::Over(_, list) => *list = None,
            _ => self.resume(),
        }
        match choice {
            PauseChoice::Resume => None,
            PauseChoice::NextLevel => Some(SessionRequest::NextLevel),
            PauseChoice::Restart => Some(SessionRequest::Restart),
            PauseChoice::Press(button) => self.apply(side, Input::Press(button), saved),
        }
    }
}
