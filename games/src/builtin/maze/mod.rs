//! Maze: a turn-based game in which the player must reach an exit before the chasers catch them.
//! The player can destroy and build obstacles, and each escape leads to a harder maze.
//!
//! - This file has the title, help, icon and tutorial, and `settings.rs` the settings.
//! - `rules.rs` plays a turn. `chase.rs` lists the kinds of chaser, and `bit_rows.rs` stores the
//!   obstacles.
//! - `spec.rs` places the pieces at random, and `generator.rs` picks a maze that is worth playing.
//! - `search.rs` finds a way out, and stores its positions as in `snapshot.rs`.
//! - `play.rs` connects the rules to the console, and `view.rs` draws the maze.
//! - `computer.rs` plays the game by itself.

mod bit_rows;
mod chase;
mod computer;
mod generator;
mod play;
mod rules;
mod search;
mod settings;
mod snapshot;
mod spec;
#[cfg(test)]
mod tests;
mod view;

use settings::{BREAKOUT, CHASE, CHASERS, EXITS, OBSTACLES, SIZE, WIDER, preset};
use view::{CHASER, EXIT, RUNNER};

use crate::engine::entry::{Entry, PLAYER, PlayerSettings};
use crate::engine::tutorial::{ButtonDemo, Highlight, Tutorial};
use crate::render::cell::colours;
use crate::render::icon::Icon;

pub(super) const ENTRY: Entry = Entry {
    name: "maze",
    title: "Maze",
    help: "You are the bright, steady light. Reach the exit, which blinks or pulses, before the \
           shimmering chaser reaches you. It moves when you do, so lure it behind the faint \
           obstacles. A destroys those next to you, and B builds more.",
    icon: Icon::new([
        "-------- -------- -------- -------- -------- --------",
        "##...... ..##.... ....##.. ......## ........ ........",
        "##...... ..##.... ....##.. ......## ........ ........",
        "------.. ------.. ------.. ------.. ------## ------..",
        "-....... -....... -....... -....... -.....## -...##..",
        "-....... -....... -....... -....... -....... -...##..",
        "-..----- -..----- -..----- -..----- -..----- -..-----",
        "........ ........ ........ ........ ........ ........",
    ])
    .tinted("-", colours::BLUE),
    tutorial: Tutorial {
        // The player breaks through an obstacle, walls the chaser off, and escapes. With this seed
        // the generator finds the first two mazes at once, so a microcontroller can open the help
        // without a delay.
        seed: 25297,
        opening: "left left up up left",
        parts: &[Highlight::you(&[RUNNER]), Highlight::goal(&[EXIT]), Highlight::threat(&[CHASER])],
        scenes: &[
            ButtonDemo { moves: "a left left", ..ButtonDemo::BUTTON_A },
            ButtonDemo::BUTTON_B,
        ],
        moves: "left",
        ..Tutorial::WATCH
    },
    players: PlayerSettings::One(&PLAYER),
    preset,
    settings: &[&SIZE, &OBSTACLES, &EXITS, &CHASERS, &CHASE, &BREAKOUT, &PLAYER, &WIDER],
    fewest_wins: false,
    saved_as: None,
    own_type: None,
    start: play::start,
};
