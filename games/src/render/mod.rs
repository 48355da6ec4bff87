//! Drawing on a panel: the canvas, text, icons, and the lights of games. `light.rs` explains how a
//! game's cell becomes the colour of an LED.

pub(crate) mod area;
pub(crate) mod canvas;
pub(crate) mod cell;
pub(crate) mod colour;
pub(crate) mod drawing;
pub(crate) mod frame;
pub(crate) mod icon;
pub(crate) mod light;
pub(crate) mod lives;
pub(crate) mod look;
pub(crate) mod on_off;
pub mod palette;
pub(crate) mod sprite;
pub(crate) mod text;
pub(crate) mod view;
