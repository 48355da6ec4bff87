//! What a panel shows: the canvas, text, icons, and the camera that looks at a board.

pub(crate) mod area;
pub(crate) mod camera;
pub(crate) mod canvas;
pub(crate) mod colour;
pub(crate) mod drawing;
pub(crate) mod frame;
pub(crate) mod icon;
pub(crate) mod lights;
pub(crate) mod lives;
pub mod palette;
pub(crate) mod panel;
pub(crate) mod sprite;
pub(crate) mod text;
pub(crate) mod viewport;
