//! Runs each command. All of the user's input is checked before any hardware is touched.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process;

use dot64_boards::{Board, Orientation, PanelDriver, RefreshRate};
use dot64_games::platform::{Catalogue, PanelSpec};
use dot64_host::{
    ConsoleProgram, DrawingProgram, Failure, FrontEnd, Leds, LinkProgram, Message, MessageProgram,
    PanelSource, PlayOptions, Program, Signals,
};

use crate::cli::{BoardOptions, Cli, Command, Invocation};
use crate::front_end::{PanelFrontEnd, terminal};
use crate::hardware::{self, PanelHandle, Piezo, default_board, load_board};
use crate::input::{BoardControls, Devices};
use crate::link::{self, OwnRelay};
use crate::lock::MatrixLock;
use crate::{bench, doctor, manual, messages, pico, places, shutdown, wire};

/// The service's unit shuts the Pi down after this exit status, so dot64 needs no permission to do
/// that itself.
const POWER_OFF_STATUS: i32 = 3;

pub(crate) fn run(
    Invocation { cli, generate }: Invocation,
    games: Catalogue,
) -> Result<(), Failure> {
    if let Some(folder) = generate {
        return manual::write(&folder);
    }
    let Cli { mut play, board: mut options, offer_power_off, command } = cli;
    if command.is_some() {
        play.refuse_before_command()?;
        if offer_power_off {
            return Err(Failure::Input("--offer-power-off is for the menu, not a command".into()));
        }
    }
    prepare_process();
    play.state = play.state.or_else(places::shared_state);
    if let Some(pico) = options.on.take() {
        let open = |panel| open_console(panel, games, &play, offer_power_off);
        return pico::run(pico, &options, command, open);
    }
    let BoardOptions { board, refresh, .. } = options;
    let root = Path::new("/");
    let board_name = chosen_board(board);
    // `scores` needs no board, so a bad board file fails only the commands that use it.
    let board = load_board(&board_name).map_err(Failure::from);
    let board = || board.as_ref().map_err(Failure::clone);

    match command {
        None => {
            let board = board()?;
            let program = open_console(board.panel(), games, &play, offer_power_off)?;
            run_program(program, board, board.piezo, refresh, || controls(board, terminal()))
        }
        Some(Command::Say(say)) => display(&say.into(), board()?, refresh, play.state.as_deref()),
        Some(Command::Show(show)) => {
            display(&show.into(), board()?, refresh, play.state.as_deref())
        }
        Some(Command::Scores(options)) => options.run(&games, play.state.as_deref()),
        Some(Command::Off) => {
            let board = board()?;
            if let Some(console) = messages::console() {
                return console.clear();
            }
            let _lock = MatrixLock::acquire()?;
            let turned_off = hardware::off(board);
            let silenced = board.piezo.map_or(Ok(()), |pin| Piezo::off(root, pin));
            Ok(turned_off.and(silenced)?)
        }
        Some(Command::Doctor) => doctor::run(board()?, &board_name, play.state.as_deref(), refresh),
        Some(Command::Wire(options)) => wire::run(&options, board()?),
        Some(Command::Link) => {
            lend_panel(board(), refresh, play.state.as_deref()).map_err(link::report)
        }
        Some(Command::Bench(args)) => bench::run(&args, refresh),
    }
}

fn open_console(
    panel: PanelSpec,
    games: Catalogue,
    play: &PlayOptions,
    offer_power_off: bool,
) -> Result<ConsoleProgram, Failure> {
    let mut program = ConsoleProgram::open(PanelSource::Hardware(panel), games, play)?;
    if offer_power_off {
        program.offer_power_off(|| process::exit(POWER_OFF_STATUS));
    }
    Ok(program)
}

/// Passes the link on to the running console. Without one, it opens the panel for the link alone.
fn lend_panel(
    board: Result<&Board, Failure>,
    refresh: Option<RefreshRate>,
    state: Option<&Path>,
) -> Result<(), Failure> {
    if let Ok(console) = messages::connect() {
        // The sender sees the connection close, and says what that means.
        link::relay(console).ok();
        return Ok(());
    }
    let board = board?;
    let others = || controls(board, vec![Box::new(OwnRelay::default())]);
    run_program(LinkProgram::new(board.panel(), state), board, board.piezo, refresh, others)
}

fn display(
    message: &Message,
    board: &Board,
    refresh: Option<RefreshRate>,
    state: Option<&Path>,
) -> Result<(), Failure> {
    if let Some(console) = messages::console() {
        return console.show(message);
    }
    let program = MessageProgram::open(PanelSource::Hardware(board.panel()), message, state)?;
    // A message takes the keyboards only if it is to print keys. It leaves the terminal alone if
    // its own text is being typed there.
    run_program(program, board, None, refresh, || {
        let is_typed = message.is_from_stdin() && io::stdin().is_terminal();
        let terminal = if is_typed { Vec::new() } else { terminal() };
        if message.prints_keys() { controls(board, terminal) } else { terminal }
    })
}

pub(crate) fn drive(
    mut options: BoardOptions,
    main: impl FnOnce(&mut Leds) + Send + 'static,
) -> Result<(), Failure> {
    prepare_process();
    if let Some(pico) = options.on.take() {
        return pico::drive(pico, &options, main);
    }
    let BoardOptions { board, refresh, .. } = options;
    let board = &load_board(&chosen_board(board))?;
    // No terminal front end is opened, since the user's program may print there.
    run_program(DrawingProgram::new(board.panel(), main), board, None, refresh, Vec::new)
}

fn prepare_process() {
    shutdown::ignore_terminal_stops();
    // With transparent huge pages, each thread's stack could take 2 MB.
    let _ = nix::sys::prctl::set_thp_disable(true);
}

fn chosen_board(board: Option<PathBuf>) -> PathBuf {
    board.or_else(places::board_file).unwrap_or_else(|| default_board(Path::new("/")).into())
}

/// Runs a program on the board's panel, on the piezo at this pin, and on the `others` front ends.
fn run_program(
    mut program: impl Program,
    board: &Board,
    piezo: Option<u8>,
    refresh: Option<RefreshRate>,
    others: impl FnOnce() -> Vec<Box<dyn FrontEnd>>,
) -> Result<(), Failure> {
    let (_lock, signals) = (MatrixLock::acquire()?, Signals::catch()?);
    let matrix = PanelHandle::open(board, refresh)?;
    let piezo = piezo.map(|pin| Piezo::open(Path::new("/"), pin)).transpose()?;
    program.listen(messages::listen);
    let mut front_ends = others();
    // The panel's front end is created last so that its panic hook runs first. It is put first so
    // that it never waits for another front end.
    front_ends.insert(0, Box::new(PanelFrontEnd::new(matrix, piezo)));
    dot64_host::run(program, front_ends, &signals)
}

/// Adds the board's own controls, and the keyboards and pads, to `front_ends`.
fn controls(board: &Board, mut front_ends: Vec<Box<dyn FrontEnd>>) -> Vec<Box<dyn FrontEnd>> {
    front_ends.push(Box::new(BoardControls::open(board)));
    let is_sense_hat = matches!(board.driver, PanelDriver::SenseHat);
    let stick = if is_sense_hat { board.tiling.orientation } else { Orientation::default() };
    front_ends.push(Box::new(Devices::watch(stick)));
    front_ends
}

impl From<hardware::HardwareError> for Failure {
    fn from(error: hardware::HardwareError) -> Self {
        let blame = if error.is_bad_input() { Self::Input } else { Self::System };
        blame(error.to_string())
    }
}
