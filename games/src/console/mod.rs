//! Everything that is not rules: the menu, settings, pause, help, endings and records.
//!
//! This file is the way in and the switch between screens; each screen has a file of its own.

mod account;
mod attract;
mod card;
mod celebration;
mod clock;
mod config;
mod countdown;
mod editor;
mod ending;
mod held;
mod high_scores;
#[rustfmt::skip]
mod icons;
mod initials;
mod lesson;
mod list;
mod menu;
mod naming;
mod navigation;
mod notices;
mod own_settings;
mod pause;
mod playfield;
mod question;
mod records;
mod reload;
pub(crate) mod runtime;
mod saved;
mod score_display;
mod scoreboard;
mod session;
mod sheet;
mod sound;
mod spinner;
mod starting;
mod streaks;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::builtin::Catalogue;
use crate::engine::Limits;
use crate::engine::board::BoardView;
use crate::engine::entry::Entry;
use crate::engine::page::Page;
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;
use attract::Demo;
pub use config::{Config, PanelSource};
use dot64_core::Error;
use dot64_core::PanelSpec;
use editor::Editor;
use held::Held;
pub use high_scores::ScoreTable;
use menu::Menu;
use notices::Notices;
use question::Question;
use runtime::{Key, Keymap, Scene};
use saved::Saves;
pub use saved::{ByGame, Saved};
use session::{Session, State};
use sheet::Sheet;
use sound::Sound;
use streaks::Streaks;
pub use tables::Placing;
use tables::TableScreen;

enum Screen {
    Menu,
    Question(Question),
    Settings(Editor),
    Game(Box<Session>),
    Table(Box<TableScreen>),
    Demo(Box<Demo>),
    /// A table between two games of attract mode.
    DemoTable(Box<TableScreen>),
}

/// The whole console. A platform is a short loop around one: it hands over events, makes the ticks
/// that are due, shows the scene, and stores the saves when they change.
///
/// ```
/// use core::time::Duration;
/// use dot64_games::platform::{Config, Console, Event, Key, TickTimer};
///
/// let mut console = Console::new(Config::built_in(1));
/// let mut timer = TickTimer::default();
/// for (ms, event) in [(0, Event::Key(Key::Enter)), (20, Event::KeyRelease(Key::Enter))] {
///     console.handle(event);
///     for _ in 0..timer.ticks_due(Duration::from_millis(ms), true) {
///         console.tick();
///     }
///     if let Some(_saved) = console.take_changed_saves() {
///         // A `SaveWriter` stores them.
///     }
/// }
/// assert_eq!(console.scene().page().unwrap().title, "Snake");
/// ```
pub struct Console {
    games: Catalogue,
    /// Of each game, and then the console's own.
    settings: Vec<Settings>,
    /// Its selection is also the game being set up or played.
    menu: Menu,
    screen: Screen,
    sheet: Option<Sheet>,
    /// Games that were left unfinished, at most one of each.
    #[expect(clippy::vec_box, reason = "they come from the screen, and go back there")]
    kept: Vec<Box<Session>>,
    streaks: Streaks,
    held: Held,
    notices: Notices,
    keymap: Keymap,
    /// The key that went down last, if text was being typed by then. Only that key types again
    /// while it is held, so that the Space that opened a name does not fill it.
    typing_key: Option<Key>,
    saved: Saves,
    canvas: Canvas,
    sound: Sound,
    limits: Limits,
    /// Of the next game.
    seed: u64,
    idle_ticks: u32,
    demos_shown: u64,
    tables_shown: u64,
    wants_power_off: bool,
}

