//! The list of games, followed by the console's own lines.

use alloc::string::String;
use alloc::vec::Vec;

use super::icons;
use super::list::{Answer, Choice, List};
use crate::builtin::Catalogue;
use crate::engine::entry::Entry;
use crate::engine::page::{Hint, Page, PageLine};
use crate::render::canvas::Canvas;
use dot64_core::{Button, Input};

/// A line of the menu.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Game(&'static Entry),
    Console,
    PowerOff,
}

impl Item {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Game(entry) => entry.title,
            Self::Console => "Console",
            Self::PowerOff => "Power off",
        }
    }

    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Game(entry) => entry.help,
            Self::Console => "The brightness, the sound, and whether the console plays by itself.",
            Self::PowerOff => "Saves everything and switches the machine off. It asks first.",
        }
    }
}

pub(super) struct Menu {
    items: List<Item>,
    /// What Pause opens, so that one stick and one button reach the other buttons.
    buttons: Option<List<Option<Button>>>,
}

impl Menu {
    pub(super) fn new(games: &Catalogue, offers_power_off: bool) -> Self {
        let games = games.entries().iter().map(|&entry| (entry.icon, Item::Game(entry)));
        let power_off = offers_power_off.then_some((icons::POWER, Item::PowerOff));
        let items = games.chain([(icons::SETTINGS, Item::Console)]).chain(power_off);
        let choices = items.map(|(icon, item)| Choice::new(icon, item.title(), item));
        Self { items: List::new(choices, 0), buttons: None }
    }

    /// The games are the first lines, in the order of the catalogue.
    pub(super) fn line(&self) -> usize {
        self.items.selected()
    }

    pub(super) fn select(&mut self, line: usize) {
        self.items.select(line);
        self.buttons = None;
    }

    pub(super) fn item(&self) -> Item {
        self.items.value()
    }

    /// Takes what moves about the menu, and gives back a button that leads out of it.
    pub(super) fn press(&mut self, input: Input) -> Option<Button> {
        if let Some(buttons) = &mut self.buttons {
            let answer = buttons.press(input)?;
            self.buttons = None;
            return if let Answer::Chosen(button) = answer { button } else { None };
        }
        let input = match input {
            Input::Pick(line) if line != self.line() => {
                self.items.select(line);
                return None;
            }
            Input::Repeat(button) if button.direction().is_some() => Input::Press(button),
            other => other,
        };
        match self.items.press(input)? {
            Answer::Chosen(_) => Some(Button::A),
            Answer::Button(Button::Pause) => {
                let choices = [
                    Choice::new(icons::HOME, "back", None),
                    Choice::new(icons::SETTINGS, "settings", Some(Button::B)),
                    Choice::new(icons::CUP, "records", Some(Button::View)),
                    Choice::new(icons::HELP, "help", Some(Button::Help)),
                ];
                self.buttons = Some(List::new(choices, 0));
                None
            }
            Answer::Button(button) => Some(button),
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        match &mut self.buttons {
            Some(buttons) => buttons.tick(canvas),
            None => self.items.tick(canvas),
        }
    }

    /// `note` is what stands beside a line.
    pub(super) fn page(&self, note: impl Fn(usize) -> String) -> Page {
        if let Some(buttons) = &self.buttons {
            return buttons.page(self.item().title(), "What next?");
        }
        let mut lines: Vec<_> = self.items.lines().collect();
        for (index, line) in lines.iter_mut().enumerate() {
            line.value = note(index);
        }
        lines.extend([PageLine::default(), PageLine::new(self.item().help())]);
        let mut keys = Vec::from([Hint::new(Button::DIRECTIONS, "choose")]);
        match self.item() {
            Item::Game(_) => keys.extend([
                Hint::new(&[Button::A], "play"),
                Hint::new(&[Button::B], "settings"),
                Hint::new(&[Button::View], "records"),
            ]),
            Item::Console | Item::PowerOff => keys.push(Hint::new(&[Button::A], "select")),
        }
        keys.push(Hint::new(&[Button::Help], "help"));
        Page { title: "dot64".into(), lines, keys, ..Page::default() }
    }
}
