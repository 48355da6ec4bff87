//! How a command fails: a message, and an exit status that says whose fault it was.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use dot64_games::platform::printable;

/// Why a command could not go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Bad usage, a bad setting or a bad file: exit status 2.
    Input(String),
    /// Anything else, with what to do about it: exit status 1.
    System(String),
}

impl Failure {
    /// Ends a `main`: prints the failure, if any, on stderr after the program's name.
    pub fn exit(program: &str, result: Result<(), Self>) -> ExitCode {
        let Err(failure) = result else { return ExitCode::SUCCESS };
        // In one piece, as other commands may share stderr. If it is closed, there is nowhere to say so.
        io::stderr().write_all(format!("{program}: {failure}\n").as_bytes()).ok();
        ExitCode::from(if matches!(failure, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<dot64_games::Error> for Failure {
    fn from(error: dot64_games::Error) -> Self {
        Self::Input(error.to_string())
    }
}

/// Keeps the line breaks of advice, and no other control code.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Input(message) | Self::System(message)) = self;
        f.write_str(&message.lines().map(printable).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}
