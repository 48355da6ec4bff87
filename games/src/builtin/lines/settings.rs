//! The settings of Lines, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use super::rules;
use crate::engine::settings::{Preset, Setting};

pub(super) const SIZE: Setting =
    Setting::number("size", 8..=12, 8, "Cells along a side of the board").labelled("Board size");
pub(super) const COLOURS: Setting =
    Setting::number("colours", 3..=rules::MAX_COLOURS, 5, "The colours of the balls");

pub(super) fn preset(panel: PanelSpec) -> Preset {
    // A single-colour panel has four brightness levels. The cursor takes one, which leaves three
    // colours.
    let colours = if panel.is_colour() { Preset::NONE } else { Preset::NONE.with(&COLOURS, 3) };
    // This is the largest board that fits on 16 rows with its border and the score.
    if panel.height() == 16 && panel.width() == 16 { colours.with(&SIZE, 9) } else { colours }
}
