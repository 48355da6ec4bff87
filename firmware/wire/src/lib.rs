//! `wire` finds out how a panel is wired by lighting one LED at a time and asking where it is, so
//! that nobody has to trace sixteen wires or guess how a block is turned.
//!
//! The interview is the same on a Pi's own pins and on a Pico's. Each is a [`TestPanel`].

mod arrangement;
mod bare;
mod panel;
mod pico;
pub mod pictures;
mod pin_finder;
mod question;
mod save;
mod terminal;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use dot64_boards::{Board, PanelDriver, Platform};
use dot64_core::Image;
use dot64_host::Failure;

pub use self::pico::wire_pico;
use self::question::Dialog;
pub use self::save::BoardOutput;
use self::terminal::TerminalDialog;

/// The interview ends after this long without an answer, so that an untested circuit is not left
/// running.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(120);

/// Find out how the panel is wired by asking what you see, and store the board
#[derive(clap::Args, Clone, Debug)]
pub struct WireOptions {
    /// Write the board file here: for a Pi in place of the usual file, and for a Pico as a copy
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Ask nothing, and store the board that --board names
    #[arg(long)]
    pub as_is: bool,
}

/// The LEDs that the builder is looking at.
pub trait TestPanel {
    /// The computer that they are wired to.
    const PLATFORM: Platform;

    /// Starts to drive them as this board says, in place of any earlier one. They start dark.
    ///
    /// # Errors
    /// If that cannot be done.
    fn open(&mut self, board: &Board) -> Result<(), Failure>;

    /// Shows a picture, or else darkness. It does nothing before [`TestPanel::open`].
    ///
    /// # Errors
    /// If the LEDs can no longer be reached.
    fn show(&mut self, picture: Option<&Image>) -> Result<(), Failure>;
}

impl WireOptions {
    /// Interviews the builder on the terminal, starting from the pins and controls of `board`, and
    /// returns the board that they really have.
    ///
    /// # Errors
    /// If the builder gives up or does not answer, or the panel fails.
    pub fn find_board(&self, panel: &mut impl TestPanel, board: &Board) -> Result<Board, Failure> {
        if self.as_is {
            return Ok(board.clone());
        }
        let answers = terminal::typed_lines();
        interview(&mut TerminalDialog::new(io::stdout(), answers, ANSWER_TIMEOUT, panel), board)
    }
}

fn interview(dialog: &mut impl Dialog, board: &Board) -> Result<Board, Failure> {
    match &board.driver {
        PanelDriver::Gpio(wiring) => bare::interview(dialog, board, wiring),
        _ => panel::interview(dialog, board),
    }
}
