//! A program that is started from a command line, on a PC or on the Pi.

use std::env;
use std::path::Path;
use std::process::ExitCode;

#[cfg(pi)]
use dot64 as platform;
use dot64_games::platform::{Catalogue, Error};
use dot64_host::{Failure, Leds};

#[cfg(pc)]
use crate::cli as platform;

pub(crate) fn run(games: Result<Catalogue, Error>) -> ExitCode {
    exit_after(|program| platform::run(program, games?))
}

/// Lends the panel to a program of your own, with no console. Its last picture stays lit, however
/// long it sleeps, until it returns or the user quits.
///
/// On a PC the command line takes `--panel` and `--terminal`, and on the Pi `--board`. It does
/// not build for the web.
///
/// ```no_run
#[doc = include_str!("../examples/clock.rs")]
/// ```
#[must_use = "return it from `main`"]
pub fn drive(main: impl FnOnce(&mut Leds) + Send + 'static) -> ExitCode {
    exit_after(|_| platform::drive(main))
}

fn exit_after(run: impl FnOnce(&str) -> Result<(), Failure>) -> ExitCode {
    let path = env::args_os().next().unwrap_or_default();
    let program = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
    // A starter crate's `cargo run-pi` comes here, so that there is no tool to install.
    #[cfg(pc)]
    if env::args_os().nth(1).is_some_and(|word| word == "deploy") && program != "dot64-sim" {
        let arguments = dot64_deploy::command(&program).get_matches_from(env::args_os().skip(1));
        return dot64_deploy::run(&program, &arguments)
            .unwrap_or_else(|error| Failure::exit("run-pi", Err(Failure::System(error))));
    }
    Failure::exit(&program, run(&program))
}
