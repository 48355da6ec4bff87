//! What the runtime gives a platform to show.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::key::Key;
use super::keymap::Keymap;
use crate::console::Console;
use crate::engine::board::BoardView;
use crate::engine::page::{Hint, Page};
use crate::render::canvas::Canvas;

/// All that there is to show after a tick.
pub struct Scene<'a> {
    canvas: &'a Canvas,
    brightness: u8,
    /// `None` for `say` and `show`.
    console: Option<&'a Console>,
    /// `None` where no button does anything.
    keymap: Option<&'a Keymap>,
    /// Says what covers the console.
    notice: Option<&'static str>,
}

impl<'a> Scene<'a> {
    /// A picture with no console behind it, at full brightness.
    pub fn bare(canvas: &'a Canvas) -> Self {
        Self { canvas, brightness: 100, console: None, keymap: None, notice: None }
    }

    pub(in crate::console) fn of(console: &'a Console) -> Self {
        let scene = Self { console: Some(console), ..Self::bare(console.canvas()) };
        scene.with_brightness(console.brightness()).with_keys(Some(console.keymap()))
    }

    /// At another brightness, in percent.
    #[must_use]
    pub fn with_brightness(self, brightness: u8) -> Self {
        Self { brightness, ..self }
    }

    /// With these keys as its buttons, or with none.
    #[must_use]
    pub fn with_keys(self, keymap: Option<&'a Keymap>) -> Self {
        Self { keymap, ..self }
    }

    /// With another picture on the panel, and a notice that says so.
    #[must_use]
    pub fn covered(self, canvas: &'a Canvas, notice: &'static str) -> Self {
        Self { canvas, notice: Some(notice), ..self }
    }

    /// Every LED of the panel.
    pub fn canvas(&self) -> &Canvas {
        self.canvas
    }

    /// The pitch to sound until the next scene, in hertz.
    pub fn tone(&self) -> Option<u16> {
        self.console.and_then(Console::tone)
    }

    /// How bright the user wants the matrix, in percent.
    pub fn brightness(&self) -> u8 {
        self.brightness
    }

    /// The words beside the matrix, unless it is being used as a display.
    pub fn page(&self) -> Option<Page> {
        let mut page = self.console?.page();
        if let Some(notice) = self.notice {
            page.notices.push(notice.into());
            // Neither holds while the console is out of sight.
            (page.banner, page.keys) = (None, Vec::new());
        }
        Some(page)
    }

    /// The game on show, if any.
    pub fn board(&self) -> Option<BoardView<'_>> {
        self.console.and_then(Console::board)
    }

    /// The path of the first of the user's files that the game was read from.
    pub fn file_in_play(&self) -> Option<&str> {
        self.console.and_then(|console| console.files_in_play().next())
    }

    /// Which key is which button, unless no button does anything.
    pub fn keymap(&self) -> Option<&Keymap> {
        self.keymap
    }

    /// The key that goes to the next panel, where the panel is simulated.
    pub fn panel_key(&self) -> Option<Key> {
        self.console?.next_panel().and(self.keymap?.panel_key()).filter(|_| self.notice.is_none())
    }

    /// The page's hints, each with the user's keys for it. Where two people play at once, a hint
    /// comes once for each.
    pub fn hints(&self, page: &Page) -> Vec<(String, Hint)> {
        let Some((console, keymap)) = self.console.zip(self.keymap) else { return Vec::new() };
        let hints = page.keys.iter().flat_map(|&hint| {
            let for_two = keymap.labels_for_two(hint.buttons).filter(|_| console.needs_two_pads());
            let usual = || vec![keymap.label(hint.buttons, console.is_typing())];
            for_two.map_or_else(usual, Vec::from).into_iter().map(move |label| (label, hint))
        });
        hints.filter(|(label, _)| !label.is_empty()).collect()
    }

    /// The same as keys and what they do, followed by the way out of a program.
    pub fn keys(&self, page: &Page) -> Vec<(String, &'static str)> {
        let quit = self.console.and(self.keymap).map(|_| ("Ctrl-C".into(), "quit"));
        let hints = self.hints(page).into_iter();
        hints.map(|(label, hint)| (label, hint.meaning)).chain(quit).collect()
    }
}
