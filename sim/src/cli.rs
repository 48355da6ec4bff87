//! The simulator's command line.

use std::env;
use std::path::Path;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use dot64_games::platform::Catalogue;
use dot64_host::{
    ConsoleProgram, DrawingProgram, Failure, Leds, Message, MessageProgram, PlayOptions, Remote,
    SayOptions, ScoresOptions, ShowOptions, Stdout,
};

use crate::batch::{self, Target, book, list, message_gif, solve, starter};
use crate::screens::DisplayOptions;
use crate::watch;

#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    display_options: DisplayOptions,

    #[command(subcommand)]
    command: Option<Command>,
}

// Where `say` and `show` send their output, in place of a window of their own.
#[derive(Args)]
struct Destination {
    /// Record it as a GIF, with no window; - for standard output
    #[arg(long, value_name = "FILE")]
    gif: Option<Target>,

    /// Send it to the simulator that is running
    #[arg(long, conflicts_with = "gif")]
    send: bool,
}

#[derive(Subcommand)]
enum Command {
    Say {
        #[command(flatten)]
        options: SayOptions,
        #[command(flatten)]
        to: Destination,
    },
    Show {
        #[command(flatten)]
        options: ShowOptions,
        #[command(flatten)]
        to: Destination,
    },
    /// Clear the messages of the simulator that is running, or of the console that --on names
    Off {
        /// Has no effect. It is accepted so that a script can pass --send to every command
        #[arg(long, hide = true)]
        send: bool,
    },
    #[cfg(feature = "wire")]
    Wire(crate::wire::Args),
    Scores(ScoresOptions),
    /// List the games and their settings
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a game without a window, at full speed, and print the result as JSON
    Run(Box<batch::run::Args>),
    /// Have every pair of some robots fight, and rank them
    League(batch::league::Args),
    /// Play a game at each value of a setting, and print its final stats as CSV
    Sweep(batch::sweep::Args),
    /// Start a game of your own, in a new folder
    New(starter::Args),
    /// Play, and after each save rebuild the game and return to the same moment
    Watch(watch::Args),
    /// Solve the Connect-4 positions on stdin, one a line, and print MOVES SCORE NODES
    Solve,
    /// Make the opening book of Connect-4's perfect player
    Book,
}

impl Command {
    fn can_use_real_leds(&self) -> bool {
        match self {
            Self::Say { to, .. } | Self::Show { to, .. } => to.gif.is_none() && !to.send,
            Self::Off { .. } | Self::Watch(_) => true,
            #[cfg(feature = "wire")]
            Self::Wire(_) => true,
            _ => false,
        }
    }
}

pub(crate) fn drive(main: impl FnOnce(&mut Leds) + Send + 'static) -> Result<(), Failure> {
    DisplayOptions::parse().show(|source| Ok(DrawingProgram::new(source.panel(), main)))
}

pub(crate) fn run(program: &str, games: Catalogue) -> Result<(), Failure> {
    let usage = format!("{program} [GAME] [OPTIONS]\n       {program} <COMMAND> [OPTIONS]");
    let about = "The dot64 game console on a PC. With no command, it opens on the menu";
    let command = Cli::command().about(about).override_usage(usage);
    let matches = dot64_host::parse_arguments(command, &games, env::args_os());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (display, state) = (cli.display_options, cli.play.state.as_deref());
    let panel = display.panel;
    if let Some(command) = &cli.command {
        cli.play.refuse_before_command()?;
        if display.on.is_some() && !command.can_use_real_leds() {
            return Err(Failure::Input(
                "--on is not for this command, nor for --gif or --send".into(),
            ));
        }
    }
    // These commands call a game's own code, which may print.
    if let Some(Command::Run(_) | Command::Sweep(_) | Command::List { .. } | Command::Scores(_)) =
        cli.command
    {
        Stdout::reserve();
    }
    match cli.command {
        None => display.show(|source| ConsoleProgram::open(source, games, &cli.play)),
        Some(Command::Say { options, to }) => show_message(options.into(), to, &display, state),
        Some(Command::Show { options, to }) => show_message(options.into(), to, &display, state),
        Some(Command::Off { .. }) => display.connect()?.map_or_else(Remote::simulator, Ok)?.clear(),
        #[cfg(feature = "wire")]
        Some(Command::Wire(args)) => crate::wire::run(&args, display.on),
        Some(Command::Scores(options)) => options.run(&games, state),
        Some(Command::List { json }) => list::run(&games, json),
        Some(Command::Run(args)) => batch::run::run(&games, &args, panel),
        Some(Command::League(args)) => batch::league::run(&args),
        Some(Command::Sweep(args)) => batch::sweep::run(&games, &args, panel.unwrap_or_default()),
        Some(Command::New(args)) => starter::run(&args),
        Some(Command::Watch(args)) => {
            let play = PlayOptions { state: args.play.state.or(cli.play.state), ..args.play };
            if watch::child::is_child() {
                watch::child::run(panel, games, &play)
            } else {
                watch::run(&args.features, &display)
            }
        }
        Some(Command::Solve) => solve::run(),
        Some(Command::Book) => book::run(),
    }
}

fn show_message(
    message: Message,
    to: Destination,
    display: &DisplayOptions,
    state: Option<&Path>,
) -> Result<(), Failure> {
    match (to.gif, display.connect()?) {
        (Some(target), _) => {
            message_gif::write(message, display.panel.unwrap_or_default(), &target)
        }
        (None, Some(remote)) => remote.show(&message),
        (None, None) if to.send => Remote::simulator()?.show(&message),
        (None, None) => display.show(|source| MessageProgram::open(source, &message, state)),
    }
}
