//! The settings of Snake, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use crate::engine::settings::{Preset, Setting};
use crate::render::area::playing_area;

pub(super) const EDGES: Setting = Setting::choice(
    "edges",
    &["wrap", "walls"],
    "wrap",
    "Whether the edges lead to the other side",
);
pub(super) const LENGTH: Setting =
    Setting::number("length", 1..=4, 3, "The snake's length at the start");
pub(super) const SPEED: Setting = Setting::number("speed", 1..=9, 5, "5 is a step every 150 ms");
pub(super) const ROWS: Setting =
    Setting::number("rows", 8..=64, 8, "The height of the board").labelled("Height");
pub(super) const COLS: Setting =
    Setting::number("cols", 8..=64, 8, "The width of the board").labelled("Width");

pub(super) fn preset(panel: PanelSpec) -> Preset {
    let board = playing_area(panel);
    Preset::NONE.with(&ROWS, board.rows).with(&COLS, board.cols)
}
