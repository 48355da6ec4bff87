//! The games. Each is a folder here, and a line in the list below.

mod balls;
mod blocks;
mod bricks;
mod combocolor;
pub mod connect4;
mod cycles;
mod drop;
pub(crate) mod kit;
mod lines;
mod maze;
#[cfg(test)]
mod on_off_tests;
mod oscar;
mod pacman;
mod pente;
mod robots;
mod schelling;
mod snake;
#[cfg(test)]
mod tests;
mod wator;

use crate::engine::entry::Entry;

/// Every built-in game, in the order of the menu.
pub const CATALOGUE: &[&Entry] = &[
    &snake::ENTRY,
    &connect4::ENTRY,
    &pente::ENTRY,
    &drop::ENTRY,
    &combocolor::ENTRY,
    &maze::ENTRY,
    &lines::ENTRY,
    &pacman::ENTRY,
    &robots::ENTRY,
    &oscar::ENTRY,
    &balls::ENTRY,
    &schelling::ENTRY,
    &wator::ENTRY,
    &Entry::of_sketch::<blocks::Blocks>("blocks"),
    &Entry::of_sketch::<bricks::Bricks>("bricks"),
    &Entry::of_sketch::<cycles::Cycles>("cycles"),
];
