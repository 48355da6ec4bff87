//! The directions of a Sense HAT's stick. The stick is fixed beside the LEDs, so its directions turn
//! with the picture.

use dot64_boards::Orientation;
use dot64_core::Button::{self, Down, Left, Right, Up};
use dot64_core::Pos;

/// Returns the buttons for the stick's own up, right, down and left.
pub(super) fn arrows(orientation: Orientation) -> [Button; 4] {
    // One LED on each edge: the top, the right, the bottom and the left.
    let on_edges = [(0, 1), (1, 7), (7, 1), (1, 0)].map(|(row, col)| Pos::new(row, col));
    let mut arrows = [Up; 4];
    for (at, button) in on_edges.into_iter().zip([Up, Right, Down, Left]) {
        let edge = match orientation.apply(at) {
            Pos { row: 0, .. } => 0,
            Pos { col: 7, .. } => 1,
            Pos { row: 7, .. } => 2,
            _ => 3,
        };
        arrows[edge] = button;
    }
    arrows
}
