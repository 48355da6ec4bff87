//! The types that games and panel drivers share, so that neither depends on the other.
//!
//! A driver reports an [`Input`] when a [`Button`] moves. A game draws an [`Image`] for the panel
//! that a [`PanelSpec`] describes, and a driver shows it.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod geometry;
mod image;
mod input;
mod panel;
pub mod text;
mod time;
pub mod toml;
mod tracker;

pub use embedded_graphics_core::pixelcolor::{Rgb888, RgbColor};
pub use error::Error;
pub use geometry::{Dir, Pos, Size};
pub use image::{Image, LEVEL_STEP, MAX_LEVEL, grey, level};
pub use input::{Button, Input};
pub use panel::{MATRIX, MAX_LEDS, MAX_SIDE, PanelSpec, SIDE};
pub use time::{MICROSECOND, MILLISECOND, Nanos, SECOND};
pub use tracker::ButtonTracker;
