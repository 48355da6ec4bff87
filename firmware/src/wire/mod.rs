//! `dot64 wire` finds out how a panel is wired by lighting one LED at a time and asking where it
//! is, so that nobody has to trace sixteen wires or guess how a block is turned.

mod arrangement;
mod bare;
mod panel;
mod question;
mod save;
mod survey;
mod terminal;
#[cfg(test)]
mod tests;

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use dot64_boards::{BoardFile, Driver, Leds};

use self::{question::Dialog, terminal::Terminal};
use crate::hardware::{self, Error, Matrix, OffSwitch};

/// The interview ends after this long without an answer, so that an untested circuit is not left
/// running.
const PATIENCE: Duration = Duration::from_secs(120);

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
    board: &BoardFile,
    usual_output: &Path,
    mut protect: impl FnMut(OffSwitch),
) -> Result<(), Error> {
    let output = args.output.as_deref().unwrap_or(usual_output);
    let unwritable = |error| Error::Other(format!("cannot write {}: {error}", output.display()));
    hardware::model()?;
    let remedy = match usual_output.parent().filter(|_| args.output.is_none()) {
        Some(folder) => format!("run `sudo install -d -g gpio -m 2775 {}` once", folder.display()),
        None => "use sudo".into(),
    };
    save::check(output)
        .map_err(|error| unwritable(format!("{error}; {remedy}, or give --output FILE")))?;

    let open = |board: &BoardFile| {
        Matrix::open(board, None).inspect(|matrix| protect(matrix.off_switch()))
    };
    let mut terminal = Terminal::new(io::stdout(), terminal::typed_lines(), PATIENCE, open);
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

fn interview(dialog: &mut impl Dialog, board: &BoardFile) -> Result<BoardFile, Error> {
    match &board.leds {
        Leds::OneColour(Driver::Gpio(wiring)) => bare::conduct(dialog, board, wiring),
        _ => panel::conduct(dialog, board),
    }
}
