//! The part of a large board that a screen shows.

use dot64_core::{Pos, Size};

use crate::engine::board::BoardView;

/// The zoom and the scroll position of a board in a window, a terminal or a page. It follows the
/// game's focus until the user pans, and again when the focus next moves.
#[derive(Debug, Default)]
pub struct Viewport {
    size: Option<Size>,
    zoom: u8,
    /// The row and the column at the top left of the view.
    origin: [f32; 2],
    focus: Option<Pos>,
    visible: [f32; 2],
}

impl Viewport {
    /// How many steps the view is zoomed in. At 0, the whole board is in view.
    pub fn zoom(&self) -> u8 {
        self.zoom
    }

    /// Zooms in by `steps`, up to `max`, or out if `steps` is negative.
    pub fn zoom_by(&mut self, steps: i8, max: u8) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(max);
    }

    /// Moves the view by this many rows and columns.
    pub fn pan(&mut self, by: [f32; 2]) {
        self.origin = [self.origin[0] + by[0], self.origin[1] + by[1]];
    }

    /// Resets the view if the board's size has changed. Call it before [`Viewport::zoom`].
    pub fn attach(&mut self, board: &BoardView<'_>) {
        if self.size != Some(board.size()) {
            *self = Self { size: Some(board.size()), ..Self::default() };
        }
    }

    /// The top left row and column to show, when `visible` rows and columns fit the screen.
    pub fn origin(&mut self, board: &BoardView<'_>, visible: [f32; 2]) -> [f32; 2] {
        let Size { rows, cols } = board.size();
        let focus =
            board.focus().filter(|&focus| self.focus != Some(focus) || self.visible != visible);
        for (axis, length) in [rows, cols].into_iter().enumerate() {
            // Zooming keeps the middle in place.
            let mut origin = self.origin[axis] + (self.visible[axis] - visible[axis]) / 2.0;
            if let Some(focus) = focus {
                let (at, margin) = ([focus.row, focus.col][axis] as f32 + 0.5, visible[axis] / 4.0);
                origin = origin.min(at - margin).max(at + margin - visible[axis]);
            }
            self.origin[axis] = origin.min(length as f32 - visible[axis]).max(0.0);
        }
        (self.focus, self.visible) = (board.focus(), visible);
        self.origin
    }
}
