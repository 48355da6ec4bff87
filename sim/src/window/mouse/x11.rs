//! Mouse events straight from the X server.
//!
//! minifb keeps only the buttons' latest state, so a tap on a touchpad, which is down and up within
//! one frame, would be lost. A second connection gets every event through XInput 2.

use embedded_graphics::prelude::Point;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};

use super::{EventSource, MouseEvent};

pub(super) fn source(window: &minifb::Window) -> Option<EventSource> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let (connection, _) = x11rb::connect(None).ok()?;
    connection.xinput_xi_query_version(2, 0).ok()?.reply().ok()?;
    let buttons = XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE;
    let mask = vec![buttons | XIEventMask::MOTION | XIEventMask::LEAVE];
    let masks = [EventMask { deviceid: Device::ALL_MASTER.into(), mask }];
    connection
        .xinput_xi_select_events(handle.window.try_into().ok()?, &masks)
        .ok()?
        .check()
        .ok()?;
    Some(Box::new(move |_| {
        std::iter::from_fn(|| connection.poll_for_event().ok()?).filter_map(translate).collect()
    }))
}

fn translate(event: Event) -> Option<(MouseEvent, Point)> {
    let (mouse_event, event) = match event {
        Event::XinputLeave(_) => return Some((MouseEvent::Gone, Point::zero())),
        Event::XinputMotion(event) => (MouseEvent::Moved, event),
        Event::XinputButtonRelease(event) if event.detail == 1 => (MouseEvent::LeftUp, event),
        Event::XinputButtonPress(event) => match event.detail {
            1 => (MouseEvent::LeftDown, event),
            3 => (MouseEvent::RightDown, event),
            4 => (MouseEvent::Wheel(1), event),
            5 => (MouseEvent::Wheel(-1), event),
            _ => return None,
        },
        _ => return None,
    };
    // The coordinates are fixed-point, with 16 bits of fraction.
    Some((mouse_event, Point::new(event.event_x >> 16, event.event_y >> 16)))
}
