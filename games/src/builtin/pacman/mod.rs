//! Pac-Man: eat the dots in a maze and keep away from the ghosts. The survival mode, the classic
//! maze and the classic player come from Guillaume Libersat's report, which `tables/README.md`
//! cites.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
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
mod settings;
mod steering;
#[cfg(test)]
mod tests;
mod view;

use settings::{DOTS, MAP, MAPS, MODE, PLAYER, preset};
use view::{DOT, GHOST, PACMAN, RARE_DOT};

use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::tutorial::{Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;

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
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
