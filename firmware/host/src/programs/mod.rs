//! The three things that the run loop can run: the console, a message, and a user's own drawing code.

mod console;
mod drawing;
mod message;

pub use console::ConsoleProgram;
pub use drawing::{DrawingProgram, Leds};
pub use message::MessageProgram;
