//! Moves a person on through the numbered levels of a game, one level for each win.

use dot64_core::Error;

use super::session::Session;
use crate::console::Console;
use crate::console::screens::ActiveScreen;

impl Session {
    /// Whether a person has won a game that leaves it to the console to move on.
    fn has_won_level(&self) -> bool {
        let (game, players) = (self.live().game(), self.live().players());
        let mut winners = game.status().outcome.into_iter().flat_map(|outcome| outcome.winners);
        self.record.settings.has_numbered_levels()
            && game.later_levels().is_none()
            && winners.any(|side| players.is_human(side))
    }
}

impl Console {
    /// As soon as a level is won, makes the next one the game's setting and saves it, so that the
    /// game opens there even if the power is cut during the ending.
    pub(crate) fn save_level_progress(&mut self) {
        let line = self.settings_line();
        let ActiveScreen::Game(session) = &mut self.screen else { return };
        let is_won = session.has_won_level();
        if is_won == core::mem::replace(&mut session.is_level_won, is_won) {
            return;
        }
        // An undo can take a win back.
        session.next_level = is_won.then(|| session.record.settings.next_level()).flatten();
        let Some(next) = &session.next_level else { return };
        let settings = &mut self.settings[line];
        // This fails if the game was resumed with its own copy of a file that is gone.
        if settings.pick(next.setting, &next.name).is_ok()
            && settings.files_in_use().all(|file| file.is_permanent)
            && session.record.settings.saves_progress()
            && session.scripted_steps.is_none()
        {
            self.saved.store_setting(next.setting, settings);
        }
    }

    /// Starts the level after the one that has just been won.
    pub(crate) fn start_next_level(&mut self) -> Result<(), Error> {
        let ActiveScreen::Game(session) = &mut self.screen else { return Ok(()) };
        if let Some(next) = session.next_level.take() {
            session.record.settings.pick(next.setting, &next.name)?;
        }
        let initials_answer = session.initials_answer;
        self.restart(None)?;
        if let ActiveScreen::Game(session) = &mut self.screen {
            session.initials_answer = initials_answer;
        }
        Ok(())
    }
}
