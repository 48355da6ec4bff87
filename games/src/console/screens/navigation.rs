//! The transitions from one screen to another.

use alloc::boxed::Box;

use dot64_core::{Button, Error};

use super::ActiveScreen;
use super::attract::Demo;
use super::help::Overlay;
use super::high_scores::TableScreen;
use super::menu::MenuItem;
use super::question::{NextStep, QuestionScreen};
use super::settings::SettingsScreen;
use crate::console::Console;
use crate::engine::entry::{Entry, PlayerSettings};

impl Console {
    /// Starts a new game at once, without any question.
    ///
    /// # Errors
    /// If the game's settings conflict, or the game is not one of this console's.
    pub fn play(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let line = self.line_of(entry)?;
        self.close_screen();
        self.menu.select(line);
        self.start(entry)
    }

    /// Goes back to the menu. A game in progress is suspended, and choosing it again offers to
    /// resume it.
    pub fn leave(&mut self) {
        self.close_screen();
        self.menu.select(self.menu.line());
    }

    /// Like [`Console::play`], but first offers to resume the game if a person has left it
    /// unfinished.
    ///
    /// # Errors
    /// For the same reasons as [`Console::play`].
    pub fn play_or_ask(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let line = self.line_of(entry)?;
        self.close_screen();
        self.drop_watched_games();
        self.menu.select(line);
        self.offer_resume_or(NextStep::Start)
    }

    /// Like [`Console::play_or_ask`], for a player who has chosen no settings. Such a player more
    /// likely wants to go on, so that answer is preselected.
    ///
    /// # Errors
    /// For the same reasons as [`Console::play`].
    pub fn resume_or_play(&mut self, entry: &'static Entry) -> Result<(), Error> {
        self.play_or_ask(entry)?;
        if matches!(self.screen, ActiveScreen::Question(_)) {
            self.screen = ActiveScreen::Question(QuestionScreen::go_on(NextStep::New));
        }
        Ok(())
    }

    /// Shows one of the selected game's high score tables.
    pub(super) fn show_table(&mut self, index: usize) {
        if let Some(entry) = self.selected_game() {
            let settings = &self.settings[self.settings_line()];
            let table = TableScreen::for_menu(entry, settings, &self.saved, index);
            self.screen = ActiveScreen::Table(Box::new(table));
        }
    }

    /// The game on the menu's current line, which is also the one being set up or played.
    fn selected_game(&self) -> Option<&'static Entry> {
        if let MenuItem::Game(entry) = self.menu.item() { Some(entry) } else { None }
    }

    /// Opens the screen that a button leads to from the menu's selected line.
    pub(super) fn open_selected(&mut self, button: Button) -> Result<(), Error> {
        let (item, settings) = (self.menu.item(), &self.settings[self.settings_line()]);
        match (button, item) {
            (Button::A, MenuItem::Game(_)) => return self.offer_resume_or(NextStep::New),
            (Button::A, MenuItem::PowerOff) => {
                self.screen = ActiveScreen::Question(QuestionScreen::power_off())
            }
            (Button::A | Button::B, MenuItem::Game(_) | MenuItem::Console) => {
                self.screen = ActiveScreen::Settings(SettingsScreen::new(
                    self.selected_game(),
                    settings,
                    self.has_memory(),
                ));
            }
            (Button::View, MenuItem::Game(_)) => self.show_table(0),
            (Button::Help, _) => {
                let page = match self.screen {
                    ActiveScreen::Menu => self.menu.title_and_keys(),
                    _ => self.screen_page(),
                };
                let panel = self.canvas.panel();
                let text = self
                    .selected_game()
                    .map_or(item.help().into(), |it| it.help_on(panel, settings));
                self.make_room();
                let demonstrated = self.selected_game().filter(|_| self.has_room_for_a_tutorial());
                self.overlay = Some(Overlay::help(&text, demonstrated, page, panel, self.limits))
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the step `new` towards a new game, unless there is an unfinished game to offer first.
    pub(super) fn offer_resume_or(&mut self, new: NextStep) -> Result<(), Error> {
        if !self.selected_game().is_some_and(|entry| self.has_unfinished(entry)) {
            return self.follow(new);
        }
        self.screen = ActiveScreen::Question(QuestionScreen::go_on(new));
        Ok(())
    }

    /// Asks whether to erase what the selected game remembers, if that is anything.
    pub(super) fn offer_to_erase_memory(&mut self) {
        if self.has_memory() {
            self.screen = ActiveScreen::Question(QuestionScreen::erase_memory());
        }
    }

    /// Takes the step that an answer to a question leads to.
    pub(super) fn follow(&mut self, next: NextStep) -> Result<(), Error> {
        let line = self.settings_line();
        let (entry, settings) = (self.selected_game(), &mut self.settings[line]);
        match (next, entry) {
            (NextStep::PowerOff, _) => {
                self.wants_power_off = true;
                self.leave();
            }
            (NextStep::EraseMemory, _) => {
                self.erase_memory();
                self.leave();
            }
            (NextStep::Cancel, _) | (_, None) => self.leave(),
            (NextStep::GoOn, Some(entry)) => self.resume(entry)?,
            (
                NextStep::New,
                Some(entry @ &Entry { players: PlayerSettings::Two { players, .. }, .. }),
            ) if entry.plays_itself() => {
                self.screen = ActiveScreen::Question(QuestionScreen::players(players, settings));
            }
            (NextStep::AskSkill(sides), _) => {
                self.screen = ActiveScreen::Question(QuestionScreen::skill(sides, settings))
            }
            (NextStep::StartWith(sides, words), Some(entry)) => {
                for (side, word) in sides.into_iter().zip(words) {
                    self.saved.change_setting(side, word, settings)?;
                }
                self.start(entry)?;
            }
            (NextStep::New | NextStep::Start, Some(entry)) => self.start(entry)?,
        }
        Ok(())
    }

    /// Moves attract mode on. It alternates between a game and a high score table, if there are any
    /// tables.
    pub(super) fn next_demo(&mut self) {
        // Free the last demo before starting the next, to save memory.
        let was_a_game = matches!(
            core::mem::replace(&mut self.screen, ActiveScreen::Menu),
            ActiveScreen::Demo(_)
        );
        self.make_room();
        self.invalidate_page();
        let has_games = self.games.entries().iter().any(|entry| entry.plays_itself());
        if (was_a_game || !has_games)
            && let Some(table) = TableScreen::for_attract_mode(
                &self.games,
                &self.settings,
                &self.saved,
                self.tables_shown,
            )
        {
            self.screen = ActiveScreen::DemoTable(Box::new(table));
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
            Some(demo) => self.screen = ActiveScreen::Demo(Box::new(demo)),
            None if !has_games => self.idle_ticks = 0,
            None => {}
        }
        self.demos_shown += 1;
    }
}
