//! The console on a Raspberry Pi: its matrix, its controls and its commands.
//!
//! On systems other than Linux this crate is empty, so that the workspace builds there too.
//!
//! To write a game, start at [`dot64_sim`](../dot64_sim/index.html).

#![cfg(target_os = "linux")]

mod bench;
mod cli;
mod commands;
mod doctor;
mod front_end;
mod hardware;
mod input;
mod link;
mod lock;
mod manual;
mod messages;
mod pico;
mod places;
mod shutdown;
mod wire;

use clap::Parser;
use dot64_games::platform::Catalogue;
use dot64_host::{Failure, Leds};

/// Does what the command line asks, as `dot64` does, with these games. `program` is for its help.
///
/// # Errors
/// If the command fails.
pub fn run(program: &str, games: Catalogue) -> Result<(), Failure> {
    commands::run(cli::Invocation::read(program, &games), games)
}

/// Shows what `main` draws until it returns, on the board that the command line names.
///
/// # Errors
/// If the board cannot be used.
pub fn drive(main: impl FnOnce(&mut Leds) + Send + 'static) -> Result<(), Failure> {
    commands::drive(cli::BoardOptions::parse(), main)
}
