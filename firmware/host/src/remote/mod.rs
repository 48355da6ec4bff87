//! Carries the link of [`dot64_link`] over a local socket, a serial port or SSH.
//!
//! The sender always draws the pictures. The console only shows the latest, and never waits for
//! one. It therefore reads no files, keeps no text, and has nothing to clean up if the sender dies.
//!
//! | File | Holds |
//! |---|---|
//! | `endpoint.rs` | Where a console is. `socket/`, `serial/` and `ssh.rs` reach each kind |
//! | `connection.rs`, `threads.rs` | Frames on a stream that never blocks |
//! | `client.rs` | [`Remote`], a sender's connection |
//! | `sender.rs`, `panel.rs` | Sending a message, and sending all that a console shows |
//! | `server.rs` | The console's connections |

mod client;
mod connection;
mod endpoint;
mod panel;
mod sender;
mod serial;
mod server;
mod socket;
mod ssh;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod threads;

pub use client::Remote;
pub use endpoint::Endpoint;
pub use panel::RemotePanel;
pub(crate) use server::Server;
pub use socket::Listener;
pub use ssh::run_on_pi;
