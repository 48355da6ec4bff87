//! What a platform shows after a tick.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::Console;
use super::input::key::Key;
use super::input::keymap::Keymap;
use super::time::Timeline;
use crate::engine::Pace;
use crate::engine::board::BoardView;
use crate::engine::page::{Hint, Page};
use crate::render::canvas::Canvas;
use crate::render::text::printable;

/// Everything that a front end shows and plays: the panel, the text and board beside it, and the
/// sound.
pub struct Scene<'a> {
    canvas: &'a Canvas,
    brightness: u8,
    tone: Option<u16>,
    /// This is `None` for `say` and `show`, which run without a console.
    console: Option<&'a Console>,
    /// This is `None` when the keys do nothing.
    keymap: Option<&'a Keymap>,
    /// While a message covers the console, the notice that tells the user so.
    notice: Option<&'static str>,
    /// The platform's answer to a key of its own.
    message: Option<&'a str>,
    platform_notices: &'a [String],
}

impl Console {
    /// What there is to show and to play after the last tick.
    pub fn scene(&self) -> Scene<'_> {
        let (brightness, tone, keymap) = (self.brightness(), self.tone(), Some(&self.keymap));
        Scene { brightness, tone, console: Some(self), keymap, ..Scene::bare(&self.canvas) }
    }
}

impl<'a> Scene<'a> {
    /// A picture with no console behind it, at full brightness.
    pub fn bare(canvas: &'a Canvas) -> Self {
        Self {
            canvas,
            brightness: 100,
            tone: None,
            console: None,
            keymap: None,
            notice: None,
            message: None,
            platform_notices: &[],
        }
    }

    /// Sets the brightness, in percent.
    #[must_use]
    pub fn with_brightness(self, brightness: u8) -> Self {
        Self { brightness, ..self }
    }

    /// Sets the keymap. `None` means that the keys do nothing.
    #[must_use]
    pub fn with_keys(self, keymap: Option<&'a Keymap>) -> Self {
        Self { keymap, ..self }
    }

    /// Adds the platform's answer to a key of its own to the page's notices.
    #[must_use]
    pub fn with_message(self, message: Option<&'a str>) -> Self {
        Self { message, ..self }
    }

    /// Covers the console's panel with another picture and its tone, and adds a notice to its page.
    #[must_use]
    pub fn covered(self, canvas: &'a Canvas, tone: Option<u16>, notice: &'static str) -> Self {
        Self { canvas, tone, notice: Some(notice), ..self }
    }

    /// Adds notices to the page. Unlike the console's warnings, they never cover the panel, and no
    /// key removes them.
    #[must_use]
    pub fn with_notices(self, platform_notices: &'a [String]) -> Self {
        Self { platform_notices, ..self }
    }

    /// Every LED of the panel.
    pub fn canvas(&self) -> &Canvas {
        self.canvas
    }

    /// The pitch to sound until the next scene, in hertz.
    pub fn tone(&self) -> Option<u16> {
        self.tone
    }

    /// How bright the user wants the matrix, in percent.
    pub fn brightness(&self) -> u8 {
        self.brightness
    }

    /// The text beside the panel, if there is a console.
    pub fn page(&self) -> Option<Page> {
        let mut page = self.console?.page();
        page.notices.extend(self.message.map(String::from));
        page.notices.extend(self.platform_notices.iter().map(|notice| printable(notice)));
        if let Some(notice) = self.notice {
            page.notices.push(notice.into());
            // The banner and the keys do not apply while the console is covered.
            (page.banner, page.keys) = (None, Vec::new());
        }
        Some(page)
    }

    /// The board of the game that is being shown, if any.
    pub fn board(&self) -> Option<BoardView<'_>> {
        self.console.and_then(Console::board)
    }

    /// The timeline of the game in play, if the console records input and nothing covers it.
    pub fn timeline(&self) -> Option<Timeline> {
        self.console.filter(|_| self.notice.is_none())?.timeline()
    }

    /// Whether the game in play takes a step on every tick, so that its steps measure its time.
    pub fn is_timed(&self) -> bool {
        let session = self.console.and_then(Console::session);
        session.is_some_and(|session| session.runner().game().status().pace == Pace::EVERY_TICK)
    }

    /// Whether the user is typing text, so that letters are characters and not keys with a meaning.
    pub fn is_typing(&self) -> bool {
        self.console.is_some_and(Console::is_typing)
    }

    /// The path of the first of the user's files that the game was read from.
    pub fn file_in_play(&self) -> Option<&str> {
        self.console.and_then(|console| console.files_in_play().next())
    }

    /// The keymap, or `None` when the keys do nothing.
    pub fn keymap(&self) -> Option<&Keymap> {
        self.keymap
    }

    /// The key that switches to the next panel, if the panel is simulated.
    pub fn panel_key(&self) -> Option<Key> {
        self.console?.next_panel().and(self.keymap?.panel_key()).filter(|_| self.notice.is_none())
    }

    /// The page's hints, each with the names of its keys. When two people play at once, a hint is
    /// listed for each of them.
    pub fn hints(&self, page: &Page) -> Vec<(String, Hint)> {
        let Some((console, keymap)) = self.console.zip(self.keymap) else { return Vec::new() };
        let hints = page.keys.iter().flat_map(|&hint| {
            let for_two = keymap.labels_for_two(hint.buttons).filter(|_| console.needs_two_pads());
            let usual = || vec![keymap.label(hint.buttons, console.is_typing())];
            for_two.map_or_else(usual, Vec::from).into_iter().map(move |label| (label, hint))
        });
        hints.filter(|(label, _)| !label.is_empty()).collect()
    }

    /// The hints as pairs of keys and meanings, followed by Ctrl-C for quitting.
    pub fn keys(&self, page: &Page) -> Vec<(String, &'static str)> {
        let quit = self.console.and(self.keymap).map(|_| ("Ctrl-C".into(), "quit"));
        let hints = self.hints(page).into_iter();
        hints.map(|(label, hint)| (label, hint.meaning)).chain(quit).collect()
    }
}
