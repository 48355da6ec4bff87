//! `dot64 wire` on the Pi's own pins.

use std::path::Path;

use dot64_boards::{Board, Platform};
use dot64_core::Image;
use dot64_host::Failure;
use dot64_wire::{BoardOutput, TestPanel, WireOptions};

use crate::hardware::PanelHandle;
use crate::lock::MatrixLock;
use crate::places::BOARD_FILE;
use crate::shutdown::SignalWatcher;

/// Interviews the builder, starting from `board`, and writes the board file.
pub(crate) fn run(options: &WireOptions, board: &Board) -> Result<(), Failure> {
    // Storing a board as it is drives no pin, so the console may go on running.
    let _lock = (!options.as_is).then(MatrixLock::acquire).transpose()?;
    let output = match &options.output {
        Some(path) => BoardOutput::check(path, "use sudo, or give another --output")?,
        None => BoardOutput::check(
            Path::new(BOARD_FILE),
            "run `sudo install -d -g gpio -m 2775 /etc/dot64` once, or give --output FILE",
        )?,
    };
    let mut pins = Pins { watcher: SignalWatcher::start()?, panel: None };
    let found = options.find_board(&mut pins, board)?;
    output.save(Platform::Pi, &found)
}

struct Pins {
    watcher: SignalWatcher,
    panel: Option<PanelHandle>,
}

impl TestPanel for Pins {
    const PLATFORM: Platform = Platform::Pi;

    fn open(&mut self, board: &Board) -> Result<(), Failure> {
        // Drop the previous handle first, because dropping it turns the panel off.
        self.panel = None;
        let panel = self.panel.insert(PanelHandle::open(board, None)?);
        self.watcher.protect(panel.off_switch());
        Ok(())
    }

    fn show(&mut self, picture: Option<&Image>) -> Result<(), Failure> {
        match (&self.panel, picture) {
            (Some(panel), Some(picture)) => panel.show(picture),
            (Some(panel), None) => panel.clear(),
            (None, _) => {}
        }
        Ok(())
    }
}
