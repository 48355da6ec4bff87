//! The settings of Balls, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use crate::builtin::kit::world;
use crate::engine::settings::{Preset, Setting};

pub(super) const ROWS: Setting = world::rows(8);
pub(super) const COLS: Setting = world::cols(8);
pub(super) const COUNT: Setting =
    Setting::number("count", world::COUNTS, 4, "How many balls there are").labelled("Balls");
pub(super) const ADD: Setting =
    Setting::choice("add", &["off", "on"], "off", "Whether A, or a click, adds a ball")
        .cosmetic()
        .labelled("A adds a ball");

pub(super) fn preset(panel: PanelSpec) -> Preset {
    let (preset, rows, cols) = (Preset::NONE.with(&ADD, "on"), panel.height(), panel.width());
    if panel.is_small() {
        // On the smallest panel, more than two balls with trails are hard to follow. The player can
        // add more with A.
        return preset.with(&COUNT, 2);
    }
    preset.with(&ROWS, rows).with(&COLS, cols).with(&COUNT, (rows * cols).isqrt() / 2)
}
