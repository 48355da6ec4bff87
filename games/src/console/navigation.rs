//! Which input leads from which screen to which.

use alloc::boxed::Box;
use alloc::string::ToString;

use super::attract::Demo;
use super::editor::{self, Edit, Editor};
use super::menu::Item;
use super::question::{Next, Question};
use super::session::Request;
use super::sheet::Sheet;
use super::tables::{self, TableScreen};
use super::{Console, Screen};
use crate::engine::entry::{Entry, PlayerSettings};
use dot64_core::Error;
use dot64_core::{Button, Input};

impl Console {
    /// As [`Console::play`], but first offers the unfinished game if a person has one.
    ///
    /// # Errors
    /// As there.
    pub fn play_or_ask(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let line = self.line_of(entry)?;
        self.close_screen();
        self.drop_watched_games();
        self.menu.select(line);
        self.begin(Next::Start)
    }

    /// Changes a game's setting and saves it, as the settings screen does.
    ///
    /// # Errors
    /// If the console has no such game or setting, or that does not take the value.
    pub fn change_setting(&mut self, entry: &Entry, name: &str, text: &str) -> Result<(), Error> {
        let line = self.line_of(entry)?;
        let settings = &mut self.settings[line];
        let found = settings.iter().find(|(setting, _)| setting.name == name);
        let (setting, _) = found.ok_or_else(|| settings.unknown(name))?;
        match editor::change(setting, text, settings, &mut self.saved) {
            Some(Edit::Refused(error)) => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn route(&mut self, pad: Option<usize>, input: Input) {
        self.idle_ticks = 0;
        self.held.follow(pad, input);
        let is_new = !matches!(input, Input::Repeat(_) | Input::Release(_));
        if is_new {
            self.notices.key_pressed();
        }
        if let Some(sheet) = &mut self.sheet {
            if sheet.press(input) {
                self.close_sheet();
            }
            return;
        }
        let (line, panel) = (self.settings_line(), self.canvas.panel());
        let initials = self.initials();
        let result = match &mut self.screen {
            Screen::Demo(_) | Screen::DemoTable(_) if is_new => {
                self.leave();
                Ok(())
            }
            Screen::Demo(_) | Screen::DemoTable(_) => Ok(()),
            Screen::Table(table) => {
                match table.press(input) {
                    Some(tables::Request::Show(index)) => self.show_table(index),
                    Some(tables::Request::Close) => self.screen = Screen::Menu,
                    None => {}
                }
                Ok(())
            }
            Screen::Menu => self.menu.press(input).map_or(Ok(()), |button| self.open(button)),
            Screen::Question(question) => {
                question.press(input).map_or(Ok(()), |next| self.follow(next))
            }
            Screen::Settings(editor) if input == Input::Press(Button::Help) => {
                let text = editor.help(&self.settings[line]);
                self.sheet = Some(Sheet::help(&text, None, self.page(), panel, self.limits));
                Ok(())
            }
            Screen::Settings(editor) => {
                match editor.press(input, &mut self.settings[line], &mut self.saved, panel) {
                    Some(Edit::Refused(error)) => Err(error),
                    Some(Edit::Done) => self.begin(Next::Start),
                    Some(Edit::Close) => self.follow(Next::Cancel),
                    None => Ok(()),
                }
            }
            Screen::Game(session) => {
                let request = session.press(pad, input, initials, &mut self.saved);
                self.serve(request)
            }
        };
        if let Err(error) = result {
            self.warn(&error.to_string());
        }
        self.follow_panel_setting();
    }

    fn serve(&mut self, request: Option<Request>) -> Result<(), Error> {
        match request {
            Some(Request::Restart) => self.restart(None),
            Some(Request::Leave) => self.follow(Next::Cancel),
            Some(Request::Help) => self.open(Button::Help),
            Some(Request::KeepInitials(initials, pending)) => {
                self.keep_initials(initials);
                let Screen::Game(session) = &mut self.screen else { return Ok(()) };
                let request = session.take_input(None, Input::Press(pending), &mut self.saved);
                self.serve(request)
            }
            None => Ok(()),
        }
    }

    /// One of the tables of the game on the menu's current line.
    fn show_table(&mut self, index: usize) {
        if let Some(entry) = self.entry() {
            let settings = &self.settings[self.settings_line()];
            let table = TableScreen::chosen(entry, settings, &self.saved, index);
            self.screen = Screen::Table(Box::new(table));
        }
    }

    fn close_sheet(&mut self) {
        self.sheet = None;
        if let Screen::Game(session) = &mut self.screen {
            session.uncover();
        }
    }

    /// The game on the menu's current line, which is also the one being set up or played.
    pub(super) fn entry(&self) -> Option<&'static Entry> {
        if let Item::Game(entry) = self.menu.item() { Some(entry) } else { None }
    }

    /// What a button does with the menu's current line.
    fn open(&mut self, button: Button) -> Result<(), Error> {
        let (item, settings) = (self.menu.item(), &self.settings[self.settings_line()]);
        match (button, item) {
            (Button::A, Item::Game(_)) => return self.begin(Next::New),
            (Button::A, Item::PowerOff) => self.screen = Screen::Question(Question::power_off()),
            (Button::A | Button::B, Item::Game(_) | Item::Console) => {
                self.screen = Screen::Settings(Editor::new(self.entry(), settings));
            }
            (Button::View, Item::Game(_)) => self.show_table(0),
            (Button::Help, _) => {
                let (page, panel) = (self.page(), self.canvas.panel());
                let text =
                    self.entry().map_or(item.help().into(), |it| it.help_on(panel, settings));
                self.make_room();
                let taught = self.entry().filter(|_| self.has_room_for_a_lesson());
                self.sheet = Some(Sheet::help(&text, taught, page, panel, self.limits))
            }
            _ => {}
        }
        Ok(())
    }

    /// Leads to a `new` game, but first offers the unfinished one if there is one.
    fn begin(&mut self, new: Next) -> Result<(), Error> {
        if !self.entry().is_some_and(|entry| self.has_unfinished(entry)) {
            return self.follow(new);
        }
        self.screen = Screen::Question(Question::go_on(new));
        Ok(())
    }

    fn follow(&mut self, next: Next) -> Result<(), Error> {
        let line = self.settings_line();
        let (entry, settings) = (self.entry(), &mut self.settings[line]);
        match (next, entry) {
            (Next::PowerOff, _) => {
                self.wants_power_off = true;
                self.leave();
            }
            (Next::Cancel, _) | (_, None) => self.leave(),
            (Next::GoOn, Some(entry)) => self.go_on(entry)?,
            (
                Next::New,
                Some(entry @ &Entry { players: PlayerSettings::Two { players, .. }, .. }),
            ) if entry.plays_itself() => {
                self.screen = Screen::Question(Question::players(players, settings));
            }
            (Next::AskLevel(sides), _) => {
                self.screen = Screen::Question(Question::level(sides, settings))
            }
            (Next::Player(sides, words), Some(entry)) => {
                for (side, word) in sides.into_iter().zip(words) {
                    editor::change(side, word, settings, &mut self.saved);
                }
                self.start(entry)?;
            }
            (Next::New | Next::Start, Some(entry)) => self.start(entry)?,
        }
        Ok(())
    }

    /// Attract mode shows a game, then a table of high scores if there is one, and then the next game.
    pub(super) fn next_demo(&mut self) {
        // The last show is freed before the next is made.
        let was_a_game =
            matches!(core::mem::replace(&mut self.screen, Screen::Menu), Screen::Demo(_));
        self.make_room();
        let has_games = self.games.entries().iter().any(|entry| entry.plays_itself());
        if (was_a_game || !has_games)
            && let Some(table) =
                TableScreen::in_turn(&self.games, &self.settings, &self.saved, self.tables_shown)
        {
            self.screen = Screen::DemoTable(Box::new(table));
            self.tables_shown += 1;
            return;
        }
        match Demo::start(
            &self.games,
            self.demos_shown,
            !self.seed,
            self.canvas.panel(),
            self.limits,
        ) {
            Some(demo) => self.screen = Screen::Demo(Box::new(demo)),
            None if !has_games => self.idle_ticks = 0,
            None => {}
        }
        self.demos_shown += 1;
    }
}
