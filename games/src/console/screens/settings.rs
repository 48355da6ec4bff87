//! The settings screen, for any game and for the console itself. Its last row resets the others.
//!
//! The parameters that a level file declares are listed after the settings. They are not saved,
//! since the file gives their defaults.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Button, Error, Input, PanelSpec};

use crate::console::saves::saved::Saves;
use crate::console::widgets::icon_label::IconLabel;
use crate::console::widgets::icons;
use crate::console::widgets::list::step_in_list;
use crate::engine::entry::{Entry, HUMAN, PlayerSettings};
use crate::engine::page::{Hint, Page, PageLine};
use crate::engine::settings::{Parameter, Preset, Setting, SettingKind, Settings};
use crate::render::canvas::Canvas;
use crate::render::text::{capitalised, is_printable};

const MAX_TYPED: usize = 80;
const RESET: &str = "Reset";

/// What the settings screen asks the console to do after an input.
pub(super) enum SettingsRequest {
    Refused(Error),
    /// The settings have been reset.
    Reset,
    Done,
    Close,
}

enum SettingsRow {
    Setting(&'static Setting, String),
    Parameter(Parameter),
}

impl SettingsRow {
    /// Every row except the last one, "Reset".
    fn all(settings: &Settings) -> impl Iterator<Item = Self> {
        let own = settings.iter().map(|(setting, value)| Self::Setting(setting, value.to_string()));
        own.chain(settings.parameters().into_iter().map(Self::Parameter))
    }

    fn label(&self) -> String {
        match self {
            Self::Setting(setting, _) => setting.label(),
            Self::Parameter(parameter) => capitalised(parameter.name()),
        }
    }

    fn value(&self) -> String {
        match self {
            Self::Setting(_, value) => value.clone(),
            Self::Parameter(parameter) => parameter.value().to_string(),
        }
    }

    fn takes(&self, kind: SettingKind) -> bool {
        matches!(self, Self::Setting(setting, _) if setting.kind == kind)
    }

    fn nudged(&self, up: bool, settings: &Settings) -> String {
        match self {
            Self::Setting(setting, _) => settings.nudged(setting, up),
            Self::Parameter(parameter) => parameter.nudged(up).to_string(),
        }
    }

