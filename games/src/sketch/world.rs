//! A sketch's world, which may be larger than the panel. The console's camera shows a part of it.

use dot64_core::Size;
use embedded_graphics::geometry;

use super::Play;

/// The largest world. Its canvas takes 64 KB, which a microcontroller can still spare.
pub(super) const MAX_CELLS: usize = 16_384;
pub(super) const MAX_SIDE: usize = 1024;

impl Play {
    /// Makes the canvas this large, whatever the panel, and [`Play::width`] and [`Play::height`]
    /// with it. Call it in `start`, and again for a level of another size.
    ///
    /// A world that fits the panel is centred and enlarged. A larger one scrolls to keep the point
    /// of [`Canvas::follow`](crate::Canvas::follow) in view.
    ///
    /// # Panics
    /// If a side is 0 or over 1,024, or the world has more than 16,384 cells.
    #[track_caller]
    pub fn set_world(&mut self, size: geometry::Size) {
        let (rows, cols) = (size.height as usize, size.width as usize);
        let is_side = |side| (1..=MAX_SIDE).contains(&side);
        assert!(
            is_side(rows) && is_side(cols) && rows * cols <= MAX_CELLS,
            "a world cannot be {cols}x{rows}: its sides are 1 to {MAX_SIDE}, with at most {MAX_CELLS} cells"
        );
        (self.size, self.has_world) = (Size::new(rows, cols), true);
    }
}
