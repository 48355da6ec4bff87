//! The words beside the matrix, for front ends with room for them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::render::canvas::Canvas;
use crate::render::cell::Cell;
use crate::render::icon::Icon;
use crate::render::text::printable;
use dot64_core::Button;
use dot64_core::PanelSpec;

/// The current screen in words. No text in it holds a control code.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// The game or the screen.
    pub title: String,
    /// A word or two to show large, such as "You win" or "Paused".
    pub banner: Option<String>,
    /// Scores, choices or prose; a front end wraps long lines.
    pub lines: Vec<PageLine>,
    /// The buttons that work now.
    pub keys: Vec<Hint>,
    /// What went wrong lately.
    pub notices: Vec<String>,
}

/// One line of a [`Page`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PageLine {
    /// Pieces to draw before the text.
    pub pieces: Vec<Cell>,
    pub(crate) icon: Option<Icon>,
    /// The words.
    pub text: String,
    /// A score or a setting's value, to show at the right.
    pub value: String,
    /// How full a bar below the text is, from 0 to 1.
    pub gauge: Option<f32>,
    /// Whether this is the current choice, or the side to move.
    pub selected: bool,
    /// The place from 1, if this is a row of a table of high scores. Such rows come last.
    pub rank: Option<usize>,
    /// What a click on the line sends as [`crate::platform::Input::Pick`].
    pub choice: Option<usize>,
}

impl PageLine {
    /// Whether [`PageLine::icon_on`] gives a picture.
    pub fn has_icon(&self) -> bool {
        self.icon.is_some()
    }

    /// The icon at 8x8, in colour if the panel is.
    pub fn icon_on(&self, panel: PanelSpec) -> Option<Canvas> {
        let (icon, mut canvas) = (self.icon?, Canvas::new(panel.small()));
        let area = canvas.area();
        icon.draw(&mut canvas, area, 0);
        Some(canvas)
    }

    pub(crate) fn new(text: impl Display) -> Self {
        Self { text: printable(&text.to_string()), ..Self::default() }
    }

    pub(crate) fn with_value(self, value: impl Display) -> Self {
        Self { value: printable(&value.to_string()), ..self }
    }

    pub(crate) fn with_pieces(self, pieces: impl IntoIterator<Item = Cell>) -> Self {
        Self { pieces: pieces.into_iter().collect(), ..self }
    }

    /// Makes this number `index` of a list in which `selected` is current.
    pub(crate) fn in_list(self, index: usize, selected: usize) -> Self {
        Self { choice: Some(index), selected: index == selected, ..self }
    }
}

/// What some buttons do now. The front end knows which keys they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The buttons.
    pub buttons: &'static [Button],
    /// A word or two, such as "drop".
    pub meaning: &'static str,
}

impl Hint {
    /// These buttons, and what they do.
    pub const fn new(buttons: &'static [Button], meaning: &'static str) -> Self {
        Self { buttons, meaning }
    }
}
