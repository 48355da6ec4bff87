//! The settings of Wa-Tor, and the values that it offers on each panel.

use core::ops::RangeInclusive;

use dot64_core::PanelSpec;

use crate::builtin::kit::world;
use crate::engine::settings::{Preset, Setting};

const STEPS: RangeInclusive<usize> = 1..=1000;

pub(super) const ROWS: Setting = world::rows(30);
pub(super) const COLS: Setting = world::cols(30);
pub(super) const FISH: Setting = Setting::number("fish", world::COUNTS, 100, "Fish at the start");
pub(super) const SHARKS: Setting =
    Setting::number("sharks", world::COUNTS, 80, "Sharks at the start");
pub(super) const FISH_BREED: Setting =
    Setting::number("fish-breed", STEPS, 2, "Steps until a fish breeds")
        .labelled("Fish breed after");
pub(super) const SHARK_BREED: Setting =
    Setting::number("shark-breed", STEPS, 10, "Steps until a shark breeds")
        .labelled("Sharks breed after");
pub(super) const STARVE: Setting =
    Setting::number("starve", STEPS, 3, "Steps without a fish that kill a shark")
        .labelled("Sharks starve after");
pub(super) const RESTOCK: Setting =
    Setting::choice("restock", &["off", "on"], "off", "Whether a kind that dies out comes back");

/// The sea fills the panel. On 8x8 it is slow and sparse, and survives only by restocking. In a
/// larger sea the fish breed faster and the sharks live longer, so restocking is seldom needed.
pub(super) fn preset(panel: PanelSpec) -> Preset {
    let cells = panel.size().area();
    let (fish_breed, shark_breed, starve) = if panel.is_small() { (6, 8, 2) } else { (3, 12, 11) };
    Preset::NONE
        .with(&ROWS, panel.height())
        .with(&COLS, panel.width())
        .with(&FISH, cells * 3 / 16)
        .with(&SHARKS, cells / 32)
        .with(&FISH_BREED, fish_breed)
        .with(&SHARK_BREED, shark_breed)
        .with(&STARVE, starve)
        .with(&RESTOCK, "on")
}
