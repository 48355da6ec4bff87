//! Converts between the cells of a board and the pixels that show them.

use dot64_games::platform::Pos;

use crate::rect::Rect;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct BoardTransform {
    pub(super) area: Rect,
    /// The width of a cell, in pixels.
    pub(super) scale: f32,
    /// The row and column of the board that are at the area's top left corner.
    pub(super) origin: [f32; 2],
}

impl BoardTransform {
    /// Returns the cell under a pixel, which is counted from the area's top left corner.
    pub(super) fn cell_at(self, x: i32, y: i32) -> Pos {
        let along = |pixel: i32, axis: usize| {
            (self.origin[axis] + (pixel as f32 + 0.5) / self.scale) as usize
        };
        Pos::new(along(y, 0), along(x, 1))
    }

    pub(super) fn square(self, at: Pos) -> Rect {
        let along = |cell: usize, axis: usize| {
            cell as i32 * self.scale as i32 - (self.origin[axis] * self.scale).round() as i32
        };
        let side = self.scale as i32;
        Rect::new(self.area.x + along(at.col, 1), self.area.y + along(at.row, 0), side, side)
    }
}
