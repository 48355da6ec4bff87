//! Pac-Man: eat the dots in a maze and keep away from the ghosts. The survival mode, the classic
//! maze and the classic player come from Guillaume Libersat's report, which `tables/README.md`
//! cites.
//!
//! - `rules.rs` plays a step on a maze from `map.rs`, and `ghost.rs` times the ghosts.
//! - `reader.rs` and `rows.rs` read the map files, such as those in `levels/`.
//! - `play.rs` connects the rules to the console, `steering.rs` follows a person's keys, and
//!   `view.rs` draws the maze.
//! - `computer.rs` is the `auto` player, which searches the graph in `graph.rs`.
//! - `classic.rs` is the report's player. Both players use `distances.rs`.

mod classic;
mod computer;
mod distances;
mod ghost;
mod graph;
mod map;
mod play;
mod reader;
mod rows;
mod rules;
mod steering;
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

const MAP: Setting = Setting::level("map", &reader::FORMAT, &[], "courtyard", "The maze");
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

/// The maze to offer for each size of panel, the largest first. On 16x16 the last row is left free
/// for the lives.
const MAPS_BY_SIZE: [(&str, Size); 3] = [
    ("classic", Size::new(30, 28)),
    ("cloister", Size::new(15, 16)),
    ("gallery", Size::new(8, 16)),
];

fn preset(panel: PanelSpec) -> Preset {
    // With a dot on every cell, every LED would be lit and the corridors could not be seen.
    let spaced = Preset::NONE.with(&DOTS, "spaced");
    let room = Size::new(panel.height(), panel.playing_area().cols);
    match MAPS_BY_SIZE.iter().find(|(_, size)| size.times_in(room) > 0) {
        Some((map, _)) => spaced.with(&MAP, map),
        None if panel.is_colour() => spaced,
        // On a single-colour panel an isolated wall looks like a dot, so this maze has only solid
        // blocks.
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
