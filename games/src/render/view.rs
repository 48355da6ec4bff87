//! Tells a game how it is being shown, so that it can adapt its lights and its overlay.

use dot64_core::{MATRIX, Pos, Size};

use crate::render::area::Area;

/// The panel and the camera, as a game sees them. LED positions are relative to the game's part of
/// the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// Whether the board is shrunk to fit. This is never true for a board that fits.
    pub(crate) is_overview: bool,
    pub(crate) is_colour: bool,
    /// Whether the LEDs have no levels.
    pub(crate) is_on_off: bool,
    /// Whether the camera draws the score in digits beside the game.
    pub(crate) has_score_digits: bool,
    /// The size of the game's part of the panel.
    pub(crate) size: Size,
    /// The LEDs that show the board, or the game's picture that replaces it.
    pub(crate) board: Area,
    /// How many LEDs wide each cell is.
    pub(crate) scale: usize,
}

impl View {
    /// The room for the board in a game that draws gauges. They take the bottom of a panel, or the
    /// right of a wide one.
    pub(crate) fn beside_gauges(Size { rows, cols }: Size) -> Size {
        let board_share = |length: usize| length * 11 / 16;
        if cols >= 2 * rows {
            Size::new(rows, board_share(cols))
        } else {
            Size::new(board_share(rows), cols)
        }
    }

    /// Whether an LED is in the dark gap between two pieces. Only cells of three or more LEDs
    /// across have gaps.
    pub(crate) fn is_gap(self, led: Pos) -> bool {
        let is_last = |(_, part): (Pos, Pos)| part.row.max(part.col) + 1 == self.scale;
        self.scale > 2 && self.locate(led).is_some_and(is_last)
    }

    /// Whether every cell of a board or a picture of this size has LEDs of its own.
    pub(crate) fn shows_all(self, size: Size) -> bool {
        self.board.size == size.scaled(self.scale)
    }

    /// The cell that an LED shows, and the LED's position within that cell. It is valid only if the
    /// whole board is in view.
    pub(crate) fn locate(self, led: Pos) -> Option<(Pos, Pos)> {
        let (Pos { row, col }, scale) = (self.board.within(led)?, self.scale);
        Some((Pos::new(row / scale, col / scale), Pos::new(row % scale, col % scale)))
    }

    /// Whether an LED stays dark so that a piece looks round. A cell three LEDs wide gets a gap
    /// instead, since without its corners it would be a cross.
    pub(crate) fn is_beside_disc(self, led: Pos) -> bool {
        let is_end = |index| index == 0 || index + 1 == self.scale;
        match self.scale {
            ..4 => self.is_gap(led),
            _ => self.locate(led).is_some_and(|(_, dot)| is_end(dot.row) && is_end(dot.col)),
        }
    }

    /// For an 8x8 picture that is enlarged to cover the game: calls `dot` with the dot that this
    /// LED shows, if it shows one.
    pub(crate) fn small<T>(self, led: Pos, dot: impl FnOnce(Pos) -> T) -> Option<T> {
        Area::whole(self.size).dot_of(MATRIX, led).map(dot)
    }
}
