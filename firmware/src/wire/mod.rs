//! `dot64 wire` finds out how a panel is wired by lighting one LED at a time and asking where it
//! is, so that nobody has to trace sixteen wires or guess how a block is turned.

mod arrangement;
mod bare;
mod panel;
mod pin_finder;
mod question;
mod save;
mod terminal;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dot64_boards::{Board, PanelDriver};

use self::question::Dialog;
use self::terminal::TerminalDialog;
use crate::hardware::{self, HardwareError, OffSwitch, PanelHandle};

/// The interview ends after this long without an answer, so that an untested circuit is not left
/// running.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write the board file here, not to the usual place; an existing file is kept as a copy
    #[arg(long, short, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

/// Interviews the builder, starting from the pins and controls of `board`, and writes the result to
/// `--output` or else to `usual_output`. `protect` is given the panel's [`OffSwitch`] before
/// anything is lit, so that a signal can turn the panel off.
pub(crate) fn run(
    args: &Args,
    board: &Board,
    usual_output: &Path,
    mut protect: impl FnMut(OffSwitch),
) -> Result<(), HardwareError> {
    let output = args.output.as_deref().unwrap_or(usual_output);
    let unwritable =
        |error| HardwareError::Other(format!("cannot write {}: {error}", output.display()));
    hardware::model()?;
    let remedy = match usual_output.parent().filter(|_| args.output.is_none()) {
        Some(folder) => format!("run `sudo install -d -g gpio -m 2775 {}` once", folder.display()),
        None => "use sudo".into(),
    };
    save::check(output)
        .map_err(|error| unwritable(format!("{error}; {remedy}, or give --output FILE")))?;

    let open = |board: &Board| {
        PanelHandle::open(board, None).inspect(|matrix| protect(matrix.off_switch()))
    };
    let mut terminal =
        TerminalDialog::new(io::stdout(), terminal::typed_lines(), ANSWER_TIMEOUT, open);
    let found = interview(&mut terminal, board)?;

    let text = format!("# Written by `dot64 wire`. Pins are BCM numbers.\n{found}");
    let kept = save::save(output, &text)
        .map_err(|error| unwritable(format!("{error}; save this yourself:\n\n{text}")))?;
    if let Some(kept) = kept {
        terminal.say(&format!("The file that was there is kept as {}.", kept.display()));
    }
    terminal.say(&format!("Wrote {0}. Play with: dot64 --board {0}", output.display()));
    Ok(())
}

fn interview(dialog: &mut impl Dialog, board: &Board) -> Result<Board, HardwareError> {
    match &board.driver {
        PanelDriver::Gpio(wiring) => bare::interview(dialog, board, wiring),
        _ => panel::interview(dialog, board),
    }
}
