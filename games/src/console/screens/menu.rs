//! The main menu: the games, then the console's settings, and "Power off" where that is offered.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Button, Input};

use crate::console::catalogue::Catalogue;
use crate::console::widgets::icons;
use crate::console::widgets::list::{ChoiceList, ListAnswer, ListChoice};
use crate::engine::entry::Entry;
use crate::engine::page::{Hint, Page, PageLine};
use crate::render::canvas::Canvas;

/// A line of the menu.
#[derive(Clone, Copy)]
pub(super) enum MenuItem {
    Game(&'static Entry),
    Console,
    PowerOff,
}

impl MenuItem {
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

pub(crate) struct Menu {
    items: ChoiceList<MenuItem>,
    /// The list of actions that Pause opens. It makes settings, records and help reachable with
    /// only a stick and one button.
    buttons: Option<ChoiceList<Option<Button>>>,
}

impl Menu {
    pub(crate) fn new(games: &Catalogue, offers_power_off: bool) -> Self {
        let games = games.entries().iter().map(|&entry| (entry.icon, MenuItem::Game(entry)));
        let power_off = offers_power_off.then_some((icons::POWER, MenuItem::PowerOff));
        let items = games.chain([(icons::SETTINGS, MenuItem::Console)]).chain(power_off);
        let choices = items.map(|(icon, item)| ListChoice::new(icon, item.title(), item));
        Self { items: ChoiceList::new(choices, 0), buttons: None }
    }

    /// The selected line. The games come first, in the order of the catalogue.
    pub(crate) fn line(&self) -> usize {
        self.items.selected()
    }

    pub(crate) fn select(&mut self, line: usize) {
        self.items.select(line);
        self.buttons = None;
    }

    pub(super) fn item(&self) -> MenuItem {
        self.items.value()
    }

    /// Handles movement within the menu. Returns any other button for the console to act on.
    pub(super) fn press(&mut self, input: Input) -> Option<Button> {
        if let Some(buttons) = &mut self.buttons {
            let answer = buttons.press(input)?;
            self.buttons = None;
            return if let ListAnswer::Chosen(button) = answer { button } else { None };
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
            ListAnswer::Chosen(_) => Some(Button::A),
            ListAnswer::Button(Button::Pause) => {
                let choices = [
                    ListChoice::new(icons::HOME, "back", None),
                    ListChoice::new(icons::SETTINGS, "settings", Some(Button::B)),
                    ListChoice::new(icons::CUP, "records", Some(Button::View)),
                    ListChoice::new(icons::HELP, "help", Some(Button::Help)),
                ];
                self.buttons = Some(ChoiceList::new(choices, 0));
                None
            }
            ListAnswer::Button(button) => Some(button),
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        match &mut self.buttons {
            Some(buttons) => buttons.tick(canvas),
            None => self.items.tick(canvas),
        }
    }

    /// `note` gives the text beside each line, such as the game's best score.
    pub(super) fn page(&self, note: impl Fn(usize) -> String) -> Page {
        if let Some(buttons) = &self.buttons {
            return buttons.page(self.item().title(), "What next?");
        }
        let mut lines: Vec<_> = self.items.lines().collect();
        for (index, line) in lines.iter_mut().enumerate() {
            line.value = note(index);
        }
        lines.extend([PageLine::default(), PageLine::new(self.item().help())]);
        Page { lines, ..self.title_and_keys() }
    }

    /// The page without its lines, which the help does not need and which are slow to make.
    pub(super) fn title_and_keys(&self) -> Page {
        let mut keys = Vec::from([Hint::new(Button::DIRECTIONS, "choose")]);
        match self.item() {
            MenuItem::Game(_) => keys.extend([
                Hint::new(&[Button::A], "play"),
                Hint::new(&[Button::B], "settings"),
                Hint::new(&[Button::View], "records"),
            ]),
            MenuItem::Console | MenuItem::PowerOff => keys.push(Hint::new(&[Button::A], "select")),
        }
        keys.push(Hint::new(&[Button::Help], "help"));
        Page { title: "dot64".into(), keys, ..Page::default() }
    }
}
