//! Write a game for an LED matrix, without the standard library.
//!
//! A game implements [`Sketch`]. Sixty times a second, its `update` reads the buttons from a
//! [`Play`], and its `draw` lights a [`Canvas`]. A [`Tester`] plays it from a script in tests. The
//! [`prelude`] imports all of these.
//!
//! This crate also holds the sixteen built-in games and the console that runs any game: the menu,
//! pause, help and high scores. It uses no clock, disk or pin, so the same seed and buttons give the
//! same pictures on every machine. To play a game, pass it to the `App` of `dot64-sim`.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod builtin;
mod console;
mod engine;
#[doc(hidden)]
pub mod platform;
pub mod prelude;
mod render;
mod sketch;
#[cfg(test)]
mod testing;

pub use dot64_core::{Button, Error, PanelSpec};
pub use engine::board::BoardView;
pub use engine::cue::Cue;
pub use engine::page::Hint;
pub use engine::settings::Setting;
pub use engine::tune::Tune;
pub use render::canvas::Canvas;
pub use render::drawing::Levels;
pub use render::frame::Frame;
pub use render::look::Rhythm;
pub use render::on_off::{OnOff, Signal};
pub use render::sprite::Sprite;
pub use render::text::Marquee;
pub use sketch::{Computer, LevelError, LevelMap, Pad, Play, Sketch, Tester};

/// How many times a second a game is updated and drawn.
pub const TICKS_PER_SECOND: u32 = 60;
