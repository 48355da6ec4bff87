//! The window that `watch` keeps open, and in which one build after another draws.

use std::time::{Duration, Instant};

use dot64_host::Failure;

use super::frame::Frame;
use super::protocol::{Request, WindowState};
use crate::graphics::paint::Surface;
use crate::graphics::rect::Rect;
use crate::window::WindowBackend;

/// The last picture is presented this often, so that a window that is uncovered gets it again.
const REFRESH_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct SharedWindow {
    pub(super) native: Box<dyn WindowBackend>,
    surface: Surface,
    changed: Vec<Rect>,
    presented: Instant,
}

impl SharedWindow {
    pub(super) fn new(native: Box<dyn WindowBackend>) -> Self {
        Self { native, surface: Surface::default(), changed: Vec::new(), presented: Instant::now() }
    }

    pub(super) fn state(&self) -> WindowState {
        WindowState { area: self.native.area(), has_focus: self.native.has_focus() }
    }

    /// Returns what the user has done since the last call, as requests for the game.
    pub(super) fn poll(&mut self) -> Vec<Request> {
        let before = self.state();
        let (strokes, gestures) = self.native.poll();
        let change = Some(self.state()).filter(|&now| now != before).map(Request::Window);
        let strokes = strokes.into_iter().map(Request::Keystroke);
        change
            .into_iter()
            .chain(strokes)
            .chain(gestures.into_iter().map(Request::Gesture))
            .collect()
    }

    pub(super) fn draw(&mut self, frame: &Frame) {
        frame.copy_to(&mut self.surface);
        self.changed.extend(&frame.changed);
    }

    pub(super) fn present(&mut self) -> Result<(), Failure> {
        let is_due = !self.changed.is_empty() || self.presented.elapsed() >= REFRESH_INTERVAL;
        if !is_due || self.surface.area().is_empty() {
            return Ok(());
        }
        self.presented = Instant::now();
        self.native.present(&self.surface, &std::mem::take(&mut self.changed))
    }
}
