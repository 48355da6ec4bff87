//! Choices that are shown one at a time, as icons with a mark for the place in the list.

use alloc::string::String;
use alloc::vec::Vec;

use super::card::Card;
use crate::engine::page::{Hint, Page, PageLine};
use crate::render::area::Area;
use crate::render::canvas::Canvas;
use crate::render::icon::Icon;
use crate::render::look::{Look, Phase};
use crate::render::text::capitalised;
use dot64_core::{Button, Input};
use dot64_core::{Pos, Size};

pub(super) struct Choice<T> {
    icon: Option<Icon>,
    label: String,
    /// What the LEDs show in place of the label.
    score: Option<String>,
    value: T,
}

impl<T> Choice<T> {
    pub(super) fn new(icon: impl Into<Option<Icon>>, label: &str, value: T) -> Self {
        Self { icon: icon.into(), label: capitalised(label), score: None, value }
    }

    pub(super) fn with_score(self, score: Option<String>) -> Self {
        Self { score, ..self }
    }
}

pub(super) enum Answer<T> {
    Chosen(T),
    /// A button that the list has no use for.
    Button(Button),
}

pub(super) struct List<T> {
    /// At least one.
    choices: Vec<Choice<T>>,
    selected: usize,
    card: Card,
}

impl<T: Copy> List<T> {
    pub(super) fn new(choices: impl IntoIterator<Item = Choice<T>>, selected: usize) -> Self {
        let choices = choices.into_iter().collect();
        let mut list = Self { choices, selected, card: Card::new(None, "") };
        list.select(selected);
        list
    }

    pub(super) fn select(&mut self, index: usize) {
        if let Some(choice) = self.choices.get(index) {
            self.selected = index;
            self.card = match &choice.score {
                Some(score) => Card::with_score(choice.icon, score),
                None => Card::new(choice.icon, &choice.label),
            };
        }
    }

    pub(super) fn selected(&self) -> usize {
        self.selected
    }

    pub(super) fn value(&self) -> T {
        self.choices[self.selected].value
    }

    pub(super) fn press(&mut self, input: Input) -> Option<Answer<T>> {
        match input {
            Input::Press(Button::A) => return Some(Answer::Chosen(self.value())),
            Input::Pick(index) => return Some(Answer::Chosen(self.choices.get(index)?.value)),
            Input::Press(button) => match step_in_list(self.selected, self.choices.len(), button) {
                Some(next) => self.select(next),
                None => return Some(Answer::Button(button)),
            },
            _ => {}
        }
        None
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        if let Some(area) = self.card.tick(canvas) {
            draw_place_mark(canvas, area, self.selected, self.choices.len());
        }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = PageLine> {
        self.choices.iter().enumerate().map(|(index, choice)| PageLine {
            icon: choice.icon.map(|icon| icon.frame(0)),
            tinted_icon: choice.icon,
            ..PageLine::new(&choice.label).in_list(index, self.selected)
        })
    }

    /// A page that asks a question, with these as its answers.
    pub(super) fn page(&self, title: &str, question: &str) -> Page {
        let lines = [PageLine::new(question), PageLine::default()].into_iter().chain(self.lines());
        Page { title: title.into(), lines: lines.collect(), keys: KEYS.into(), ..Page::default() }
    }
}

pub(super) const KEYS: [Hint; 3] = [
    Hint::new(Button::DIRECTIONS, "choose"),
    Hint::new(&[Button::A], "select"),
    Hint::new(&[Button::Back], "back"),
];

/// Where a direction leads in a list that goes round: down and right are next.
pub(super) fn step_in_list(selected: usize, length: usize, button: Button) -> Option<usize> {
    let dir = button.direction()?;
    Some((selected + if dir.down + dir.right > 0 { 1 } else { length - 1 }) % length)
}

/// A track on the bottom row. In a long list, a place between two LEDs lights both.
fn draw_place_mark(canvas: &mut Canvas, area: Area, selected: usize, length: usize) {
    let Size { rows, cols } = area.size;
    let leds = length.min(cols);
    let halves = (selected * 2 * (leds - 1) + (length - 1) / 2) / (length - 1).max(1);
    for along in 0..leds {
        let look = if (2 * along).abs_diff(halves) <= 1 { Look::MEDIUM } else { Look::FAINT };
        let led = area.on_panel(Pos::new(rows - 1, (cols - leds) / 2 + along));
        canvas.light(led, look.white(), Phase::default());
    }
}
