//! Finds the [`Moment`] of the game in play, also when that game has just panicked.

use alloc::boxed::Box;

use dot64_core::Error;

use super::Console;
use super::game::session::Session;
use crate::engine::entry::Entry;
use crate::engine::journal::SeriesState;
use crate::engine::moment::Moment;
use crate::engine::recording::CAN_RECORD;
use crate::engine::script::Script;
use crate::engine::settings::Settings;

impl Console {
    /// The moment that is on show. After a panic in the game, it is the moment of that panic.
    ///
    /// It is `None` if no game is in play, if the console does not record input, or if the game has
    /// had too many keys to keep.
    pub fn moment(&self) -> Option<Moment> {
        if let Some(starting) = &self.starting {
            return Some(Moment::clone(starting));
        }
        let session = self.session()?;
        let hidden = session.rewind.hidden().filter(|runner| runner.has_panicked());
        let runner = hidden.unwrap_or(session.runner());
        let (has_panicked, recorded) = (runner.has_panicked(), runner.recorded_script()?);
        let script = session.rewind.script().filter(|_| !has_panicked).cloned().unwrap_or(recorded);
        let start = self.first_moment(session.entry, &session.record.settings, session.record.seed);
        Some(Moment { script, has_panicked, ..start })
    }

    /// Starts a session. If the game panics meanwhile, [`Console::moment`] can still describe it.
    pub(super) fn start_session(
        &mut self,
        entry: &'static Entry,
        settings: &Settings,
        seed: u64,
        series: SeriesState,
    ) -> Result<Box<Session>, Error> {
        let records_input = CAN_RECORD && self.records_input;
        if records_input {
            let moment = Moment { has_panicked: true, ..self.first_moment(entry, settings, seed) };
            self.starting = Some(Box::new(moment));
        }
        let panel = self.canvas.panel();
        let mut started = Session::start(entry, settings, seed, series, &mut self.saved, panel);
        if records_input {
            self.starting = None;
            started.iter_mut().for_each(|session| session.playfield.runner.start_recording());
        }
        started
    }

    fn first_moment(&self, entry: &'static Entry, settings: &Settings, seed: u64) -> Moment {
        let mut moment = Moment::new(entry, settings, seed, Script::at_start());
        let offered = self.settings[self.settings_line()].files();
        moment
            .settings
            .locate_embedded_files(|copy| Some(offered.original_of(copy)?.path().into()));
        moment
    }
}
