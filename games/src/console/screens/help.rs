//! The help, which covers any screen until a key is pressed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Button, Input, PanelSpec};

use super::slides::Slides;
use crate::engine::Limits;
use crate::engine::entry::Entry;
use crate::engine::page::{Hint, Page, PageLine};
use crate::render::canvas::Canvas;
use crate::render::text::Marquee;

pub(crate) struct Overlay {
    pub(crate) page: Page,
    /// The game's demonstration. It plays until a direction is pressed, and then the text scrolls.
    slides: Option<Slides>,
    words: Marquee,
}

const CLOSE: Hint = Hint::new(&[Button::Back], "close");

impl Overlay {
    /// Opens the help for the screen whose page is `under`. If `game` is given, the panel first
    /// shows that game's demonstration.
    pub(super) fn help(
        text: &str,
        game: Option<&'static Entry>,
        under: Page,
        panel: PanelSpec,
        limits: Limits,
    ) -> Self {
        let mut keys = under.keys;
        keys.retain(|hint| !hint.buttons.contains(&Button::Back) && hint.buttons != [Button::Help]);
        let key_texts: Vec<_> =
            keys.iter().map(|hint| format!("{}: {}.", names(hint.buttons), hint.meaning)).collect();
        keys.push(CLOSE);
        let has_tutorial = |entry: &&Entry| entry.plays_itself() || !entry.tutorial.is_unscripted();
        let title = format!("{}: help", game.map_or(under.title.as_str(), |entry| entry.title));
        Self {
            page: Page { title, lines: [PageLine::new(text)].into(), keys, ..Page::default() },
            slides: game.filter(has_tutorial).map(|entry| Slides::new(entry, panel, limits)),
            words: Marquee::label(&format!("{text} {}", key_texts.join(" "))),
        }
    }

    /// Takes an input, and returns true if it closes the help.
    pub(super) fn press(&mut self, input: Input) -> bool {
        match input {
            Input::Repeat(_) | Input::Release(_) => false,
            Input::Press(button) if button.direction().is_some() => self.slides.take().is_none(),
            _ => true,
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        // If the tutorial's game cannot start, the words are shown instead.
        self.slides.take_if(|slides| slides.tick(canvas).is_err());
        if self.slides.is_none() {
            self.words.tick_in(canvas, canvas.area());
        }
    }
}

/// Names buttons for the scrolling text. It does not name keys, since the player may have a pad.
fn names(buttons: &[Button]) -> String {
    if buttons == Button::DIRECTIONS {
        return "Arrows".into();
    }
    buttons.iter().map(|button| format!("{button:?}")).collect::<Vec<_>>().join("/")
}
