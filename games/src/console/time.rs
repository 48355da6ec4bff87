//! How a front end freezes the game in play, moves through its steps, and plays a script on it.

use dot64_core::Error;

use super::Console;
use super::game::session::Session;
use super::input::event::TimeControl;
use super::saves::saved::Saves;
use super::screens::ActiveScreen;
use crate::engine::entry::Entry;
use crate::engine::script::Script;

/// Where the game in play stands among the steps that it has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// The step on show. While a replay is under way, it is the step that was asked for.
    pub step: u64,
    /// The newest step of the game.
    pub last_step: u64,
    /// Whether the game stands still with its picture in view.
    pub is_frozen: bool,
}

impl Console {
    /// Starts a game, as [`Console::play`] does, and plays a script on it at full speed, starting
    /// with the next tick. The player then takes over, unless the game has been frozen meanwhile.
    ///
    /// The game sets no record, and changes nothing that is saved until a person makes a move.
    ///
    /// # Errors
    /// For the same reasons as [`Console::play`].
    pub fn play_script(&mut self, entry: &'static Entry, script: &Script) -> Result<(), Error> {
        self.play(entry)?;
        self.control_game(|session, saved| session.play_script(script, saved));
        Ok(())
    }

    /// Freezes the game in play with its picture in view, or lets it go on. Going on from an earlier
    /// step drops the later ones, and the game then sets no record.
    pub fn freeze(&mut self, is_frozen: bool) {
        self.control_game(|session, saved| match is_frozen {
            true => session.freeze(),
            false => session.unfreeze(saved),
        });
    }

    /// Freezes the game and shows this step, or the newest if the game has not come so far. The
    /// picture follows within the next ticks.
    pub fn seek(&mut self, step: u64) {
        self.control_game(|session, _| session.seek(step));
    }

    /// Freezes the game and moves backwards or forwards, stopping at the newest step. From the
    /// newest step, the game takes new steps, with the buttons that are held then.
    pub fn step_by(&mut self, steps: i64) {
        self.control_game(|session, saved| session.step_by(steps, saved));
    }

    /// Whether the next tick replays steps, for a script or to reach an earlier step.
    pub fn is_replaying(&self) -> bool {
        self.session().is_some_and(|session| session.rewind.is_busy())
    }

    /// Whether the next tick replays stored moves, after an undo or to resume a game. It is false
    /// if the console does not record input.
    pub fn is_replaying_moves(&self) -> bool {
        self.session().is_some_and(|it| it.runner().is_recording() && it.runner().is_replaying())
    }

    /// Whether the game in play waits behind its pause menu or its help.
    pub fn is_paused(&self) -> bool {
        self.session().is_some_and(|session| self.overlay.is_some() || session.is_paused())
    }

    /// The timeline of the game in play, if the console records input.
    pub fn timeline(&self) -> Option<Timeline> {
        let session = self.session().filter(|session| session.runner().is_recording())?;
        Some(Timeline {
            step: session.step_on_show(),
            last_step: session.live().last_step(),
            is_frozen: session.is_frozen(),
        })
    }

    pub(super) fn control_time(&mut self, control: TimeControl) {
        let Some(timeline) = self.timeline() else { return };
        match control {
            TimeControl::ToggleFreeze => self.freeze(!timeline.is_frozen),
            TimeControl::StepBy(steps) => self.step_by(steps),
            TimeControl::Seek(step) => self.seek(step),
        }
    }

    /// Acts on the game in play, if there is one, and closes the help that may cover it.
    fn control_game(&mut self, act: impl FnOnce(&mut Session, &mut Saves)) {
        if let ActiveScreen::Game(session) = &mut self.screen {
            self.overlay = None;
            act(session, &mut self.saved);
        }
    }
}
