//! `watch`: rebuilds the game on each save, and returns to the same moment by replaying.
//!
//! The process that the user starts runs no game. It keeps the window and any real panel open, runs
//! Cargo, and has the last good build as its child. The child runs the whole console, with its
//! saves, its sound and its socket. It sends the pixels that it paints, and gets the keys back.
//!
//! ```text
//! save ─> build/ ─> supervisor.rs ─> process.rs <─ link/ and protocol.rs ─> child/
//!                        └─> shared_window.rs and shared_panel.rs
//! ```

mod build;
pub(crate) mod child;
mod frame;
mod link;
mod process;
mod protocol;
mod shared_panel;
mod shared_window;
mod supervisor;

use build::{Builder, Project};
use dot64_host::{Failure, PlayOptions, SavedTerminal, Signals};
use shared_panel::SharedPanel;
use shared_window::SharedWindow;
use supervisor::{Screen, Supervisor};

use crate::screens::{DisplayOptions, no_screen};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) play: PlayOptions,

    /// Build with these features; repeat any that you gave to `cargo run`
    #[arg(long, value_name = "FEATURES")]
    pub(crate) features: Vec<String>,
}

/// Runs until the user quits. If there is no window, the terminal is used.
pub(crate) fn run(features: &[String], display: &DisplayOptions) -> Result<(), Failure> {
    let project = Project::of_this_program(features)?;
    let panel = display.open_panel()?.map(SharedPanel::new);
    let signals = Signals::catch()?;
    let screen = match display.open_window() {
        Ok(window) => Screen::Window(SharedWindow::new(window)),
        Err(why) => match SavedTerminal::save() {
            Some(terminal) => Screen::Terminal(terminal),
            None if panel.is_some() => Screen::None,
            None => return Err(no_screen(&why)),
        },
    };
    Supervisor::run(Builder::start(project), screen, panel, &signals)
}
