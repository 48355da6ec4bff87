//! The dot64 console on a Raspberry Pi Pico.
//!
//! `firmware/pico/build` builds it. Everything that touches the chip is in `chip/`, and the rest is
//! tested on a PC.
#![no_std]
#![cfg_attr(not(target_os = "none"), allow(dead_code, reason = "only the chip uses it"))]

extern crate alloc;

#[cfg(target_os = "none")]
mod app;
#[cfg(target_os = "none")]
mod chip;
mod echo;
mod flash;
mod keys;
#[cfg(target_os = "none")]
mod link;
mod store;
mod wiring;

#[cfg(target_os = "none")]
pub use app::{App, ExitCode};
#[doc(no_inline)]
pub use dot64_games::{
    Button, Canvas, Computer, Cue, Hint, LevelError, LevelMap, Levels, Pad, Play, Rhythm, Setting,
    Sketch, Sprite, Tester,
};

/// Internals that only `tests/programs/trajectories` uses. They may change in any release.
#[cfg(target_os = "none")]
#[doc(hidden)]
pub mod testing {
    pub use crate::app::LIMITS;
    pub use crate::chip::Chip;
}

#[cfg(target_os = "none")]
pub mod prelude {
    //! The same prelude as the simulator's, so that a game's `main.rs` builds for either.

    pub use dot64_games::prelude::*;

    pub use crate::{App, ExitCode};
}
