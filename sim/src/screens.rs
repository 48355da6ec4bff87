//! Runs a program on the simulator's screens: a window or a terminal, and any real panel.

use dot64_games::platform::PanelSpec;
use dot64_host::{
    Endpoint, Failure, FrontEnd, Listener, PanelSource, Program, Remote, RemotePanel, Signals,
    Terminal,
};

use crate::devices::Devices;
use crate::window::{NativeWindow, Window, WindowBackend};

/// Shows this program's pictures on a simulated LED panel.
#[derive(Clone, clap::Parser)]
pub(crate) struct DisplayOptions {
    /// Use this terminal in place of a window
    #[arg(long, global = true)]
    terminal: bool,

    /// The panel to simulate: WxH in red, WxH-rgb in colour or WxH-onoff as on a MAX7219, such as
    /// 16x16-rgb or 32x8-onoff
    #[arg(long, global = true, value_name = "WxH[-rgb]")]
    pub(crate) panel: Option<PanelSpec>,

    /// Show it on real LEDs: a Pico's through USB, or a Pi's through SSH
    #[arg(long, global = true, value_name = "usb|PORT|USER@HOST")]
    pub(crate) on: Option<Endpoint>,
}

impl DisplayOptions {
    /// Connects to the console that `--on` names, if any.
    pub(crate) fn connect(&self) -> Result<Option<Remote>, Failure> {
        if self.on.is_some() && self.panel.is_some() {
            return Err(Failure::Input(
                "--on uses the real panel's size, so leave out --panel".into(),
            ));
        }
        self.on.clone().map(Remote::connect).transpose()
    }

    /// Opens the real panel that `--on` names, if any.
    pub(crate) fn open_panel(&self) -> Result<Option<RemotePanel>, Failure> {
        self.connect()?.map(RemotePanel::open).transpose()
    }

    /// The error is the reason why there is no window.
    pub(crate) fn open_window(&self) -> Result<Box<dyn WindowBackend>, String> {
        if self.terminal {
            Err("--terminal was given".into())
        } else {
            Ok(Box::new(NativeWindow::open()?))
        }
    }

    /// Runs the program that `open` makes for the panel.
    pub(crate) fn show<P: Program>(
        &self,
        open: impl FnOnce(PanelSource) -> Result<P, Failure>,
    ) -> Result<(), Failure> {
        let real = self.open_panel()?;
        let linked = real.as_ref().map(|real| PanelSource::Linked(real.panel()));
        let program = open(linked.unwrap_or(PanelSource::Simulated(self.panel)))?;
        run(program, real.map(|real| Box::new(real) as _), || self.open_window())
    }
}

/// Runs the program on any real `panel`, and in the window. If `window` gives a reason why there is
/// none, the terminal is used. A real panel needs neither.
pub(crate) fn run(
    mut program: impl Program,
    panel: Option<Box<dyn FrontEnd>>,
    window: impl FnOnce() -> Result<Box<dyn WindowBackend>, String>,
) -> Result<(), Failure> {
    let (devices, signals) = (Devices::from_environment()?, Signals::catch()?);
    let screen: Option<Box<dyn FrontEnd>> = match window() {
        Ok(window) => Some(Box::new(Window::new(window))),
        Err(why) => match Terminal::open() {
            None if panel.is_none() => return Err(no_screen(&why)),
            terminal => terminal.map(|terminal| Box::new(terminal) as _),
        },
    };
    program.listen(Listener::for_simulator);
    // The real panel comes first, so that it never waits for the window to be painted.
    let front_ends = panel.into_iter().chain(devices.open()).chain(screen).collect();
    dot64_host::run(program, front_ends, &signals)
}

pub(crate) fn no_screen(why_no_window: &str) -> Failure {
    Failure::System(format!(
        "there is no window ({why_no_window}), and standard output is not a terminal.\n\
         Start it on a desktop or in a terminal, or use `dot64-sim run` to play without a screen."
    ))
}
