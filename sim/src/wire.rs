//! `wire`, for a Pico or a Pi that `--on` names.

use std::path::PathBuf;

use dot64_host::{Endpoint, Failure, run_on_pi};
use dot64_wire::{WireOptions, wire_pico};

/// Find out how a Pico's or a Pi's panel is wired by asking what you see, and store that there
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Start from this built-in board or board file [default: the one in use]
    #[arg(long, value_name = "NAME|FILE")]
    board: Option<PathBuf>,

    #[command(flatten)]
    options: WireOptions,
}

pub(crate) fn run(Args { board, options }: &Args, on: Option<Endpoint>) -> Result<(), Failure> {
    match on {
        None => Err(Failure::Input("wire needs real LEDs: add --on usb, or --on USER@HOST".into())),
        // A Pi has the same command, and the paths are its own.
        Some(Endpoint::Ssh(host)) => {
            let paths = [("--board", board), ("--output", &options.output)];
            let paths =
                paths.map(|(name, path)| Some(format!("{name}={}", path.as_ref()?.display())));
            let as_is = options.as_is.then_some("--as-is");
            let given = paths.iter().flatten().map(String::as_str).chain(as_is);
            run_on_pi(&host, &["wire"].into_iter().chain(given).collect::<Vec<_>>())
        }
        Some(pico) => wire_pico(pico, board.as_deref(), options),
    }
}
