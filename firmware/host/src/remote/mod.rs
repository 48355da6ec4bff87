//! Sends messages to a running console, over a Unix socket.
//!
//! The command that sends a message also plays it. The console only asks for a picture at each
//! tick, and never waits for one. It therefore reads no files, keeps no text, and has nothing to
//! clean up if the command dies.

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
