//! The command line. The help, the man page and the shell completions are all generated from it.

use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use dot64_boards::{Platform, RefreshRate};
use dot64_games::platform::Catalogue;
use dot64_host::{Endpoint, PlayOptions, SayOptions, ScoresOptions, ShowOptions};
use dot64_wire::WireOptions;

use crate::{bench, places};

/// The options that users see, plus a hidden one for building the package.
#[derive(Parser)]
#[command(name = "dot64", about, long_about = None)]
pub(crate) struct Invocation {
    #[command(flatten)]
    pub(crate) cli: Cli,

    /// Write the man pages and the shell completions into this folder
    #[arg(long, hide = true, exclusive = true, value_name = "DIR")]
    pub(crate) generate: Option<PathBuf>,
}

#[derive(Parser)]
#[command(
    name = "dot64",
    version,
    about,
    override_usage = usage("dot64"),
    disable_help_subcommand = true
)]
pub(crate) struct Cli {
    #[command(flatten)]
    pub(crate) play: PlayOptions,

    #[command(flatten)]
    pub(crate) board: BoardOptions,

    /// Add "power off" to the menu. It exits with status 3, on which the service shuts the Pi down
    #[arg(long)]
    pub(crate) offer_power_off: bool,

    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Parser)]
pub(crate) struct BoardOptions {
    #[arg(
        long,
        global = true,
        value_name = "NAME|FILE",
        value_hint = ValueHint::FilePath,
        help = board_help()
    )]
    pub(crate) board: Option<PathBuf>,

    /// Scans of a bare matrix in a second, in place of the board's own rate
    #[arg(long, global = true, value_name = "HZ")]
    pub(crate) refresh: Option<RefreshRate>,

    /// Use the panel, the buttons and the piezo of a Pico, in place of this Pi's pins
    #[arg(long, global = true, value_name = "usb|PORT", value_parser = Endpoint::pico)]
    pub(crate) on: Option<Endpoint>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Say(SayOptions),
    Show(ShowOptions),
    /// Clear a running console's messages; without one, darken the matrix and silence the piezo
    Off,
    Scores(ScoresOptions),
    /// Check the Pi, say how to fix each fault, and show test patterns
    Doctor,
    Wire(WireOptions),
    /// Lend the panel to a sender on standard input and output; `dot64-sim --on` runs this through SSH
    Link,
    /// Measure the scanner against simpler ones; needs no Pi and drives no pin
    Bench(bench::Args),
}

impl Invocation {
    /// Parses the arguments. On `--help` or a mistake, it prints a message and exits.
    pub(crate) fn read(program: &str, games: &Catalogue) -> Self {
        let names = format!("Games: {}", game_names(games).join(", "));
        let command = Self::command().override_usage(usage(program)).after_help(names);
        let matches = dot64_host::parse_arguments(command, games, std::env::args_os());
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

fn usage(program: &str) -> String {
    format!("{program} [GAME] [OPTIONS]\n       {program} <COMMAND> [OPTIONS]")
}

pub(crate) fn game_names(games: &Catalogue) -> Vec<&'static str> {
    games.entries().iter().map(|entry| entry.name).collect()
}

fn board_help() -> String {
    let names: Vec<_> = Platform::Pi.built_in_boards().map(|(name, _)| name).collect();
    format!(
        "How the matrix is wired: a board file, or one of {} [default: {} if it exists, else sense-hat if one is fitted, else {}]",
        names.join(", "),
        places::BOARD_FILE,
        names[0]
    )
}