impl Console {
    /// Makes a console that shows its menu.
    pub fn new(config: Config) -> Self {
        let Config { games, seed, panel, limits, keymap, saved, settings: mut given } = config;
        let game_settings = games.entries().iter().map(|entry| {
            let index = given.iter().position(|settings| settings.owner() == entry.name);
            let mut settings = index.map_or_else(|| entry.settings(), |it| given.swap_remove(it));
            settings.use_preset(&(entry.preset)(PanelSpec::BARE));
            settings
        });
        let own = own_settings::new(matches!(panel, PanelSource::Simulated(_)));
        let mut console = Self {
            settings: game_settings.chain([own]).map(|each| each.within(limits)).collect(),
            menu: Menu::new(&games, false),
            games,
            held: Held::default(),
            screen: Screen::Menu,
            sheet: None,
            kept: Vec::new(),
            streaks: Streaks::default(),
            notices: Notices::default(),
            keymap,
            typing_key: None,
            saved: Saves::new(saved),
            canvas: Canvas::default(),
            sound: Sound::default(),
            limits,
            seed,
            idle_ticks: 0,
            demos_shown: 0,
            tables_shown: 0,
            wants_power_off: false,
        };
        console.apply_saved();
        if let PanelSource::Hardware(panel) | PanelSource::Simulated(Some(panel)) = panel {
            console.set_panel(panel);
        }
        console
    }

