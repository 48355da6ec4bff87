//! `watch`: rebuilds the game on each save, and returns to the same moment by replaying.
//!
//! The process that the user starts runs no game. It keeps the window open, runs Cargo, and has the
//! last good build as its child. The child runs the whole console, with its saves, its sound and its
//! socket. It sends the pixels that it paints, and gets the keys back.
//!
//! ```text
//! save ─> build/ ─> supervisor.rs ─> process.rs <─ link/ and protocol.rs ─> child/
//!                        └─> shared_window.rs
//! ```

mod build;
pub(crate) mod child;
mod frame;
mod link;
mod process;
mod protocol;
mod shared_window;
mod supervisor;

use build::{Builder, Project};
use dot64_host::{Failure, PlayOptions, SavedTerminal, Signals};
use shared_window::SharedWindow;
use supervisor::{Screen, Supervisor};

use crate::window::WindowBackend;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) play: PlayOptions,

    /// Build with these features; repeat any that you gave to `cargo run`
    #[arg(long, value_name = "FEATURES")]
    pub(crate) features: Vec<String>,
}

/// Runs until the user quits. If `open_window` gives a reason why there is no window, the terminal
/// is used. If there is none of that either, `no_screen` makes the failure from that reason.
pub(crate) fn run(
    features: &[String],
    open_window: impl FnOnce() -> Result<Box<dyn WindowBackend>, String>,
    no_screen: fn(&str) -> Failure,
) -> Result<(), Failure> {
    let project = Project::of_this_program(features)?;
    let signals = Signals::catch()?;
    let screen = match open_window() {
        Ok(window) => Screen::Window(SharedWindow::new(window)),
        Err(why) => Screen::Terminal(SavedTerminal::save().ok_or_else(|| no_screen(&why))?),
    };
    Supervisor::run(Builder::start(project), screen, &signals)
}
