//! The settings of Drop, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use crate::engine::settings::{Preset, Setting};

pub(super) const ROWS: Setting =
    Setting::number("rows", 6..=12, 7, "The depth of the well").labelled("Depth");
pub(super) const COLS: Setting =
    Setting::number("cols", 6..=12, 8, "The width of the well").labelled("Width");
pub(super) const COLOURS: Setting =
    Setting::number("colours", 1..=12, 3, "The levels that are drawn from the start")
        .labelled("Levels at the start");
pub(super) const TOP: Setting =
    Setting::number("top", 4..=12, 12, "The last level, whose groups vanish").labelled("Top level");
pub(super) const MODE: Setting =
    Setting::choice("mode", &["calm", "timed"], "calm", "Whether the pair drops by itself");

pub(super) fn preset(panel: PanelSpec) -> Preset {
    // A single-colour panel has four brightness levels, so it gets four ranks.
    let levels =
        if panel.is_colour() { Preset::NONE } else { Preset::NONE.with(&COLOURS, 3).with(&TOP, 4) };
    // This is the deepest well that fits below the score on 16 rows.
    if panel.height() == 16 && panel.width() == 16 {
        levels.with(&ROWS, 8).with(&COLS, 10)
    } else {
        levels
    }
}
