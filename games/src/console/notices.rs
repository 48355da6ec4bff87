//! Warnings: listed on the page, and scrolled once on the matrix when that disturbs no player.

use alloc::string::String;
use alloc::vec::Vec;

use crate::TICKS_PER_SECOND;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::text::{Marquee, printable};

const MOST: usize = 4;
/// A key clears the page only after there has been time to read it.
const READING_TICKS: u32 = 8 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Notices {
    texts: Vec<String>,
    unseen: Option<Marquee>,
    is_scrolling: bool,
    age: u32,
}

impl Notices {
    pub(super) fn add(&mut self, text: &str) {
        let text = printable(text);
        self.texts.retain(|known| *known != text);
        self.texts.push(text);
        self.texts.drain(..self.texts.len().saturating_sub(MOST));
        self.unseen = Some(Marquee::new(&self.texts.join("   ")).tinted(colours::ORANGE));
        self.age = 0;
    }

    /// Takes back what was said about a file.
    pub(super) fn withdraw(&mut self, path: &str) {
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

    /// Takes over the canvas while a notice scrolls.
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
