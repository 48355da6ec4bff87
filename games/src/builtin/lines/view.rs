//! How a ball of each colour looks.

use super::rules::{BallColour, MAX_COLOURS};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};

/// The brightness of the first three colours on a single-colour panel. Full brightness is reserved
/// for the cursor.
pub(super) const COLOUR_LEVELS: [Level; 3] = [Level::Medium, Level::Dim, Level::Faint];
/// The light of each colour on a colour panel. The differences in brightness let people with
/// red-green colour blindness tell them apart.
pub(super) const HUES: [Light; MAX_COLOURS] = [
    Look::MEDIUM.tinted(colours::RED),
    Look::FULL.tinted(colours::GREEN),
    Look::FULL.tinted(colours::BLUE),
    Look::MEDIUM.tinted(colours::YELLOW),
    Look::MEDIUM.tinted(colours::PURPLE),
    Look::FULL.tinted(colours::CYAN),
    Look::FULL.tinted(colours::PINK),
];

pub(super) fn ball(colour: BallColour) -> Cell {
    let index = usize::from(colour) - 1;
    let (symbol, look) = (char::from(b'0' + colour), Look::of_kind(index, &COLOUR_LEVELS));
    Cell::new(symbol, Shape::Disc, HUES[index].colour, look).with_label(colour)
}