    fn change(
        &self,
        text: &str,
        settings: &mut Settings,
        saved: &mut Saves,
    ) -> Option<SettingsRequest> {
        let result = match self {
            Self::Setting(setting, _) => saved.change_setting(setting, text, settings),
            Self::Parameter(parameter) => settings.set(parameter.name(), text),
        };
        result.err().map(SettingsRequest::Refused)
    }
}

pub(crate) struct SettingsScreen {
    /// `None` for the console's own settings.
    game: Option<&'static Entry>,
    /// Whether the game remembers anything, which "Reset" then offers to erase.
    has_memory: bool,
    row: usize,
    /// The text so far, while the user is typing a value.
    typed: Option<String>,
    icon_label: IconLabel,
}

impl SettingsScreen {
    pub(super) fn new(game: Option<&'static Entry>, settings: &Settings, has_memory: bool) -> Self {
        let mut screen =
            Self { game, has_memory, row: 0, typed: None, icon_label: IconLabel::new(None, "") };
        screen.select(0, settings);
        screen
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    fn selected(&self, settings: &Settings) -> Option<SettingsRow> {
        SettingsRow::all(settings).nth(self.row)
    }

    fn select(&mut self, row: usize, settings: &Settings) {
        self.row = row;
        self.icon_label = match self.selected(settings) {
            Some(row) => IconLabel::new(None, &format!("{} {}", row.label(), row.value())),
            None => IconLabel::new(Some(icons::UNDO), RESET),
        };
    }

    pub(super) fn press(
        &mut self,
        input: Input,
        settings: &mut Settings,
        saved: &mut Saves,
        panel: PanelSpec,
    ) -> Option<SettingsRequest> {
        let (selected, rows) = (self.selected(settings), SettingsRow::all(settings).count() + 1);
        if let (Some(typed), Some(row)) = (self.typed.take(), &selected) {
            return self.type_on(typed, input, row, settings, saved);
        }
        match (input, &selected) {
            (
                Input::Press(button @ (Button::Up | Button::Down))
                | Input::Repeat(button @ (Button::Up | Button::Down)),
                _,
            ) => {
                self.select(step_in_list(self.row, rows, button)?, settings);
            }
            (Input::Pick(row), _) if row >= rows => {}
            (Input::Pick(row), _) if row != self.row => self.select(row, settings),
            (Input::Press(Button::A) | Input::Pick(_), None) => {
                settings.reset(&self.game.map_or(Preset::NONE, |entry| (entry.preset)(panel)));
                saved.forget_settings(settings);
                self.select(0, settings);
                return Some(SettingsRequest::Reset);
            }
            (Input::Press(Button::A) | Input::Pick(_), Some(row))
                if row.takes(SettingKind::Text) =>
            {
                self.show_typed(String::new());
            }
            (Input::Press(Button::Left | Button::Right) | Input::Pick(_), Some(row)) => {
                let value = row.nudged(input != Input::Press(Button::Left), settings);
                self.icon_label = IconLabel::new(None, &value);
                return row.change(&value, settings, saved);
            }
            (Input::Char('0'..='9'), Some(row)) if !row.takes(SettingKind::Choice) => {
                return self.type_on(String::new(), input, row, settings, saved);
            }
            (Input::Press(Button::A), _) => return Some(SettingsRequest::Done),
            (Input::Press(Button::B | Button::Back | Button::Pause), _) => {
                return Some(SettingsRequest::Close);
            }
            _ => {}
        }
        None
    }

    /// Takes an input while a value is being typed.
    fn type_on(
        &mut self,
        mut typed: String,
        input: Input,
        row: &SettingsRow,
        settings: &mut Settings,
        saved: &mut Saves,
    ) -> Option<SettingsRequest> {
        match input {
            Input::Char(c) if is_printable(c) && typed.len() < MAX_TYPED => typed.push(c),
            Input::Press(Button::B) | Input::Repeat(Button::B) => drop(typed.pop()),
            Input::Press(button @ (Button::A | Button::Back | Button::Pause)) => {
                let is_confirmed = button == Button::A && !typed.is_empty();
                let edit = is_confirmed.then(|| row.change(&typed, settings, saved));
                self.select(self.row, settings);
                return edit.flatten();
            }
            _ => {}
        }
        self.show_typed(typed);
        None
    }

    fn show_typed(&mut self, typed: String) {
        let last_two = typed.char_indices().nth_back(1).map_or(0, |(start, _)| start);
        self.icon_label =
            IconLabel::new(None, if typed.is_empty() { "_" } else { &typed[last_two..] });
        self.typed = Some(typed);
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        self.icon_label.tick(canvas);
    }

    pub(super) fn help(&self, settings: &Settings) -> String {
        match self.selected(settings) {
            Some(SettingsRow::Setting(setting, _)) => {
                format!(
                    "{}. Takes {}.",
                    setting.help,
                    settings.allowed(setting).to_string().replace('|', ", ")
                )
            }
            Some(SettingsRow::Parameter(parameter)) => {
                format!("A parameter of the file chosen above. Takes {}.", parameter.allowed())
            }
            None if self.has_memory => {
                "Puts all of these back as they were at first, and offers to erase your progress."
                    .into()
            }
            None => "Puts all of these back as they were at first.".into(),
        }
    }

    /// A row's value as the page shows it. A player's setting reads "Person" or "Computer, hard".
    fn plain(&self, row: &SettingsRow) -> String {
        let value = row.value();
        let is =
            |player: &Setting| matches!(row, SettingsRow::Setting(it, _) if it.name == player.name);
        let is_player = match self.game.map(|entry| entry.players) {
            Some(PlayerSettings::One(player)) => is(player),
            Some(PlayerSettings::Two { players, .. }) => players.into_iter().any(is),
            Some(PlayerSettings::None) | None => false,
        };
        match value.as_str() {
            _ if !is_player => value,
            HUMAN => "Person".into(),
            skill => format!("Computer, {skill}"),
        }
    }

    pub(super) fn page(&self, title: &str, settings: &Settings) -> Page {
        let rows = SettingsRow::all(settings).enumerate().map(|(index, row)| {
            PageLine::new(row.label()).with_value(match &self.typed {
                Some(typed) if index == self.row => format!("{typed}_"),
                _ => self.plain(&row),
            })
        });
        let rows = rows.chain([PageLine::new(RESET)]).enumerate();
        let mut lines: Vec<_> = rows.map(|(row, line)| line.in_list(row, self.row)).collect();
        lines.extend([PageLine::default(), PageLine::new(self.help(settings))]);

        let mut keys = Vec::new();
        if self.is_typing() {
            keys.extend([Hint::new(&[Button::A], "done"), Hint::new(&[Button::B], "erase")]);
        } else {
            let a = match self.selected(settings) {
                None => "reset",
                Some(row) if row.takes(SettingKind::Text) => "type",
                Some(_) if self.game.is_some() => "play",
                Some(_) => "done",
            };
            keys.extend([
                Hint::new(&[Button::Up, Button::Down], "choose"),
                Hint::new(&[Button::Left, Button::Right], "change"),
                Hint::new(&[Button::A], a),
                Hint::new(&[Button::Help], "help"),
            ]);
        }
        keys.push(Hint::new(&[Button::Back], "back"));
        Page { title: format!("{title} settings"), lines, keys, ..Page::default() }
    }
}
