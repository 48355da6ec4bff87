//! Pac-Man. The survival mode, the classic maze and the classic player are those of Guillaume
//! Libersat's report.

mod atlas;
mod auto;
mod classic;
mod ghost;
mod map;
mod play;
mod rows;
mod rules;
mod steering;
mod survey;
#[cfg(test)]
mod tests;
mod view;

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::{Preset, Setting};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;
use dot64_core::PanelSpec;
use dot64_core::Size;
use view::{DOT, GHOST, PACMAN, RARE_DOT};

const MAP: Setting = Setting::level("map", &map::FORMAT, &[], "courtyard", "The maze");
const MODE: Setting = Setting::choice(
    "mode",
    &["arcade", "survival"],
    "arcade",
    "Eat the dots with three lives, or only flee from ghosts as fast as you",
);
const PLAYER: Setting = Setting::choice(
    "player",
    &["human", "classic", "auto"],
    "human",
    "Who plays; classic only flees, auto looks ahead",
);
const MAPS: Setting =
    Setting::choice("maps", &["off", "on"], "off", "Tint each cell by who can get there first")
        .labelled("Who is first")
        .cosmetic();
const DOTS: Setting =
    Setting::choice("dots", &["all", "spaced"], "all", "A dot on every cell, or on every fourth");

/// A maze for each size of panel, the largest first. On 16x16 the last row is left for the lives.
const MAPS_BY_SIZE: [(&str, Size); 3] = [
    ("classic", Size::new(30, 28)),
    ("cloister", Size::new(15, 16)),
    ("gallery", Size::new(8, 16)),
];

fn preset(panel: PanelSpec) -> Preset {
    // With a dot on every cell, every LED is lit and the corridors cannot be seen.
    let spaced = Preset::NONE.with(&DOTS, "spaced");
    let room = Size::new(panel.height(), panel.playing_area().cols);
    match MAPS_BY_SIZE.iter().find(|(_, size)| size.times_in(room) > 0) {
        Some((map, _)) => spaced.with(&MAP, map),
        None if panel.is_colour() => spaced,
        // With one colour a lone wall looks like a dot, so this maze has only solid blocks.
        None => spaced.with(&MAP, "lattice"),
    }
}

pub(super) const ENTRY: Entry = Entry {
    name: "pacman",
    title: "Pac-Man",
    help: "You are the bright, steady light. Eat the dim dots between the faint walls; the last \
           twelve blink or pulse. Keep away from the shimmering ghosts. A direction starts each \
           life. A turn pressed early is taken at the next opening. An edge leads to the other \
           side, unless a wall is there.",
    icon: Icon::new([
        "..####.. ..####.. ..####.. ..####..",
        ".##.###. .##.###. .##.###. .##.###.",
        "#####... #######. #######. #######.",
        "###....+ ####..+. #######. ####....",
        "#####... #######. #######. #######.",
        ".######. .######. .######. .######.",
        "..####.. ..####.. ..####.. ..####..",
        "........ ........ ........ ........",
    ])
    .tinted("#", colours::YELLOW),
    tutorial: Tutorial {
        parts: &[
            Highlight::you(&[PACMAN]),
            Highlight::goal(&[DOT, RARE_DOT]),
            Highlight::threat(&[GHOST]),
        ],
        moves: "left . right . up . . right . .",
        ..Tutorial::WATCH
    },
    players: PlayerSettings::One(&PLAYER),
    preset,
    settings: &[&MAP, &MODE, &PLAYER, &MAPS, &DOTS],
    start: play::start,
};
