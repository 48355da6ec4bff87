//! The settings of Pac-Man, and the values that it offers on each panel.

use dot64_core::{PanelSpec, Size};

use super::reader;
use crate::engine::settings::{Preset, Setting};
use crate::render::area::playing_area;

pub(super) const MAP: Setting =
    Setting::level("map", &reader::FORMAT, &[], "courtyard", "The maze");
pub(super) const MODE: Setting = Setting::choice(
    "mode",
    &["arcade", "survival"],
    "arcade",
    "Eat the dots with three lives, or only flee from ghosts as fast as you",
);
pub(super) const PLAYER: Setting = Setting::choice(
    "player",
    &["human", "classic", "auto"],
    "human",
    "Who plays; classic only flees, auto looks ahead",
);
pub(super) const MAPS: Setting =
    Setting::choice("maps", &["off", "on"], "off", "Tint each cell by who can get there first")
        .labelled("Who is first")
        .cosmetic();
pub(super) const DOTS: Setting =
    Setting::choice("dots", &["all", "spaced"], "all", "A dot on every cell, or on every fourth");

/// The maze to offer for each size of panel, the largest first. On 16x16 the last row is left free
/// for the lives.
const MAPS_BY_SIZE: [(&str, Size); 3] = [
    ("classic", Size::new(30, 28)),
    ("cloister", Size::new(15, 16)),
    ("gallery", Size::new(8, 16)),
];

pub(super) fn preset(panel: PanelSpec) -> Preset {
    // With a dot on every cell, every LED would be lit and the corridors could not be seen.
    let spaced = Preset::NONE.with(&DOTS, "spaced");
    let room = Size::new(panel.height(), playing_area(panel).cols);
    match MAPS_BY_SIZE.iter().find(|(_, size)| size.times_in(room) > 0) {
        Some((map, _)) => spaced.with(&MAP, map),
        None if panel.is_colour() => spaced,
        // On a single-colour panel an isolated wall looks like a dot, so this maze has only solid
        // blocks.
        None => spaced.with(&MAP, "lattice"),
    }
}
