//! The `main` of a program of your own, the same on a PC, on the Pi and in a browser.

use std::process::ExitCode;

use dot64_games::platform::{Catalogue, Error, Sketch};

#[cfg(not(web))]
use crate::command::run;
#[cfg(web)]
use crate::web::run;

/// A console with games of your own.
///
/// On a PC it is the simulator, with all of `dot64-sim`'s options and commands. Built for the Pi, it
/// is `dot64`, with all of that one's. Built for the web, it is the page's console.
#[must_use = "call `run`, and return its result from `main`"]
pub struct App {
    /// The first refusal waits here for `run`.
    games: Result<Catalogue, Error>,
}

impl App {
    /// With the built-in games, which follow yours in the menu.
    pub fn new() -> Self {
        Self { games: Ok(Catalogue::built_in()) }
    }

    /// With only your games.
    pub fn alone() -> Self {
        Self { games: Ok(Catalogue::empty()) }
    }

    /// Adds a game. Its name is for the command line and the saves: up to 24 small letters, digits
    /// and hyphens. If it is bad or taken, [`App::run`] says why.
    pub fn game<S: Sketch>(self, name: &'static str) -> Self {
        Self { games: self.games.and_then(|mut games| games.add::<S>(name).map(|()| games)) }
    }

    /// Does what the command line asks; by default, it opens on the menu.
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
