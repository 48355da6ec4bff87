//! Board descriptions and panel drivers for LED matrices.
//!
//! A [`BoardFile`] says how one build is wired. A [`Panel`] keeps an [`Image`] lit on it: the
//! [`Scanner`] for a bare matrix on sixteen pins, a [`ModulePanel`] for driver chips, [`Ws2812`] or
//! [`SenseHat`]. For 8x8 LEDs of one colour, a [`Board`] and a [`Picture`] are enough.
//! A [`Pad`] turns a joystick and push buttons into presses. All of it stands on `embedded-hal`
//! and a [`Clock`], so the same code runs on a Pi, on a microcontroller and in a test.
//! Where hardware can play a list of pin levels, a [`Waveform`] takes the scanner's place.
//! Only board files need atomics, which a Cortex-M0 lacks: there, start from [`Wiring::new`].
//!
//! ```
//! use dot64_boards::{Board, Driver};
//!
//! let board = Board::parse("version = 1\n[panel]\ndriver = 'max7219'\nrotate = 90")?;
//! assert!(matches!(board.driver, Driver::Max7219 { chip_select: 0, .. }));
//! # Ok::<(), dot64_boards::FileError>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(target_has_atomic = "ptr"), allow(dead_code, reason = "board files use it"))]

extern crate alloc;

mod board;
mod colour;
mod controls;
#[cfg(target_has_atomic = "ptr")]
mod file;
mod image;
mod meter;
mod module;
mod panel;
mod picture;
mod scanner;
mod tiling;

pub use board::{
    Active, BUILT_IN, Board, Driver, Joystick, Layout, RefreshRate, Wiring, header_pin,
};
pub use colour::{ColourOrder, SenseHat, Ws2812, Ws2812Options};
pub use controls::{Button, ButtonTracker, Converter, Pad, SAMPLE_PERIOD, StickError, Transition};
#[cfg(target_has_atomic = "ptr")]
pub use file::{BoardFile, FileError, Leds, MAX_FILE_BYTES};
pub use image::{Image, Rgb, Size};
pub use meter::{Line, Meter, Tally};
pub use module::{Bitmap, Ht16k33, Max7219, Module, ModulePanel};
pub use panel::{Activity, Clock, MICROSECOND, MILLISECOND, Nanos, Panel, SECOND};
pub use picture::{FULL, Orientation, Picture, Rotation, SIDE};
pub use scanner::{Scanner, Step, Waveform};
pub use tiling::{Corner, Order, Tiling};
