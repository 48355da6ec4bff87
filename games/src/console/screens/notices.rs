//! Warnings for the user. They are listed on the page, and scroll once across the panel when nobody
//! is playing.

use alloc::string::String;
use alloc::vec::Vec;

use crate::TICKS_PER_SECOND;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::text::{Marquee, printable};

const MAX_NOTICES: usize = 4;
/// A key removes the warnings from the page only after this long, so that there is time to read
/// them.
const READING_TICKS: u32 = 8 * TICKS_PER_SECOND;

#[derive(Default)]
pub(crate) struct Notices {
    texts: Vec<String>,
    /// The warnings, until they have scrolled across the panel once.
    unseen: Option<Marquee>,
    is_scrolling: bool,
    /// Ticks since the last warning was added.
    age: u32,
}

impl Notices {
    pub(crate) fn add(&mut self, text: &str) {
        let text = printable(text);
        self.texts.retain(|known| *known != text);
        self.texts.push(text);
        self.texts.drain(..self.texts.len().saturating_sub(MAX_NOTICES));
        self.unseen = Some(Marquee::new(&self.texts.join("   ")).tinted(colours::ORANGE));
        self.age = 0;
    }

    /// Removes the warnings about the file at this path.
    pub(crate) fn withdraw(&mut self, path: &str) {
        if self.texts.iter().any(|text| text.starts_with(path)) {
            self.texts.retain(|text| !text.starts_with(path));
            self.unseen = None;
        }
    }

    pub(super) fn texts(&self) -> &[String] {
        &self.texts
    }

    pub(super) fn key_pressed(&mut self) {
        if self.is_scrolling {
            self.unseen = None;
        }
        if self.age >= READING_TICKS {
            self.texts.clear();
        }
    }

    /// Scrolls any new warnings in place of the screen's picture, if `may_scroll`.
    pub(super) fn tick(&mut self, canvas: &mut Canvas, may_scroll: bool) {
        self.age = self.age.saturating_add(1);
        self.unseen.take_if(|marquee| marquee.has_passed());
        self.is_scrolling = may_scroll && self.unseen.is_some();
        if let Some(marquee) = self.unseen.as_mut().filter(|_| may_scroll) {
            canvas.darken();
            marquee.tick_in(canvas, canvas.area());
        }
    }
}
