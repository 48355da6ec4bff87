//! How a block of each rank looks.

use embedded_graphics::pixelcolor::Rgb888;

use super::rules::Rank;
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};

/// The brightness of the first four ranks on a single-colour panel.
pub(super) const RANK_LEVELS: [Level; 4] = [Level::Faint, Level::Dim, Level::Medium, Level::Full];
/// The light of each rank on a colour panel. People with red-green colour blindness cannot tell
/// twelve hues apart, so three hues are used twice, at different brightness.
const HUES: [Light; 12] = [
    Look::DIM.tinted(colours::RED),
    Look::FULL.tinted(colours::GREEN),
    Look::FULL.tinted(colours::BLUE),
    Look::MEDIUM.tinted(colours::YELLOW),
    Look::MEDIUM.tinted(colours::PURPLE),
    Look::FULL.tinted(colours::CYAN),
    Look::MEDIUM.tinted(colours::ORANGE),
    Look::FULL.tinted(colours::PINK),
    Look::DIM.tinted(DEEP_PURPLE),
    Look::MEDIUM.tinted(DEEP_PINK),
    Look::MEDIUM.tinted(colours::GREY),
    Look::FULL.tinted(colours::WHITE),
];
const DEEP_PURPLE: Rgb888 = Rgb888::new(132, 80, 192);
const DEEP_PINK: Rgb888 = Rgb888::new(200, 96, 146);

pub(super) fn hue(rank: Rank) -> Light {
    HUES[usize::from(rank) - 1]
}

pub(super) fn block(rank: Rank) -> Cell {
    let look = Look::of_kind(usize::from(rank) - 1, &RANK_LEVELS);
    let symbol = char::from_digit(rank.into(), 16).unwrap_or('?');
    Cell::new(symbol, Shape::Square, hue(rank).colour, look).with_label(rank)
}

/// Returns a block of the pair. It has exactly the light that it will have in the well.
pub(super) fn block_in_hand(rank: Rank) -> Cell {
    let cell = block(rank);
    cell.with_look(match cell.look {
        Look::Blinking(level, blink) => Look::InHand(level, blink),
        steady => Look::Player(steady.level()),
    })
}
