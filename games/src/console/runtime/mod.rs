//! All that a platform needs but its input and output: events, keys, pacing and saved data.

mod event;
mod key;
mod keymap;
mod router;
mod saves;
mod scene;
mod terminal;
#[cfg(test)]
mod tests;
mod timer;

pub use event::Event;
pub use key::Key;
pub use keymap::Keymap;
pub use saves::{SaveWriter, Slot, Storage};
pub use scene::Scene;
pub use terminal::TerminalKeys;
pub use timer::TickTimer;
