//! The error type of every command: a message, and an exit status that tells bad input from other
//! failures.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use dot64_games::platform::printable;

/// Why a command could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Bad usage, a bad setting or a bad file: exit status 2.
    Input(String),
    /// Any other failure: exit status 1. The message says what to do about it.
    System(String),
}

impl Failure {
    /// Prints the failure, if any, on stderr after the program's name, and returns the exit status
    /// for `main`.
    pub fn exit(program: &str, result: Result<(), Self>) -> ExitCode {
        let Err(failure) = result else { return ExitCode::SUCCESS };
        // One write keeps the message whole when other commands share stderr. If stderr is closed,
        // there is nowhere to report that.
        io::stderr().write_all(format!("{program}: {failure}\n").as_bytes()).ok();
        ExitCode::from(if matches!(failure, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<dot64_games::Error> for Failure {
    fn from(error: dot64_games::Error) -> Self {
        Self::Input(error.to_string())
    }
}

/// Keeps the message's line breaks, and replaces all other control characters.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Input(message) | Self::System(message)) = self;
        f.write_str(&message.lines().map(printable).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}
