//! The way out of an ending: keys wait until the score has been seen, and a high score gets initials.

use alloc::boxed::Box;

use super::high_scores::Initials;
use super::initials::{self, InitialsEntry};
use super::saved::{Saved, Saves};
use super::session::{Request, Session, State};
use dot64_core::{Button, Input};

pub(super) struct Naming {
    pub(super) entry: InitialsEntry,
    pub(super) place: usize,
    /// The key that left the ending. It acts once the player has answered.
    pending: Button,
}

impl Session {
    /// The place in the table that initials will be asked for when the player leaves the ending.
    pub(super) fn place_to_name(&self, saved: &Saved) -> Option<usize> {
        let may_ask = matches!(self.state, State::Over(..)) && !self.was_asked;
        self.account.unnamed_place(&self.playfield.runner, saved).filter(|_| may_ask)
    }

    /// `last` are the initials to offer for a high score.
    pub(super) fn press(
        &mut self,
        pad: Option<usize>,
        input: Input,
        last: Initials,
        saved: &mut Saves,
    ) -> Option<Request> {
        if matches!(self.state, State::Naming(..)) {
            return self.enter_initials(input, saved);
        }
        let is_play_key = self.is_play_key(input);
        if let State::Over(ending, None) = &mut self.state
            && matches!(input, Input::Press(_) | Input::Click(_))
            && ending.ignores_key(is_play_key)
        {
            return None;
        }
        if let Input::Press(pending) = input
            && (matches!(pending, Button::A | Button::Back | Button::Pause)
                || pending.direction().is_some())
            && let Some(place) = self.place_to_name(saved)
            && let State::Over(ending, _) = core::mem::replace(&mut self.state, State::Playing)
        {
            let naming = Naming { entry: InitialsEntry::new(last), place, pending };
            (self.state, self.was_asked) = (State::Naming(ending, Box::new(naming)), true);
            return None;
        }
        self.take_input(pad, input, saved)
    }

    /// Whether a player may be pressing this key only because they have not seen the game end.
    fn is_play_key(&self, input: Input) -> bool {
        let Input::Press(button) = input else { return true };
        let hints = self.playfield.runner.game().keys();
        button.direction().is_some() || hints.iter().any(|hint| hint.buttons.contains(&button))
    }

    fn enter_initials(&mut self, input: Input, saved: &mut Saves) -> Option<Request> {
        let State::Naming(_, naming) = &mut self.state else { return None };
        let (answer, place, pending) = (naming.entry.press(input)?, naming.place, naming.pending);
        if let State::Naming(ending, _) = core::mem::replace(&mut self.state, State::Playing) {
            self.state = State::Over(ending, None);
        }
        match answer {
            initials::Answer::Accepted(name) => {
                self.account.give_name(place, name, saved);
                Some(Request::KeepInitials(name, pending))
            }
            initials::Answer::Skipped => self.take_input(None, Input::Press(pending), saved),
        }
    }
}
