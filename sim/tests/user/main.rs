//! Tests the simulator as its users meet it: the real binary, on a command line, in a terminal and
//! on a display.

mod batch;
#[cfg(unix)]
mod debugging;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(unix)]
mod display;
mod folder;
mod league;
#[cfg(unix)]
#[cfg(feature = "wire")]
mod link;
mod outputs;
mod overwriting;
mod pictures;
#[cfg(unix)]
mod planted;
mod released;
#[cfg(unix)]
mod saves;
mod scores;
#[cfg(unix)]
mod sokoban;
mod starter;
mod sweep;
#[cfg(unix)]
mod terminal;
mod waiting;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod wine;

use std::process::Command;

fn simulator(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dot64-sim"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("DOT64_DEVICES", "none");
    command
}
