//! Pictures of the panel, the board and the chart, for the window, the web page and files.
//!
//! A picture is first a [`drawing`], which is a list of shapes. [`paint`] then turns the shapes
//! that have changed into pixels.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod colours;
pub(crate) mod context;
pub(crate) mod drawing;
pub(crate) mod font;
#[cfg(pc)]
pub(crate) mod icons;
pub(crate) mod leds;
pub(crate) mod paint;
#[cfg(pc)]
pub(crate) mod panel_gif;
pub(crate) mod pieces;
pub(crate) mod pixels;
pub(crate) mod rect;
mod text;
#[cfg_attr(not(web), path = "typeface/noto.rs")]
#[cfg_attr(web, path = "typeface/browser.rs")]
mod typeface;
