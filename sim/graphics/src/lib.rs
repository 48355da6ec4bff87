//! Pictures of the panel, the board and the chart, for the simulator's window, the web page and
//! files. To write a game, start at [`dot64_sim`](../dot64_sim/index.html).
//!
//! A picture is first a [`drawing`], which is a list of shapes. [`paint`] then turns the shapes
//! that have changed into pixels.
//!
//! This is a crate of its own so that `cargo run` can optimise it and leave the rest of the simulator
//! unoptimised, which shortens the first build. So every loop over pixels belongs here, in a function
//! that is not generic: a generic one is compiled with the crate that calls it.
#![expect(missing_docs, reason = "this crate is internal, so plain names need no comment")]

pub mod board;
#[cfg(not(target_arch = "wasm32"))]
pub mod board_gif;
#[cfg(not(target_arch = "wasm32"))]
pub mod board_painter;
pub mod chart;
pub mod colours;
pub mod context;
pub mod drawing;
pub mod font;
#[cfg(not(target_arch = "wasm32"))]
pub mod icons;
#[cfg_attr(target_arch = "wasm32", allow(unused, reason = "the page makes no GIFs"))]
pub mod leds;
pub mod paint;
#[cfg(not(target_arch = "wasm32"))]
pub mod panel_gif;
pub mod pieces;
#[cfg_attr(target_arch = "wasm32", allow(unused, reason = "the page makes no GIFs"))]
mod pixels;
pub mod rect;
mod text;
#[cfg_attr(not(target_arch = "wasm32"), path = "typeface/noto.rs")]
#[cfg_attr(target_arch = "wasm32", path = "typeface/browser.rs")]
mod typeface;
