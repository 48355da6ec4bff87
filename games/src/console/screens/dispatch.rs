//! Passes inputs and ticks to the active screen, and asks it for its page.

use alloc::format;
use alloc::string::{String, ToString};

use dot64_core::{Button, Input};

use super::help::Overlay;
use super::high_scores::TableRequest;
use super::question::NextStep;
use super::settings::SettingsRequest;
use super::{ActiveScreen, attract};
use crate::console::game::input::SessionRequest;
use crate::console::game::session::Session;
use crate::console::saves::table_list;
use crate::console::{Console, game};
use crate::engine::page::Page;

impl Console {
    /// Passes an input to the active screen. `side` says whose own pad or keys it came from.
    pub(crate) fn route(&mut self, side: Option<usize>, input: Input) {
        self.idle_ticks = 0;
        self.invalidate_page();
        self.held.update(side, input);
        let is_new = !matches!(input, Input::Repeat(_) | Input::Release(_));
        if is_new {
            self.notices.key_pressed();
        }
        if let Some(overlay) = &mut self.overlay {
            if overlay.press(input) {
                self.overlay = None;
                if let ActiveScreen::Game(session) = &mut self.screen {
                    session.interrupt();
                }
            }
            return;
        }
        let (line, panel) = (self.settings_line(), self.canvas.panel());
        let last_initials = self.initials();
        let result = match &mut self.screen {
            ActiveScreen::Demo(_) | ActiveScreen::DemoTable(_) if is_new => {
                self.leave();
                Ok(())
            }
            ActiveScreen::Demo(_) | ActiveScreen::DemoTable(_) => Ok(()),
            ActiveScreen::Table(table) => {
                match table.press(input) {
                    Some(TableRequest::Show(index)) => self.show_table(index),
                    Some(TableRequest::Close) => self.screen = ActiveScreen::Menu,
                    None => {}
                }
                Ok(())
            }
            ActiveScreen::Menu => {
                self.menu.press(input).map_or(Ok(()), |button| self.open_selected(button))
            }
            ActiveScreen::Question(question) => {
                question.press(input).map_or(Ok(()), |next| self.follow(next))
            }
            ActiveScreen::Settings(screen) if input == Input::Press(Button::Help) => {
                let text = screen.help(&self.settings[line]);
                self.overlay =
                    Some(Overlay::help(&text, None, self.screen_page(), panel, self.limits));
                Ok(())
            }
            ActiveScreen::Settings(screen) => {
                match screen.press(input, &mut self.settings[line], &mut self.saved, panel) {
                    Some(SettingsRequest::Refused(error)) => Err(error),
                    Some(SettingsRequest::Done) => self.offer_resume_or(NextStep::Start),
                    Some(SettingsRequest::Reset) => {
                        self.offer_to_erase_memory();
                        Ok(())
                    }
                    Some(SettingsRequest::Close) => self.follow(NextStep::Cancel),
                    None => Ok(()),
                }
            }
            ActiveScreen::Game(session) => {
                let mut initials = last_initials;
                let request = session.press(side, input, &mut initials, &mut self.saved);
                if initials != last_initials {
                    self.keep_initials(initials);
                }
                match request {
                    Some(SessionRequest::Restart) => self.restart(None),
                    Some(SessionRequest::NextLevel) => self.start_next_level(),
                    Some(SessionRequest::Leave) => self.follow(NextStep::Cancel),
                    Some(SessionRequest::Help) => self.open_selected(Button::Help),
                    None => Ok(()),
                }
            }
        };
        if let Err(error) = result {
            self.warn(&error.to_string());
        }
        self.follow_panel_setting();
    }

    /// Advances by one sixtieth of a second, and draws the panel.
    pub fn tick(&mut self) {
        self.save_level_progress();
        let starts_attract = self.idle_ticks >= attract::IDLE_TICKS && self.may_attract();
        let (canvas, mut cue, mut is_shown) = (&mut self.canvas, None, true);
        canvas.darken();
        match (&mut self.overlay, &mut self.screen) {
            (Some(overlay), _) => overlay.tick(canvas),
            (_, ActiveScreen::Menu) => {
                self.idle_ticks = self.idle_ticks.saturating_add(1);
                is_shown = !starts_attract;
                if is_shown {
                    self.menu.tick(canvas);
                }
            }
            (_, ActiveScreen::Question(question)) => question.tick(canvas),
            (_, ActiveScreen::Settings(screen)) => screen.tick(canvas),
            (_, ActiveScreen::Game(session)) => {
                cue = session.tick(self.held.by_side(), canvas, &mut self.saved)
            }
            (_, ActiveScreen::Demo(demo)) => is_shown = demo.tick(canvas),
            (_, ActiveScreen::Table(table)) => table.tick(canvas),
            (_, ActiveScreen::DemoTable(table)) => {
                table.tick(canvas);
                is_shown = !table.has_passed();
            }
        }
        if !is_shown {
            self.next_demo();
        }
        self.keep_memory();
        self.saved.tick(self.limits);
        self.sound.tick(cue);
        if self.overlay.is_some() || !self.session().is_some_and(Session::is_unpaused) {
            self.sound.stop_tune();
        }
        let is_in_use = self.session().is_some_and(Session::has_human);
        self.notices.tick(&mut self.canvas, !is_in_use);
    }

    /// The current screen as text, for a front end that has room for it beside the panel.
    pub fn page(&self) -> Page {
        let mut page = match (&self.overlay, &self.screen) {
            (Some(overlay), _) => overlay.page.clone(),
            (None, ActiveScreen::Menu | ActiveScreen::Settings(_)) => {
                self.cached_page.get_or_init(|| self.screen_page()).clone()
            }
            (None, _) => self.screen_page(),
        };
        page.notices.extend_from_slice(self.notices.texts());
        page
    }

    pub(super) fn screen_page(&self) -> Page {
        let title = self.menu.item().title();
        match &self.screen {
            ActiveScreen::Menu => self.menu.page(|line| self.menu_note(line)),
            ActiveScreen::Question(question) => question.page(title),
            ActiveScreen::Settings(screen) => {
                screen.page(title, &self.settings[self.settings_line()])
            }
            ActiveScreen::Game(session) => game::page::page(session, &self.saved),
            ActiveScreen::Demo(demo) => demo.page(),
            ActiveScreen::Table(table) | ActiveScreen::DemoTable(table) => table.page(),
        }
    }

    /// The text beside a line of the menu: the best score, or that the game is unfinished.
    fn menu_note(&self, line: usize) -> String {
        let Some(entry) = self.games.entries().get(line) else { return String::new() };
        let settings = &self.settings[line];
        if self.has_unfinished(entry) {
            return "unfinished".into();
        }
        let tables = table_list::list(entry, settings, &self.saved);
        match tables.first().and_then(|it| Some((it.is_current, it.table.best()?))) {
            Some((true, best)) => format!("best {best}"),
            Some((false, best)) => format!("other best {best}"),
            None => String::new(),
        }
    }
}
