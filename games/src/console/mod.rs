//! The console: everything around a game's rules, shared by all platforms.
//!
//! | Folder | Holds |
//! |---|---|
//! | `input/` | Events, keys, and the keymap that binds keys to buttons |
//! | `screens/` | The menu and the other screens, and the navigation between them |
//! | `game/` | The game in play: its pace, countdown, pause menu and ending |
//! | `saves/` | Saved settings, high scores, unfinished games and memories |
//! | `widgets/` | The lists, labels and icons that screens are made of |

mod catalogue;
mod config;
mod game;
mod input;
mod level_files;
mod moment;
mod own_settings;
mod saves;
mod scene;
mod screens;
mod sound;
#[cfg(test)]
mod tests;
mod time;
mod timer;
mod widgets;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;

pub use catalogue::Catalogue;
pub use config::{Config, PanelSource};
use dot64_core::Error;
use game::session::Session;
pub use input::event::{Event, TimeControl};
use input::held::HeldButtons;
pub use input::key::Key;
pub use input::keymap::Keymap;
pub use input::terminal::TerminalKeys;
pub use saves::ranked_scores::RankedScore;
use saves::saved::Saves;
pub use saves::saved::{ByGame, Saved};
pub use saves::score_table::ScoreTable;
use saves::streaks::Streaks;
pub use saves::writer::{SaveWriter, Slot, Storage};
pub use scene::Scene;
use screens::ActiveScreen;
use screens::help::Overlay;
use screens::menu::Menu;
use screens::notices::Notices;
use sound::Sound;
pub use time::Timeline;
pub use timer::TickTimer;

use crate::engine::Limits;
use crate::engine::board::BoardView;
use crate::engine::entry::Entry;
use crate::engine::moment::Moment;
use crate::engine::page::Page;
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;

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
    /// The settings of each game in the menu's order, followed by the console's own.
    settings: Vec<Settings>,
    /// The menu outlives its screen, since its selected line says which game is being set up or
    /// played.
    menu: Menu,
    screen: ActiveScreen,
    overlay: Option<Overlay>,
    /// The page of the menu or the settings screen. Front ends ask for it at every frame, and
    /// making it reads every high score table and level file. See [`Console::invalidate_page`].
    cached_page: OnceCell<Page>,
    /// The games that the player has left unfinished, at most one of each.
    #[expect(clippy::vec_box, reason = "a session is too large to move by value")]
    suspended: Vec<Box<Session>>,
    streaks: Streaks,
    held: HeldButtons,
    notices: Notices,
    /// The warnings about games' memories that have been shown, so that none is shown twice.
    memory_warnings: Vec<String>,
    keymap: Keymap,
    /// The key that went down last, if text was being typed by then. Only that key types again
    /// while it is held, so that the Space that opened a name does not fill it.
    typing_key: Option<Key>,
    saved: Saves,
    canvas: Canvas,
    sound: Sound,
    limits: Limits,
    records_input: bool,
    /// The game that is being started, so that a panic in its start can be reported.
    starting: Option<Box<Moment>>,
    /// The seed of the next game.
    seed: u64,
    idle_ticks: u32,
    demos_shown: u64,
    tables_shown: u64,
    wants_power_off: bool,
}

impl Console {
    /// Everything that should be stored, if any of it has changed since the last call.
    pub fn take_changed_saves(&mut self) -> Option<&Saved> {
        self.saved.take_changed()
    }

    /// The map from keys to buttons.
    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// A game's settings, for level files and changes that should not be saved. A game in progress
    /// keeps the settings that it began with.
    ///
    /// # Panics
    /// If the game is not one of this console's.
    pub fn settings_mut(&mut self, entry: &Entry) -> &mut Settings {
        let line = self.line_of(entry).unwrap_or_else(|error| panic!("{error}"));
        self.invalidate_page();
        &mut self.settings[line]
    }

    /// Changes a game's setting and saves it, as the settings screen does.
    ///
    /// # Errors
    /// If the console has no such game or setting, or the setting does not accept the value.
    pub fn change_setting(&mut self, entry: &Entry, name: &str, text: &str) -> Result<(), Error> {
        let line = self.line_of(entry)?;
        self.invalidate_page();
        let settings = &mut self.settings[line];
        let found = settings.iter().find(|(setting, _)| setting.name == name);
        let (setting, _) = found.ok_or_else(|| settings.unknown(name))?;
        self.saved.change_setting(setting, text, settings)
    }

    /// The games of the menu.
    pub fn games(&self) -> &Catalogue {
        &self.games
    }

    /// Must be called by everything that changes the screen, the settings or the suspended games.
    fn invalidate_page(&mut self) {
        self.cached_page.take();
    }

    fn line_of(&self, entry: &Entry) -> Result<usize, Error> {
        let line = self.games.entries().iter().position(|known| known.name == entry.name);
        line.ok_or_else(|| Error::new(format_args!("this console has no {}", entry.name)))
    }

    /// The index of the console's own settings, which is also their line in the menu.
    fn own_line(&self) -> usize {
        self.games.entries().len()
    }

    /// The index of the settings that belong to the menu's selected line.
    fn settings_line(&self) -> usize {
        self.menu.line().min(self.own_line())
    }

    /// Everything that should be stored for the next run.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Whether two people are playing at the same time, so that each needs buttons of their own.
    pub(crate) fn needs_two_pads(&self) -> bool {
        self.overlay.is_none() && self.session().is_some_and(Session::needs_two_pads)
    }

    /// Whether the user is typing text, so that letters are characters and not buttons. A then
    /// confirms, B erases and Back cancels.
    pub fn is_typing(&self) -> bool {
        matches!(&self.screen, ActiveScreen::Settings(screen) if screen.is_typing())
            || self.is_entering_initials()
    }

    fn is_entering_initials(&self) -> bool {
        self.session().is_some_and(Session::is_entering_initials)
    }

    /// The game in play, which a demo in attract mode is not.
    fn session(&self) -> Option<&Session> {
        if let ActiveScreen::Game(session) = &self.screen { Some(session) } else { None }
    }

    /// Call this instead of [`Console::tick`] while something else is using the panel. The console
    /// stands still and is silent, and a real-time game later resumes with a countdown.
    pub fn stand_by(&mut self) {
        self.sound = Sound::default();
        self.saved.flush_memory();
        if let ActiveScreen::Game(session) = &mut self.screen
            && !session.runner().is_decided()
        {
            session.interrupt();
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

    /// The board of the game or demo that is being shown, if any.
    pub fn board(&self) -> Option<BoardView<'_>> {
        match &self.screen {
            ActiveScreen::Game(session) => Some(session.playfield.board()),
            ActiveScreen::Demo(demo) => Some(demo.playfield.board()),
            _ => None,
        }
    }

    /// Adds "Power off" to the menu. The console asks the user to confirm it.
    pub fn offer_power_off(&mut self) {
        let line = self.menu.line();
        self.menu = Menu::new(&self.games, true);
        self.menu.select(line);
        self.invalidate_page();
    }

    /// Returns true once, after the user has chosen to switch the machine off.
    pub fn take_power_off(&mut self) -> bool {
        core::mem::take(&mut self.wants_power_off)
    }

    /// Shows a warning on the page. It also scrolls across the panel once nobody is playing.
    pub fn warn(&mut self, message: &str) {
        self.notices.add(message);
    }
}
