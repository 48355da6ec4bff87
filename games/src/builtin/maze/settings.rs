//! The settings of Maze, and the values that it offers on each panel.

use dot64_core::{PanelSpec, Size};

use super::bit_rows::MAX_SIDE;
use super::rules::{MAX_CHASERS, MAX_EXITS};
use crate::engine::settings::{Preset, Setting};
use crate::render::area::playing_area;

pub(super) const SIZE: Setting =
    Setting::number("size", 4..=MAX_SIDE, 8, "Cells along each side").small_up_to(32);
pub(super) const WIDER: Setting =
    Setting::number("wider", 0..=MAX_SIDE - 4, 0, "Columns that are added to the square")
        .labelled("Extra width")
        .small_up_to(24);
pub(super) const OBSTACLES: Setting =
    Setting::fraction("obstacles", 0.3, "The share of cells that are blocked");
pub(super) const EXITS: Setting =
    Setting::number("exits", 1..=MAX_EXITS, 1, "Ways out of each maze");
pub(super) const CHASERS: Setting =
    Setting::number("chasers", 1..=MAX_CHASERS, 1, "Chasers in the first maze");
pub(super) const CHASE: Setting = Setting::choice(
    "chase",
    &["greedy", "lookahead", "astar"],
    "greedy",
    "How well the chasers of the first maze find their way",
)
.labelled("How they chase");
pub(super) const BREAKOUT: Setting = Setting::number(
    "breakout",
    0..=20,
    3,
    "Turns until a stuck chaser destroys the obstacles around it; 0 is never",
)
.labelled("Turns to break out");

pub(super) fn preset(panel: PanelSpec) -> Preset {
    let Size { rows, cols } = playing_area(panel);
    Preset::NONE.with(&SIZE, rows.min(cols)).with(&WIDER, cols.saturating_sub(rows))
}
