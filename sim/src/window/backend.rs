//! The interface between the window's contents and the window that shows them.

use dot64_host::Failure;

use super::keyboard::Keystroke;
use super::mouse::Gesture;
use crate::graphics::paint::Surface;
use crate::graphics::rect::Rect;

/// A window on the desktop. It normally belongs to this process. Under `watch` it belongs to the
/// parent process, so that it stays open when the game is replaced by a new build.
pub(crate) trait WindowBackend {
    /// Returns what the user has done since the last call. Positions are in the pixels of
    /// [`Self::area`].
    fn poll(&mut self) -> (Vec<Keystroke>, Vec<Gesture>);

    /// Returns the area to draw, which is smaller than the window if that is very large.
    fn area(&self) -> Rect;

    /// Whether the window had the keyboard's focus at the last poll.
    fn has_focus(&self) -> bool;

    fn set_title(&mut self, title: &str);

    /// Shows the surface, which differs from the last one only in the `changed` areas.
    fn present(&mut self, surface: &Surface, changed: &[Rect]) -> Result<(), Failure>;
}
