//! A connection of our own to the X server that shows minifb's window.

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::protocol::xproto::Window;
use x11rb::rust_connection::RustConnection;

/// Returns a new connection, and the server's number for the window.
pub(super) fn connect(window: &minifb::Window) -> Option<(RustConnection, Window)> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    Some((x11rb::connect(None).ok()?.0, handle.window.try_into().ok()?))
}
