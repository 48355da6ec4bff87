//! The settings of ComboColor, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use super::{board_layout, reader};
use crate::engine::settings::{LevelFormat, Preset, Setting};

pub(super) const FORMAT: LevelFormat = LevelFormat {
    noun: "board",
    extension: "txt",
    keeps_tabs: false,
    max_bytes: 64 * 1024,
    built_in: &[
        ("pinwheel", include_str!("boards/pinwheel.txt")),
        ("corners", include_str!("boards/corners.txt")),
        ("heart", include_str!("boards/heart.txt")),
        ("moat", include_str!("boards/moat.txt")),
        ("slope", include_str!("boards/slope.txt")),
        ("patchwork", include_str!("boards/patchwork.txt")),
    ],
    reserved: 6,
    numbered: None,
    claims: |_| true,
    typical_lines: reader::typical_lines,
    check: |source| Ok(reader::read(source)?.len()),
    warnings: |_| alloc::vec::Vec::new(),
};

pub(super) const RULE: Setting = Setting::choice(
    "rule",
    &["free", "adjacent"],
    "free",
    "Whether a zone must touch the centre or a coloured zone",
);
pub(super) const BOARD: Setting =
    Setting::level("board", &FORMAT, &["random"], "pinwheel", "How the zones are laid out");

pub(super) const LAYOUT: Setting = Setting::choice(
    "layout",
    &["board", "values"],
    "board",
    "Whether the matrix and the directions follow the board, or the zones in rows by value",
)
.labelled("Matrix shows")
.cosmetic();

/// Offers the table of values where the board would be unreadable. With one LED for each cell and
/// no colours, the borders between zones cannot be seen.
pub(super) fn preset(panel: PanelSpec) -> Preset {
    let min_scale = if panel.is_colour() { 1 } else { 2 };
    let shows_zones = board_layout::SIZE.times_in(panel.size()) >= min_scale;
    if shows_zones { Preset::NONE } else { Preset::NONE.with(&LAYOUT, "values") }
}
