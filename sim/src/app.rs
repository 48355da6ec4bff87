//! `App`, the `main` of a user's program. It is the same on a PC, on the Pi and in a browser.

use std::process::ExitCode;

use dot64_games::platform::{Catalogue, Error, Sketch};

// `build.rs` sets exactly one of `cfg(pc)`, `cfg(pi)` and `cfg(web)`.
#[cfg(any(pc, pi))]
use crate::command::run;
#[cfg(web)]
use crate::web::run;

/// A console with games of your own.
///
/// On a PC it is the simulator, with all the options and commands of `dot64-sim`. Built for the Pi,
/// it has those of `dot64`. Built for the web, it is the console of the web page. See
/// [which command builds which](crate#what-main-starts).
#[must_use = "call `run`, and return its result from `main`"]
pub struct App {
    /// The games, or the first error from adding one, which `run` reports.
    games: Result<Catalogue, Error>,
}

impl App {
    /// Makes a console with the built-in games. They follow yours in the menu.
    pub fn new() -> Self {
        Self { games: Ok(Catalogue::built_in()) }
    }

    /// Makes a console that has only your games.
    pub fn alone() -> Self {
        Self { games: Ok(Catalogue::empty()) }
    }

    /// Adds a game. Its name is used on the command line and in the saves, and has up to 24
    /// lowercase letters, digits and hyphens. If the name is invalid or reserved, [`App::run`] says
    /// why. The game replaces any built-in game of the same name, and has saves of its own.
    pub fn game<S: Sketch>(self, name: &'static str) -> Self {
        Self { games: self.games.and_then(|mut games| games.add::<S>(name).map(|()| games)) }
    }

    /// Does what the command line asks. With no arguments, the console opens on its menu.
    #[must_use = "return it from `main`"]
    pub fn run(self) -> ExitCode {
        run(self.games)
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}
