//! The raw events of the mouse, from whichever source the system offers.

use embedded_graphics::prelude::Point;
use minifb::Window;

#[derive(Clone, Copy)]
pub(super) enum MouseEvent {
    LeftDown,
    LeftUp,
    RightDown,
    Wheel(i8),
    Moved,
    #[allow(dead_code, reason = "only X11 says when the pointer leaves")]
    LeftWindow,
}

/// A function that returns the mouse events since its last call, each with its position.
pub(super) type EventSource = Box<dyn FnMut(&Window) -> Vec<(MouseEvent, Point)>>;
