//! What the run loop can run: the console, a message, a user's own drawing code, or a panel that is
//! lent to the link.

mod console;
mod drawing;
mod link;
mod message;

pub use console::ConsoleProgram;
pub use drawing::{DrawingProgram, Leds};
pub use link::LinkProgram;
pub use message::MessageProgram;
