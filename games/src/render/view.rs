//! How a game is being shown, for a game that lights more than its cells.

use crate::render::area::Area;
use dot64_core::MATRIX;
use dot64_core::{Pos, Size};

/// LEDs are counted from the corner of the part of the panel that the game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// The whole board, shrunk. A board that fits has only the close-up.
    pub(crate) is_overview: bool,
    pub(crate) is_colour: bool,
    /// Whether the LEDs have no levels.
    pub(crate) is_on_off: bool,
    /// Whether score, lives and turn stand beside the game in figures.
    pub(crate) has_figures: bool,
    /// The LEDs that the game has.
    pub(crate) size: Size,
    /// Those of them that show cells, or the picture that takes their place.
    pub(crate) board: Area,
    /// LEDs along the side of a cell.
    pub(crate) scale: usize,
}

impl View {
    /// What gauges leave to a board. They take the bottom of a panel, or the right of a wide one.
    pub(crate) fn beside_gauges(Size { rows, cols }: Size) -> Size {
        let board_share = |length: usize| length * 11 / 16;
        if cols >= 2 * rows {
            Size::new(rows, board_share(cols))
        } else {
            Size::new(board_share(rows), cols)
        }
    }

    /// Whether an LED stays dark to part two pieces, where cells are large enough for that.
    pub(crate) fn is_gap(self, led: Pos) -> bool {
        let is_last = |(_, part): (Pos, Pos)| part.row.max(part.col) + 1 == self.scale;
        self.scale > 2 && self.locate(led).is_some_and(is_last)
    }

    /// Whether every cell of a board or a picture of this size has LEDs of its own.
    pub(crate) fn shows_all(self, size: Size) -> bool {
        self.board.size == size.scaled(self.scale)
    }

    /// Where all is shown: the cell that an LED belongs to, and its place among that cell's LEDs.
    pub(crate) fn locate(self, led: Pos) -> Option<(Pos, Pos)> {
        let (Pos { row, col }, scale) = (self.board.within(led)?, self.scale);
        Some((Pos::new(row / scale, col / scale), Pos::new(row % scale, col % scale)))
    }

    /// Whether an LED lies outside a round piece. Three LEDs without corners would make a cross.
    pub(crate) fn is_beside_disc(self, led: Pos) -> bool {
        let is_end = |index| index == 0 || index + 1 == self.scale;
        match self.scale {
            ..4 => self.is_gap(led),
            _ => self.locate(led).is_some_and(|(_, dot)| is_end(dot.row) && is_end(dot.col)),
        }
    }

    /// What `dot` says of an LED, for a picture of 8x8 dots that takes the game's place.
    pub(crate) fn small<T>(self, led: Pos, dot: impl FnOnce(Pos) -> T) -> Option<T> {
        Area::whole(self.size).dot_of(MATRIX, led).map(dot)
    }
}
