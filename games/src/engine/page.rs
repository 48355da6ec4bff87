//! The text beside the panel, for front ends that have room for it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use dot64_core::{Button, PanelSpec};

use crate::render::canvas::Canvas;
use crate::render::cell::Cell;
use crate::render::icon::Icon;
use crate::render::text::printable;

/// The current screen as text. None of the text holds control characters.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// The name of the game or the screen.
    pub title: String,
    /// A word or two to show large, such as "You win" or "Paused".
    pub banner: Option<String>,
    /// Scores, choices or prose. The front end wraps long lines.
    pub lines: Vec<PageLine>,
    /// The buttons that work now.
    pub keys: Vec<Hint>,
    /// Recent warnings and errors.
    pub notices: Vec<String>,
}

/// One line of a [`Page`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PageLine {
    /// Pieces to draw before the text.
    pub pieces: Vec<Cell>,
    pub(crate) icon: Option<Icon>,
    /// The text of the line.
    pub text: String,
    /// A score or a setting's value, to show at the right.
    pub value: String,
    /// How full a bar below the text is, from 0 to 1.
    pub gauge: Option<f32>,
    /// Whether this is the current choice, or the side to move.
    pub selected: bool,
    /// The rank from 1, if the line is a row of a table of high scores. Such rows come last.
    pub rank: Option<usize>,
    /// The index that a click on the line sends in [`Input::Pick`](dot64_core::Input::Pick).
    pub choice: Option<usize>,
}

impl PageLine {
    /// Whether [`PageLine::icon_on`] gives a picture.
    pub fn has_icon(&self) -> bool {
        self.icon.is_some()
    }

    /// The line's icon at 8x8, drawn for the same kind of LEDs as `panel` has.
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

    /// Makes the line item `index` of a list in which item `selected` is the current one.
    pub(crate) fn in_list(self, index: usize, selected: usize) -> Self {
        Self { choice: Some(index), selected: index == selected, ..self }
    }
}

/// Tells the player what some buttons do. The help and the simulator show it with the names of the
/// keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The buttons that the hint is about.
    pub buttons: &'static [Button],
    /// A word or two, such as "drop".
    pub meaning: &'static str,
}

impl Hint {
    /// A hint that these buttons do what `meaning` says.
    pub const fn new(buttons: &'static [Button], meaning: &'static str) -> Self {
        Self { buttons, meaning }
    }
}
