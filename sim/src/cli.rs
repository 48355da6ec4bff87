//! The simulator's command line.

use std::env;
use std::path::Path;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use dot64_games::platform::{Catalogue, PanelSpec};
use dot64_host::{
    ConsoleProgram, DrawingProgram, Failure, FrontEnd, Leds, Listener, Message, MessageProgram,
    PanelSource, PlayOptions, Program, Remote, SayOptions, ScoresOptions, ShowOptions, Signals,
    Stdout, Terminal,
};

use crate::batch::{self, Target, book, list, message_gif, solve, starter};
use crate::devices::Devices;
use crate::watch;
use crate::window::{NativeWindow, Window, WindowBackend};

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

/// Shows this program's pictures on a simulated LED panel.
#[derive(Clone, Copy, Parser)]
struct DisplayOptions {
    /// Use this terminal in place of a window
    #[arg(long, global = true)]
    terminal: bool,

    /// The panel to simulate: WxH in red, WxH-rgb in colour or WxH-onoff as on a MAX7219, such as
    /// 16x16-rgb or 32x8-onoff
    #[arg(long, global = true, value_name = "WxH[-rgb]")]
    panel: Option<PanelSpec>,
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
    /// Clear the messages of the simulator that is running
    Off {
        /// Has no effect. It is accepted so that a script can pass --send to every command
        #[arg(long, hide = true)]
        send: bool,
    },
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

pub(crate) fn drive(main: impl FnOnce(&mut Leds) + Send + 'static) -> Result<(), Failure> {
    let DisplayOptions { terminal, panel } = DisplayOptions::parse();
    show(DrawingProgram::new(panel.unwrap_or_default(), main), terminal)
}

pub(crate) fn run(program: &str, games: Catalogue) -> Result<(), Failure> {
    let usage = format!("{program} [GAME] [OPTIONS]\n       {program} <COMMAND> [OPTIONS]");
    let about = "The dot64 game console on a PC. With no command, it opens on the menu";
    let command = Cli::command().about(about).override_usage(usage);
    let matches = dot64_host::parse_arguments(command, &games, env::args_os());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (DisplayOptions { terminal, panel }, state) =
        (cli.display_options, cli.play.state.as_deref());
    if cli.command.is_some() {
        cli.play.refuse_before_command()?;
    }
    // These commands call a game's own code, which may print.
    if let Some(Command::Run(_) | Command::Sweep(_) | Command::List { .. } | Command::Scores(_)) =
        cli.command
    {
        Stdout::reserve();
    }
    match cli.command {
        None => {
            show(ConsoleProgram::open(PanelSource::Simulated(panel), games, &cli.play)?, terminal)
        }
        Some(Command::Say { options, to }) => {
            show_message(options.into(), to, cli.display_options, state)
        }
        Some(Command::Show { options, to }) => {
            show_message(options.into(), to, cli.display_options, state)
        }
        Some(Command::Off { .. }) => Remote::simulator()?.clear(),
        Some(Command::Scores(options)) => options.run(&games, state),
        Some(Command::List { json }) => list::run(&games, json),
        Some(Command::Run(args)) => batch::run::run(&games, &args, panel),
        Some(Command::League(args)) => batch::league::run(&args),
        Some(Command::Sweep(args)) => batch::sweep::run(&games, &args, panel.unwrap_or_default()),
        Some(Command::New(args)) => starter::run(&args),
        Some(Command::Watch(args)) => {
            let play = PlayOptions { state: args.play.state.or(cli.play.state), ..args.play };
            if watch::child::is_child() {
                let (program, window) = watch::child::open(panel, games, &play)?;
                show_in(program, || window.ok_or_else(|| "watch has none".into()))
            } else {
                watch::run(&args.features, || open_window(terminal), no_screen)
            }
        }
        Some(Command::Solve) => solve::run(),
        Some(Command::Book) => book::run(),
    }
}

fn show_message(
    message: Message,
    to: Destination,
    DisplayOptions { terminal, panel }: DisplayOptions,
    state: Option<&Path>,
) -> Result<(), Failure> {
    match to.gif {
        Some(target) => message_gif::write(message, panel.unwrap_or_default(), &target),
        None if to.send => Remote::simulator()?.show(&message),
        None => {
            show(MessageProgram::open(PanelSource::Simulated(panel), &message, state)?, terminal)
        }
    }
}

fn open_window(in_terminal: bool) -> Result<Box<dyn WindowBackend>, String> {
    if in_terminal {
        Err("--terminal was given".into())
    } else {
        Ok(Box::new(NativeWindow::open()?))
    }
}

fn no_screen(why_no_window: &str) -> Failure {
    Failure::System(format!(
        "there is no window ({why_no_window}), and standard output is not a terminal.\n\
         Start it on a desktop or in a terminal, or use `dot64-sim run` to play without a screen."
    ))
}

fn show(program: impl Program, in_terminal: bool) -> Result<(), Failure> {
    show_in(program, || open_window(in_terminal))
}

/// Runs the program in the window, or in the terminal if `window` gives a reason why there is none.
fn show_in(
    mut program: impl Program,
    window: impl FnOnce() -> Result<Box<dyn WindowBackend>, String>,
) -> Result<(), Failure> {
    let (devices, signals) = (Devices::from_environment()?, Signals::catch()?);
    let front_end: Box<dyn FrontEnd> = match window() {
        Ok(window) => Box::new(Window::new(window)),
        Err(why) => Box::new(Terminal::open().ok_or_else(|| no_screen(&why))?),
    };
    program.listen(Listener::for_simulator);
    let mut front_ends = devices.open();
    front_ends.push(front_end);
    dot64_host::run(program, front_ends, &signals)
}
