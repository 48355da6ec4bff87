//! `dot64 doctor` says what is wrong with this Pi and how to fix it, and then shows test patterns.

mod checks;
mod controls;
mod core_clock;
mod finding;
mod machine;
mod parts;
mod patterns;
mod pins;
mod power;
#[cfg(test)]
mod tests;

use std::iter;
use std::path::Path;

use dot64_boards::{Board, RefreshRate};
use dot64_host::Failure;
use nix::unistd::access;

use self::controls::ControlsTest;
use self::finding::{Finding, say};
use self::machine::Machine;
use crate::hardware::{self, PanelHandle};
use crate::lock::MatrixLock;

/// Runs the checks, and fails if any finds a fault. If the matrix is in use, it skips the patterns.
pub(crate) fn run(
    board: &Board,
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
    let mut findings = machine.examine(board, state);
    findings.iter().for_each(say);

    let without_patterns = |reason: String| {
        let supply = power::supply(&machine, "in the last two seconds", iter::empty());
        vec![supply, Finding::Note(reason)]
    };
    let later = match MatrixLock::try_acquire() {
        Ok(_lock) => match PanelHandle::open(board, refresh) {
            Ok(matrix) => {
                let controls = ControlsTest::start(board);
                let found = patterns::show(board, &matrix, &machine)?;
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
