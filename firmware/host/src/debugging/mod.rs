//! The simulator's tools for finding a bug in a game. The window and the terminal share them.

mod command;
mod debugger;
mod keys;
mod report;
mod timeline;

pub(crate) use debugger::Debugger;
pub use keys::debug_hints;
pub use report::report_panic;
pub use timeline::step_time;
