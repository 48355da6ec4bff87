//! How the two sides are told apart on a panel.

use alloc::vec::Vec;

use dot64_core::PanelSpec;
use embedded_graphics::pixelcolor::Rgb888;

use super::player::PlayerKind;
use super::side::Side;
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

/// The brightness and colour of each side's pieces.
///
/// One side is bright and the other is dim. A person who plays against the computer is always the
/// bright side. In any other game, A is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lighting {
    bright: Side,
    /// The brightness of the side that is not `bright`.
    dim_level: Level,
    /// The colour of side B. Side A is always yellow.
    second_colour: Rgb888,
}

impl Lighting {
    pub(crate) fn new(players: [PlayerKind; 2]) -> Self {
        let is_second_alone = players.map(|player| player == PlayerKind::Human) == [false, true];
        let bright = if is_second_alone { Side::B } else { Side::A };
        Self { bright, dim_level: Level::Dim, second_colour: colours::BLUE }
    }

    pub(crate) fn with_second_colour(self, second_colour: Rgb888) -> Self {
        Self { second_colour, ..self }
    }

    /// Adapts the lighting to a panel. On a colour panel neither side is dimmed, because yellow
    /// LEDs already look much brighter than red or blue ones.
    pub(crate) fn on(self, view: View) -> Self {
        if view.is_colour { Self { dim_level: Level::Full, ..self } } else { self }
    }

    /// Returns the bright side, then the dim one.
    pub(crate) fn sides(self) -> [Side; 2] {
        [self.bright, self.bright.other()]
    }

    pub(crate) fn level(self, side: Side) -> Level {
        if side == self.bright { Level::Full } else { self.dim_level }
    }

    /// Returns the cell for a piece of `side`. `look` is given that side's brightness.
    pub(crate) fn piece(self, side: Side, look: impl FnOnce(Level) -> Look) -> Cell {
        let look = look(self.level(side));
        match side {
            Side::A => Cell::new('A', Shape::Disc, colours::YELLOW, look),
            Side::B => Cell::new('B', Shape::Ring, self.second_colour, look),
        }
    }

    /// Implements `Game::side_light`, where sides are numbered from 0.
    pub(crate) fn side_light(self, side: usize) -> Light {
        self.piece(Side::BOTH[side % Side::BOTH.len()], Look::Steady).light()
    }

    /// Implements `Game::pieces`, where sides are numbered from 0.
    pub(crate) fn pieces(self, side: usize) -> Vec<Cell> {
        Side::BOTH.get(side).map(|&side| self.piece(side, Look::Steady)).into_iter().collect()
    }
}

/// Returns the sentence of a game's help that explains how to tell the sides apart on a
/// single-colour panel.
pub(crate) fn sides_in_words(panel: PanelSpec) -> &'static str {
    if panel.is_on_off() {
        "Your pieces are steady and the computer's wink; of two people, the first's are steady."
    } else {
        "You are bright and the computer is dim; of two people, the first is bright."
    }
}
