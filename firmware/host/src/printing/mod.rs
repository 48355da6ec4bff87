//! Keeps what a game prints away from the program's own output.
//!
//! A game is ordinary Rust, so it may call `println!` or `dbg!` at any time. Those write to the
//! process's standard streams, and only the operating system can send them somewhere else.

mod capture;
mod replay;
mod stdout;

pub(crate) use capture::{Capture, write_stderr};
pub(crate) use replay::{QuietReplay, end_quiet_replay};
pub use stdout::Stdout;
