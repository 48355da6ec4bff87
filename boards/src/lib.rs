//! Board descriptions and panel drivers for LED matrices.
//!
//! A [`Board`] says how one build is wired, and is read from a board file. A [`Panel`] is a driver
//! that keeps an [`Image`](dot64_core::Image) lit: [`Scanner`] for a bare matrix, [`ModulePanel`]
//! for driver chips, [`Ws2812`] or [`SenseHat`]. A [`WiredPad`] reads a stick and push buttons.
//! Drivers need only `embedded-hal` and a [`Clock`], so the same code runs on a Pi, on a
//! microcontroller and in a test.
//!
//! ```
//! use dot64_boards::{Board, PanelDriver};
//!
//! let board = Board::parse("version = 1\n[panel]\ndriver = 'max7219'\nwidth = 32")?;
//! assert!(matches!(board.driver, PanelDriver::Max7219 { chip_select: 0, .. }));
//! assert_eq!(board.panel().to_string(), "32x8-onoff");
//! # Ok::<(), dot64_boards::FileError>(())
//! ```
//!
//! # Adding a panel driver
//!
//! 1. Implement [`Panel`] in a new file. `colour/sense_hat.rs` is the shortest example. For a chip
//!    that scans 8x8 LEDs by itself, implement only [`Module`], as `module/ht16k33.rs` does.
//! 2. Add a variant with the driver's settings to [`PanelDriver`], in `board.rs`.
//! 3. Add its name and read its keys in `file/driver.rs`, and write them in `file/write.rs`.
//! 4. Open its bus on the Pi in `firmware/src/hardware/panel.rs`. For the Pico, either do the same
//!    in `firmware/pico/src/chip/panel.rs`, or refuse the driver in `file/pico.rs`.
//! 5. Put an example board file in this crate's folder, and list it in `file/built_in.rs`.
//! 6. Test what the driver puts on the wire in `tests/panels/`, and describe its keys in
//!    `docs/boards.md`.
//!
//! After step 2, the compiler points to each `match` that needs the new variant.
//!
//! # On a microcontroller
//!
//! The TOML parser needs atomics, which a Cortex-M0 lacks, so board files are left out there. A
//! PC reads the file, and passes it on with [`Board::to_bytes`] or in a [`BoardRecord`].
//! Where hardware can play
//! a list of pin states, a [`Waveform`] takes the scanner's place.
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(target_has_atomic = "ptr"), allow(dead_code, reason = "board files use it"))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod binary;
mod board;
mod colour;
mod controls;
mod core_serde;
#[cfg(target_has_atomic = "ptr")]
mod file;
mod meter;
mod module;
mod orientation;
mod panel;
mod record;
mod scanner;
mod tiling;

pub use board::{
    ActiveLevel, Board, ChipLayout, Joystick, PanelDriver, Platform, RefreshRate, Wiring,
};
pub use colour::{ColourOrder, SenseHat, Ws2812, Ws2812Options};
pub use controls::{SAMPLE_PERIOD, StickAdc, StickError, WiredPad};
pub use dot64_core::{ButtonTracker, MICROSECOND, MILLISECOND, Nanos, SECOND};
#[cfg(target_has_atomic = "ptr")]
pub use file::{FileError, MAX_FILE_BYTES};
pub use meter::{LightMeter, MatrixLine, MeterReading};
pub use module::{Bitmap, Ht16k33, Max7219, Module, ModulePanel};
pub use orientation::{Orientation, Rotation};
pub use panel::{Activity, Clock, Panel};
pub use record::BoardRecord;
pub use scanner::{Scanner, Waveform, WaveformStep};
pub use tiling::{Corner, Tiling, WireOrder};
