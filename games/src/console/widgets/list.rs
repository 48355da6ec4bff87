//! A list of choices. The panel shows the selected one, with a mark for its position in the list.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Button, Input, Pos, Size};

use super::icon_label::IconLabel;
use crate::engine::page::{Hint, Page, PageLine};
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::icon::Icon;
use crate::render::look::{Look, Phase};
use crate::render::text::capitalised;

pub(crate) struct ListChoice<T> {
    icon: Option<Icon>,
    label: String,
    /// A score that the panel shows in place of the label.
    score: Option<String>,
    value: T,
}

impl<T> ListChoice<T> {
    pub(crate) fn new(icon: impl Into<Option<Icon>>, label: &str, value: T) -> Self {
        Self { icon: icon.into(), label: capitalised(label), score: None, value }
    }

    pub(crate) fn with_score(self, score: Option<String>) -> Self {
        Self { score, ..self }
    }
}

pub(crate) enum ListAnswer<T> {
    Chosen(T),
    /// A button that the list does not use, for its owner to handle.
    Button(Button),
}

pub(crate) struct ChoiceList<T> {
    /// There is always at least one choice.
    choices: Vec<ListChoice<T>>,
    selected: usize,
    icon_label: IconLabel,
    comes_to_rest: bool,
}

impl<T: Copy> ChoiceList<T> {
    pub(crate) fn new(choices: impl IntoIterator<Item = ListChoice<T>>, selected: usize) -> Self {
        let choices = choices.into_iter().collect();
        let mut list =
            Self { choices, selected, icon_label: IconLabel::new(None, ""), comes_to_rest: false };
        list.select(selected);
        list
    }

    /// Shows each choice's text only once, for a list that may stay open for a long time.
    pub(crate) fn coming_to_rest(self) -> Self {
        Self { comes_to_rest: true, ..self }
    }

    pub(crate) fn select(&mut self, index: usize) {
        if let Some(choice) = self.choices.get(index) {
            self.selected = index;
            self.icon_label = match &choice.score {
                Some(score) => IconLabel::with_score(choice.icon, score),
                None => IconLabel::new(choice.icon, &choice.label),
            };
        }
    }

    pub(crate) fn selected(&self) -> usize {
        self.selected
    }

    pub(crate) fn value(&self) -> T {
        self.choices[self.selected].value
    }

    pub(crate) fn press(&mut self, input: Input) -> Option<ListAnswer<T>> {
        match input {
            Input::Press(Button::A) => return Some(ListAnswer::Chosen(self.value())),
            Input::Pick(index) => return Some(ListAnswer::Chosen(self.choices.get(index)?.value)),
            Input::Press(button) => match step_in_list(self.selected, self.choices.len(), button) {
                Some(next) => self.select(next),
                None => return Some(ListAnswer::Button(button)),
            },
            _ => {}
        }
        None
    }

    pub(crate) fn tick(&mut self, canvas: &mut Canvas) {
        let tick = if self.comes_to_rest { IconLabel::tick_until_shown } else { IconLabel::tick };
        if let Some(area) = tick(&mut self.icon_label, canvas) {
            draw_scroll_bar(canvas, area, self.selected, self.choices.len());
        }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = PageLine> {
        self.choices.iter().enumerate().map(|(index, choice)| PageLine {
            icon: choice.icon,
            ..PageLine::new(&choice.label).in_list(index, self.selected)
        })
    }

    /// A page that asks a question, with these as its answers.
    pub(crate) fn page(&self, title: &str, question: &str) -> Page {
        let lines = [PageLine::new(question), PageLine::default()].into_iter().chain(self.lines());
        Page { title: title.into(), lines: lines.collect(), keys: KEYS.into(), ..Page::default() }
    }
}

pub(crate) const KEYS: [Hint; 3] = [
    Hint::new(Button::DIRECTIONS, "choose"),
    Hint::new(&[Button::A], "select"),
    Hint::new(&[Button::Back], "back"),
];

/// The index that a direction button leads to. Down and Right go forward, and the list wraps
/// around.
pub(crate) fn step_in_list(selected: usize, length: usize, button: Button) -> Option<usize> {
    let dir = button.direction()?;
    Some((selected + if dir.down + dir.right > 0 { 1 } else { length - 1 }) % length)
}

/// Draws a scroll bar on the bottom row. In a long list, a position between two LEDs lights both.
fn draw_scroll_bar(canvas: &mut Canvas, area: Area, selected: usize, length: usize) {
    let Size { rows, cols } = area.size;
    let leds = length.min(cols);
    let halves = (selected * 2 * (leds - 1) + (length - 1) / 2) / (length - 1).max(1);
    for along in 0..leds {
        let look = if (2 * along).abs_diff(halves) <= 1 { Look::MEDIUM } else { Look::FAINT };
        let led = area.on_panel(Pos::new(rows - 1, (cols - leds) / 2 + along));
        canvas.light(led, look.white(), Phase::default());
    }
}
