//! The commands that open no window. Each public module is one command, or an option of one.
//! `run`, `league` and `sweep` play on all cores, and share the private modules.

pub(crate) mod book;
pub(crate) mod league;
pub(crate) mod list;
pub(crate) mod message_gif;
pub(crate) mod run;
pub(crate) mod solve;
pub(crate) mod starter;
pub(crate) mod sweep;

mod csv_writer;
mod memory;
mod output;
mod panics;
mod plot;
mod progress;
mod setup;
mod stats;
mod warnings;
mod workers;

pub(crate) use output::Target;
