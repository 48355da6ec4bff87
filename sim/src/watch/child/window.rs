//! The window that `watch` keeps open, as a build sees it.

use std::mem::take;

use dot64_host::Failure;

use super::parent::Parent;
use crate::graphics::paint::Surface;
use crate::graphics::rect::Rect;
use crate::watch::frame::Frame;
use crate::watch::protocol::Report;
use crate::window::{Gesture, Keystroke, WindowBackend};

pub(super) struct ParentWindow {
    parent: &'static Parent,
    title: String,
}

impl ParentWindow {
    pub(super) fn new(parent: &'static Parent) -> Self {
        Self { parent, title: String::new() }
    }
}

impl WindowBackend for ParentWindow {
    fn poll(&mut self) -> (Vec<Keystroke>, Vec<Gesture>) {
        let mut inbox = self.parent.inbox();
        (take(&mut inbox.strokes), take(&mut inbox.gestures))
    }

    fn area(&self) -> Rect {
        self.parent.inbox().window.area
    }

    fn has_focus(&self) -> bool {
        self.parent.inbox().window.has_focus
    }

    fn set_title(&mut self, title: &str) {
        if title != self.title {
            self.title = title.into();
            self.parent.send(Report::Title(title.into()));
        }
    }

    fn present(&mut self, surface: &Surface, changed: &[Rect]) -> Result<(), Failure> {
        if !changed.is_empty() {
            self.parent.send(Report::Frame(Frame::copy_from(surface, changed)));
        }
        Ok(())
    }
}
