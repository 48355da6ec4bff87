//! Reads mouse events directly from the X server.
//!
//! minifb keeps only the buttons' latest state, so it loses a tap on a touchpad, which is down and
//! up again within one frame. Only one client may listen for a window's button presses, and minifb
//! is that client. So a second connection covers the window with an invisible child window, and
//! listens to that. Key events pass through the child to minifb.

use embedded_graphics::prelude::Point;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};

use super::event::{EventSource, MouseEvent};
use crate::window::x11::connect;

/// The child is as large as a window can be. Its parent clips it, so it never needs resizing.
const CHILD_SIDE: u16 = i16::MAX as u16;

pub(super) fn source(window: &minifb::Window) -> Option<EventSource> {
    let (connection, parent) = connect(window)?;
    let child = connection.generate_id().ok()?;
    let buttons = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
    let attributes = CreateWindowAux::new()
        .event_mask(buttons | EventMask::POINTER_MOTION | EventMask::LEAVE_WINDOW);
    let (depth, visual) = (x11rb::COPY_DEPTH_FROM_PARENT, x11rb::COPY_FROM_PARENT);
    let (side, class) = (CHILD_SIDE, WindowClass::INPUT_ONLY);
    let created = connection.create_window(
        depth,
        child,
        parent,
        0,
        0,
        side,
        side,
        0,
        class,
        visual,
        &attributes,
    );
    created.ok()?.check().ok()?;
    connection.map_window(child).ok()?.check().ok()?;
    Some(Box::new(move |_| {
        std::iter::from_fn(|| connection.poll_for_event().ok()?).filter_map(translate).collect()
    }))
}

fn translate(event: Event) -> Option<(MouseEvent, Point)> {
    let (event, x, y) = match event {
        Event::LeaveNotify(_) => (MouseEvent::LeftWindow, 0, 0),
        Event::MotionNotify(motion) => (MouseEvent::Moved, motion.event_x, motion.event_y),
        Event::ButtonRelease(release) if release.detail == 1 => {
            (MouseEvent::LeftUp, release.event_x, release.event_y)
        }
        Event::ButtonPress(press) => {
            let event = match press.detail {
                1 => MouseEvent::LeftDown,
                3 => MouseEvent::RightDown,
                4 => MouseEvent::Wheel(1),
                5 => MouseEvent::Wheel(-1),
                _ => return None,
            };
            (event, press.event_x, press.event_y)
        }
        _ => return None,
    };
    Some((event, Point::new(x.into(), y.into())))
}
