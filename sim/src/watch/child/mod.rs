//! The side of `watch` that runs in each build of the game.

mod panel;
mod parent;
mod position;
mod program;
#[cfg(test)]
mod tests;
mod window;

use std::{panic, process};

use dot64_games::platform::{Catalogue, PanelSpec};
use dot64_host::{Failure, PlayOptions};
use panel::ParentPanel;
use parent::Parent;
use program::WatchedProgram;
use window::ParentWindow;

pub(crate) use super::link::is_child;
use super::protocol::Report;
use crate::screens;

/// Waits for this build's turn, and runs its console on the screens of `watch`.
pub(crate) fn run(
    panel: Option<PanelSpec>,
    games: Catalogue,
    options: &PlayOptions,
) -> Result<(), Failure> {
    let no_parent = || Failure::System("the watch that started this program has ended".into());
    let parent = Parent::get().ok_or_else(no_parent)?;
    let start = parent.wait_for_start().ok_or_else(no_parent)?;
    report_panics(parent);
    let program = WatchedProgram::open(parent, &start, panel, games, options)?;
    let window = start.window.map(|_| Box::new(ParentWindow::new(parent)) as _);
    let panel = start.panel.map(|_| Box::new(ParentPanel(parent)) as _);
    screens::run(program, panel, || window.ok_or_else(|| "watch has none".into()))
}

/// If `watch` has started this process, hands it the failure to show on the page, and exits.
pub(crate) fn hand_over_failure(failure: &Failure) {
    if Parent::get().is_some_and(|parent| parent.send(Report::Failure(failure.clone()))) {
        process::exit(1);
    }
}

fn report_panics(parent: &'static Parent) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let message = info.payload_as_str().unwrap_or("no message");
        parent.send(Report::Panic(format!("Panicked{place}: {message}")));
        print(info);
    }));
}
