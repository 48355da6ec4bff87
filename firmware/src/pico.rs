//! The commands with `--on`, which use a Pico's panel in place of the Pi's own pins.

use dot64_boards::Orientation;
use dot64_games::platform::PanelSpec;
use dot64_host::{
    ConsoleProgram, DrawingProgram, Endpoint, Failure, FrontEnd, Leds, Program, Remote,
    RemotePanel, Signals,
};

use crate::cli::{BoardOptions, Command};
use crate::front_end::terminal;
use crate::input::Devices;
use crate::lock::MatrixLock;
use crate::messages;

/// Runs a command, or else the console that `open_console` makes for the Pico's panel.
pub(crate) fn run(
    pico: Endpoint,
    options: &BoardOptions,
    command: Option<Command>,
    open_console: impl FnOnce(PanelSpec) -> Result<ConsoleProgram, Failure>,
) -> Result<(), Failure> {
    match command {
        None => {
            let panel = RemotePanel::open(connect(pico, options)?)?;
            run_program(open_console(panel.panel())?, panel, || {
                let mut front_ends = terminal();
                front_ends.push(Box::new(Devices::watch(Orientation::default())));
                front_ends
            })
        }
        Some(Command::Say(say)) => connect(pico, options)?.show(&say.into()),
        Some(Command::Show(show)) => connect(pico, options)?.show(&show.into()),
        Some(Command::Off) => connect(pico, options)?.clear(),
        Some(Command::Wire(wire)) => dot64_wire::wire_pico(pico, options.board.as_deref(), &wire),
        Some(_) => Err(Failure::Input("--on is for the console, say, show, off and wire".into())),
    }
}

pub(crate) fn drive(
    pico: Endpoint,
    options: &BoardOptions,
    main: impl FnOnce(&mut Leds) + Send + 'static,
) -> Result<(), Failure> {
    let panel = RemotePanel::open(connect(pico, options)?)?;
    run_program(DrawingProgram::new(panel.panel(), main), panel, Vec::new)
}

fn connect(pico: Endpoint, options: &BoardOptions) -> Result<Remote, Failure> {
    if options.board.is_some() || options.refresh.is_some() {
        let why = "a Pico has a board of its own; to change that, run `dot64 wire --on usb`";
        return Err(Failure::Input(why.into()));
    }
    Remote::connect(pico)
}

/// Runs a program on a Pico's panel, and on the `others` front ends. It drives no pin, but still
/// takes the lock, because only one console can have the keyboards and the socket.
fn run_program(
    mut program: impl Program,
    panel: RemotePanel,
    others: impl FnOnce() -> Vec<Box<dyn FrontEnd>>,
) -> Result<(), Failure> {
    let (_lock, signals) = (MatrixLock::try_acquire()?, Signals::catch()?);
    program.listen(messages::listen);
    let mut front_ends = others();
    front_ends.insert(0, Box::new(panel));
    dot64_host::run(program, front_ends, &signals)
}
