//! `dot64 doctor` says what is wrong with this Pi and how to fix it, and then shows test patterns.

mod checks;
mod controls;
mod core_clock;
mod parts;
mod patterns;
mod pins;
mod power;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;
use std::{fmt, iter};

use dot64_boards::{BoardFile, RefreshRate};
use dot64_games::platform::printable;
use dot64_host::Failure;
use nix::unistd::{AccessFlags, access};

use self::{checks::Machine, controls::ControlsTest};
use crate::hardware::{self, Matrix};
use crate::lock::MatrixLock;

#[derive(Debug, PartialEq)]
enum Finding {
    Fine(String),
    /// Something worth knowing, which does not keep dot64 from working.
    Note(String),
    /// The text says what is wrong and then, after a semicolon, how to fix it.
    Fault(String),
}

/// Runs the checks, and fails if any finds a fault. If the matrix is in use, it skips the patterns.
pub(crate) fn run(
    file: &BoardFile,
    board_name: &Path,
    state: Option<&Path>,
    refresh: Option<RefreshRate>,
) -> Result<(), Failure> {
    let board_name = board_name.display();
    say(Finding::Fine(format!("{}, with the board {board_name}", hardware::model()?)));
    let machine = Machine {
        root: Path::new("/"),
        may: |path, how| access(path, how).is_ok(),
        has_real_time: hardware::real_time_allowed(),
        pin_access: hardware::pin_access(),
    };
    let mut findings = machine.examine(file, state);
    findings.iter().for_each(say);

    let without_patterns = |reason: String| {
        let supply = power::supply(&machine, "in the last two seconds", iter::empty());
        vec![supply, Finding::Note(reason)]
    };
    let later = match MatrixLock::try_acquire() {
        Ok(_lock) => match Matrix::open(file, refresh) {
            Ok(matrix) => {
                let controls = ControlsTest::start(file);
                let found = patterns::show(file, &matrix, &machine)?;
                found.into_iter().chain(controls.finish()).collect()
            }
            Err(error) if findings.iter().any(Finding::is_fault) => {
                without_patterns(format!("no test patterns: {error}"))
            }
            Err(error) => return Err(error.into()),
        },
        Err(error) => without_patterns(format!("no test patterns, as {error}")),
    };
    later.iter().for_each(say);
    findings.extend(later);
    match findings.iter().filter(|finding| finding.is_fault()).count() {
        0 => Ok(()),
        1 => Err(Failure::System("1 fault to fix".into())),
        count => Err(Failure::System(format!("{count} faults to fix"))),
    }
}

impl Finding {
    fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(_))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fine(text) => write!(f, "ok     {}", printable(text)),
            Self::Note(text) => write!(f, "note   {}", printable(text)),
            Self::Fault(text) => {
                write!(f, "FAULT  {}", printable(text).replacen("; ", "\n       fix: ", 1))
            }
        }
    }
}

/// Permission to read and to write.
const USE: AccessFlags = AccessFlags::R_OK.union(AccessFlags::W_OK);

fn say(line: impl fmt::Display) {
    // Ignore a closed pipe: `dot64 doctor | head` must not end the process with the matrix lit.
    writeln!(io::stdout(), "{line}").ok();
}
