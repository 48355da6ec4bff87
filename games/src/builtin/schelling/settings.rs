//! The settings of Schelling's model, and the values that it offers on each panel.

use dot64_core::PanelSpec;

use crate::builtin::kit::world;
use crate::engine::settings::{Preset, Setting};

pub(super) const ROWS: Setting = world::rows(40);
pub(super) const COLS: Setting = world::cols(40);
pub(super) const COUNT_A: Setting =
    Setting::number("count-a", world::COUNTS, 200, "How many are of kind A")
        .labelled("People of kind A");
pub(super) const COUNT_B: Setting =
    Setting::number("count-b", world::COUNTS, 250, "How many are of kind B")
        .labelled("People of kind B");
pub(super) const RATE_A: Setting =
    Setting::fraction("rate-a", 0.3, "The share of like neighbours that an A wants")
        .labelled("A wants alike");
pub(super) const RATE_B: Setting =
    Setting::fraction("rate-b", 0.3, "The share of like neighbours that a B wants")
        .labelled("B wants alike");
pub(super) const ONE_BY_ONE: &str = "one-by-one";
pub(super) const MOVES: Setting = Setting::choice(
    "moves",
    &["together", ONE_BY_ONE],
    "together",
    "How moves are shown in a town of up to 8x8",
)
.cosmetic();

/// The town fills the panel. Its residents want three in five of their neighbours alike, which
/// leaves a clear border between the kinds.
pub(super) fn preset(panel: PanelSpec) -> Preset {
    let count = if panel.is_small() { 20 } else { panel.size().area() * 2 / 5 };
    Preset::NONE
        .with(&ROWS, panel.height())
        .with(&COLS, panel.width())
        .with(&COUNT_A, count)
        .with(&COUNT_B, count)
        .with(&RATE_A, 0.6)
        .with(&RATE_B, 0.6)
        .with(&MOVES, ONE_BY_ONE)
}
