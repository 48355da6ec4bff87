//! What the console needs on any operating system.

pub mod column;
pub(crate) mod failure;
pub(crate) mod files;
pub(crate) mod front_end;
mod log;
pub(crate) mod message;
pub(crate) mod options;
pub(crate) mod pictures;
pub(crate) mod programs;
pub(crate) mod remote;
pub(crate) mod run_loop;
mod saves;
pub(crate) mod scores;
pub(crate) mod signals;
pub(crate) mod terminal;
mod timeout;
mod watcher;
