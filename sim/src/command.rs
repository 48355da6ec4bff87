//! Starts the program on the two platforms that have a command line, the PC and the Pi.

use std::env;
use std::path::Path;
use std::process::ExitCode;

// On the Pi, `run` and `drive` are those of the Pi's console, which drives a real panel.
#[cfg(pi)]
use dot64 as platform;
use dot64_games::platform::{Catalogue, Error};
use dot64_host::{Failure, Leds};

// On a PC, they are those of the simulator.
#[cfg(pc)]
use crate::cli as platform;

pub(crate) fn run(games: Result<Catalogue, Error>) -> ExitCode {
    run_program(|program| {
        let result = games.map_err(Failure::from).and_then(|games| platform::run(program, games));
        #[cfg(pc)]
        let result = result.inspect_err(crate::watch::child::hand_over_failure);
        result
    })
}

/// Runs a program of your own on the panel, without the console. The last picture that it draws
/// stays lit, even while it sleeps, until it returns or the user quits.
///
/// On a PC the command line takes `--panel`, `--terminal` and `--on`, and on the Pi `--board` and
/// `--on`. This function does not exist on the web or on a Pico.
///
/// ```no_run
#[doc = include_str!("../examples/clock.rs")]
/// ```
#[must_use = "return it from `main`"]
pub fn drive(main: impl FnOnce(&mut Leds) + Send + 'static) -> ExitCode {
    run_program(|_| platform::drive(main))
}

/// Calls `run` with the program's name, and reports its failure.
fn run_program(run: impl FnOnce(&str) -> Result<(), Failure>) -> ExitCode {
    let path = env::args_os().next().unwrap_or_default();
    let program = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
    // In a user's crate, `cargo run-pi` is an alias for `cargo run -- deploy`. The game deploys itself,
    // so that the user has no tool to install.
    #[cfg(pc)]
    if env::args_os().nth(1).is_some_and(|word| word == "deploy") && program != "dot64-sim" {
        let arguments = dot64_deploy::command(&program).get_matches_from(env::args_os().skip(1));
        return dot64_deploy::run(&program, &arguments)
            .unwrap_or_else(|error| Failure::exit("run-pi", Err(Failure::System(error))));
    }
    Failure::exit(&program, run(&program))
}
