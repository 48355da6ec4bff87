//! Messages for a console that is running, over a Unix socket.
//!
//! The command that sends a message also plays it. The console only lends the panel: it asks for a
//! picture at each tick, and never waits for one. So it reads no file, keeps no text, and has
//! nothing to clean up after a command that has died.

mod client;
mod protocol;
mod queue;
#[cfg_attr(not(unix), path = "no_socket.rs")]
mod socket;
#[cfg(test)]
#[cfg(unix)]
mod tests;

pub use client::Remote;
pub(crate) use queue::MessageQueue;
pub use socket::Listener;