    /// What there is to show and to sound after the last tick.
    pub fn scene(&self) -> Scene<'_> {
        Scene::of(self)
    }

    /// Everything that should be stored, if any of it has changed since the last call.
    pub fn take_changed_saves(&mut self) -> Option<&Saved> {
        self.saved.take_changed()
    }

    /// Which key is which button.
    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// A game's settings, for files and changes that last only as long as this console. They start
    /// from values that suit the panel, and a game in progress keeps those that it began with.
    ///
    /// # Panics
    /// If it is not one of this console's games.
    pub fn settings_mut(&mut self, entry: &Entry) -> &mut Settings {
        let line = self.line_of(entry).unwrap_or_else(|error| panic!("{error}"));
        &mut self.settings[line]
    }

    /// The games of its menu.
    pub fn games(&self) -> &Catalogue {
        &self.games
    }

    fn line_of(&self, entry: &Entry) -> Result<usize, Error> {
        let line = self.games.entries().iter().position(|known| known.name == entry.name);
        line.ok_or_else(|| Error::new(format_args!("this console has no {}", entry.name)))
    }

    /// The console's own settings follow those of the games.
    fn own_line(&self) -> usize {
        self.games.entries().len()
    }

    fn settings_line(&self) -> usize {
        self.menu.line().min(self.own_line())
    }

    /// Applies the saved settings, and checks the saved games.
    fn apply_saved(&mut self) {
        let saved = &*self.saved;
        for settings in &mut self.settings {
            for (name, value) in saved.settings.get(settings.owner()).into_iter().flatten() {
                if let Err(error) = settings.set_saved(name, value)
                    && !own_settings::is_for_another_platform(settings, name)
                {
                    let owner = settings.owner();
                    self.notices.add(&format!("A saved setting of {owner} is not used: {error}"));
                }
            }
        }
        self.follow_panel_setting();
        (0..self.own_line()).for_each(|line| self.check_journal(self.games.entries()[line]));
    }

    /// What should be stored for the next run. It is up to date after every tick.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Goes straight into a new game.
    ///
    /// # Errors
    /// If its settings do not go together, or it is not one of this console's games.
    pub fn play(&mut self, entry: &'static Entry) -> Result<(), Error> {
        let line = self.line_of(entry)?;
        self.close_screen();
        self.menu.select(line);
        self.start(entry)
    }

    /// Goes back to the menu. A game in progress is kept, and choosing it again offers to go on.
    pub fn leave(&mut self) {
        self.close_screen();
        self.menu.select(self.menu.line());
    }

    /// Whether two people are playing at the same time, so that each needs buttons of their own.
    pub fn needs_two_pads(&self) -> bool {
        let Screen::Game(session) = &self.screen else { return false };
        let runner = &session.playfield.runner;
        let is_running = matches!(session.state, State::Countdown(_) | State::Playing);
        is_running
            && self.sheet.is_none()
            && runner.players().humans() == 2
            && clock::is_real_time(runner)
    }

    /// Whether letters are wanted as [`Input::Char`] rather than as the buttons they are mapped to.
    /// A then confirms, B erases and Back cancels.
    pub fn is_typing(&self) -> bool {
        matches!(&self.screen, Screen::Settings(editor) if editor.is_typing())
            || self.is_entering_initials()
    }

    pub(crate) fn is_entering_initials(&self) -> bool {
        matches!(&self.screen, Screen::Game(session) if matches!(session.state, State::Naming(..)))
    }

    /// Moves on by one sixtieth of a second.
    pub fn tick(&mut self) {
        let may_attract = self.may_attract();
        let (canvas, mut cue, mut is_shown) = (&mut self.canvas, None, true);
        canvas.darken();
        match (&mut self.sheet, &mut self.screen) {
            (Some(sheet), _) => sheet.tick(canvas),
            (_, Screen::Menu) => {
                self.idle_ticks = self.idle_ticks.saturating_add(1);
                is_shown = self.idle_ticks <= attract::IDLE_TICKS || !may_attract;
                if is_shown {
                    self.menu.tick(canvas);
                }
            }
            (_, Screen::Question(question)) => question.tick(canvas),
            (_, Screen::Settings(editor)) => editor.tick(canvas),
            (_, Screen::Game(session)) => {
                session.playfield.runner.hold(self.held.by_side());
                cue = session.tick(canvas, &mut self.saved);
            }
            (_, Screen::Demo(demo)) => is_shown = demo.tick(canvas),
            (_, Screen::Table(table)) => table.tick(canvas),
            (_, Screen::DemoTable(table)) => {
                table.tick(canvas);
                is_shown = !table.has_passed();
            }
        }
        if !is_shown {
            self.next_demo();
        }
        self.sound.tick(cue);
        let is_in_use = matches!(&self.screen, Screen::Game(session) if session.playfield.runner.players().humans() > 0);
        self.notices.tick(&mut self.canvas, !is_in_use);
    }

    /// Takes the place of [`Console::tick`] while something else has the panel. The console stands
    /// still and is silent, and a game that was running goes on after its countdown.
    pub fn stand_by(&mut self) {
        self.sound = Sound::default();
        if let Screen::Game(session) = &mut self.screen
            && matches!(session.state, State::Playing | State::Countdown(_))
            && !session.playfield.runner.is_decided()
        {
            session.resume();
        }
    }

    /// The panel after the last tick.
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// The pitch to sound until the next tick, in hertz.
    pub fn tone(&self) -> Option<u16> {
        self.sound.tone().filter(|_| !self.is_muted())
    }

    /// The game on show, if any.
    pub fn board(&self) -> Option<BoardView<'_>> {
        match &self.screen {
            Screen::Game(session) => Some(session.playfield.board()),
            Screen::Demo(demo) => Some(demo.playfield.board()),
            _ => None,
        }
    }

    /// The current screen in words.
    pub fn page(&self) -> Page {
        let title = self.menu.item().title();
        let mut page = match (&self.sheet, &self.screen) {
            (Some(sheet), _) => sheet.page.clone(),
            (_, Screen::Menu) => self.menu.page(|line| self.menu_note(line)),
            (_, Screen::Question(question)) => question.page(title),
            (_, Screen::Settings(editor)) => {
                editor.page(title, &self.settings[self.settings_line()])
            }
            (_, Screen::Game(session)) => scoreboard::page(session, &self.saved),
            (_, Screen::Demo(demo)) => demo.page(),
            (_, Screen::Table(table) | Screen::DemoTable(table)) => table.page(),
        };
        page.notices.extend_from_slice(self.notices.texts());
        page
    }

    fn menu_note(&self, line: usize) -> String {
        let Some(entry) = self.games.entries().get(line) else { return String::new() };
        let settings = &self.settings[line];
        if self.has_unfinished(entry) {
            return "unfinished".into();
        }
        let tables = records::list(settings, &self.saved);
        match tables.first().and_then(|it| Some((it.is_current, it.table.best()?))) {
            Some((true, best)) => format!("best {best}"),
            Some((false, best)) => format!("other best {best}"),
            None => String::new(),
        }
    }

    /// Adds a last line to the menu, for switching the machine off. It asks first.
    pub fn offer_power_off(&mut self) {
        let line = self.menu.line();
        self.menu = Menu::new(&self.games, true);
        self.menu.select(line);
    }

    /// True once, after the user has chosen to switch the machine off.
    pub fn take_power_off(&mut self) -> bool {
        core::mem::take(&mut self.wants_power_off)
    }

    /// Tells the user of something that went wrong, without getting in the way of a game.
    pub fn warn(&mut self, message: &str) {
        self.notices.add(message);
    }
}
