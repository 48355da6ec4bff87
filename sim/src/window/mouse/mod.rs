//! Turns the mouse's presses, releases and movements into clicks, drags and zooms.

mod event;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use embedded_graphics::prelude::Point;
use event::{EventSource, MouseEvent};
use minifb::{MouseButton, MouseMode, Window};

/// A press that moves by fewer pixels than this is still a click, because no hand is steady.
const DRAG_PIXELS: i32 = 8;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Hover(Point),
    Leave,
    Click(Point),
    RightClick,
    /// The pointer has moved by `by` to `to`, with the left button down since `start`.
    Drag {
        start: Point,
        to: Point,
        by: Point,
    },
    Zoom(i8, Point),
}

impl Gesture {
    pub(super) fn map(self, convert: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Hover(at) => Self::Hover(convert(at)),
            Self::Click(at) => Self::Click(convert(at)),
            Self::Drag { start, to, by } => {
                Self::Drag { start: convert(start), to: convert(to), by: convert(by) }
            }
            Self::Zoom(steps, at) => Self::Zoom(steps, convert(at)),
            Self::Leave | Self::RightClick => self,
        }
    }
}

pub(super) struct Mouse {
    source: EventSource,
    tracker: GestureTracker,
}

impl Mouse {
    pub(super) fn attach(window: &Window) -> Self {
        #[cfg(all(unix, not(target_os = "macos")))]
        let source = x11::source(window).unwrap_or_else(polled);
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        let (source, _) = (polled(), window);
        Self { source, tracker: GestureTracker::default() }
    }

    /// Collects new events. Call it after every update of the window, because an update resets the
    /// wheel.
    pub(super) fn sample(&mut self, window: &Window) {
        for (event, at) in (self.source)(window) {
            self.tracker.take(event, at);
        }
    }

    pub(super) fn gestures(&mut self) -> Vec<Gesture> {
        std::mem::take(&mut self.tracker.gestures)
    }
}

/// Derives events from the state of the buttons at each update, which is all that minifb offers.
fn polled() -> EventSource {
    let (mut were_down, mut was_at) = ([false; 2], None);
    Box::new(move |window| {
        let Some((x, y)) = window.get_unscaled_mouse_pos(MouseMode::Pass) else {
            return Vec::new();
        };
        let down =
            [MouseButton::Left, MouseButton::Right].map(|button| window.get_mouse_down(button));
        let [left, right] = std::mem::replace(&mut were_down, down);
        let wheel = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        let events = [
            (was_at.replace((x, y)) != Some((x, y))).then_some(MouseEvent::Moved),
            (down[0] != left).then_some(if left {
                MouseEvent::LeftUp
            } else {
                MouseEvent::LeftDown
            }),
            (down[1] && !right).then_some(MouseEvent::RightDown),
            wheel.map(|(_, up)| MouseEvent::Wheel(up.signum() as i8)),
        ];
        events.into_iter().flatten().map(|event| (event, Point::new(x as i32, y as i32))).collect()
    })
}

#[derive(Default)]
struct GestureTracker {
    /// While the left button is down: the position where it was pressed, and the one that it was
    /// last dragged to, if any.
    held: Option<(Point, Option<Point>)>,
    gestures: Vec<Gesture>,
}

impl GestureTracker {
    fn take(&mut self, event: MouseEvent, at: Point) {
        match (event, self.held) {
            (MouseEvent::LeftDown, _) => self.held = Some((at, None)),
            (MouseEvent::LeftUp, held) => {
                self.gestures.extend(
                    held.filter(|(_, dragged)| dragged.is_none())
                        .map(|(pressed, _)| Gesture::Click(pressed)),
                );
                self.held = None;
            }
            (MouseEvent::Moved, Some((start, dragged))) => {
                let by = at - dragged.unwrap_or(start);
                if dragged.is_some() || by.x.abs().max(by.y.abs()) >= DRAG_PIXELS {
                    self.gestures.push(Gesture::Drag { start, to: at, by });
                    self.held = Some((start, Some(at)));
                }
            }
            (MouseEvent::Moved, None) => self.gestures.push(Gesture::Hover(at)),
            (MouseEvent::LeftWindow, _) => self.gestures.push(Gesture::Leave),
            (MouseEvent::RightDown, _) => self.gestures.push(Gesture::RightClick),
            (MouseEvent::Wheel(steps), _) => self.gestures.push(Gesture::Zoom(steps, at)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shaky_click_is_a_click_and_a_drag_is_not() {
        let gestures = |to: i32| {
            let mut tracker = GestureTracker::default();
            for (event, x) in
                [(MouseEvent::LeftDown, 10), (MouseEvent::Moved, to), (MouseEvent::LeftUp, to)]
            {
                tracker.take(event, Point::new(x, 0));
            }
            tracker.gestures
        };
        assert_eq!(gestures(13), [Gesture::Click(Point::new(10, 0))]);
        let [start, to, by] = [10, 40, 30].map(|x| Point::new(x, 0));
        assert_eq!(gestures(40), [Gesture::Drag { start, to, by }]);
    }
}
