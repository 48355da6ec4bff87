//! The settings of Pente, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use crate::engine::settings::{Preset, Setting};

pub(super) const MIN_SIDE: usize = 8;
pub(super) const SIZE: Setting =
    Setting::number("size", MIN_SIDE..=16, MIN_SIDE, "Cells along a side of the board")
        .labelled("Board size");
pub(super) const TARGET: Setting =
    Setting::number("target", 5..=15, 5, "The points that win").labelled("Points to win");

/// Chooses the largest board that has a middle cell and leaves room for the score.
pub(super) fn preset(panel: PanelSpec) -> Preset {
    match panel.width().min(panel.height()) {
        ..16 => Preset::NONE,
        16..32 => Preset::NONE.with(&SIZE, 15),
        // Each stone has four LEDs.
        _ => Preset::NONE.with(&SIZE, 13),
    }
}
