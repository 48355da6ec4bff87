//! The settings of OSCAR, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use super::reader;
use crate::engine::settings::{LevelFormat, MAX_FILE_BYTES, Preset, Setting};

macro_rules! worlds {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("worlds/", $name, ".txt")))),*] };
}

pub(super) const FORMAT: LevelFormat = LevelFormat {
    noun: "world",
    extension: "txt",
    keeps_tabs: false,
    max_bytes: MAX_FILE_BYTES,
    built_in: worlds![
        "comets",
        "rain",
        "spiral",
        "life",
        "wireworld",
        "forest-fire",
        "phototropism",
        "segregation",
        "sheep",
        "fireflies",
        "surf",
        "wildfire",
        "campfire"
    ],
    reserved: 9,
    numbered: None,
    claims: |_| true,
    typical_lines: reader::typical_lines,
    check: |source| reader::read(source).map(|_| 1),
    warnings: reader::warnings,
};

pub(super) const WORLD: Setting = Setting::level(
    reader::WORLD_SETTING,
    &FORMAT,
    &[],
    "comets",
    "The world to run; campfire and the first three are 8x8",
)
.with_parameters(reader::parameters);

/// Chooses the largest built-in world that fits the panel.
pub(super) fn preset(panel: PanelSpec) -> Preset {
    match (panel.width(), panel.height()) {
        (32.., 32..) => Preset::NONE.with(&WORLD, "phototropism"),
        (16.., 16..) => Preset::NONE.with(&WORLD, "fireflies"),
        (32.., _) => Preset::NONE.with(&WORLD, "surf"),
        _ => Preset::NONE.with(&WORLD, "campfire"),
    }
}
