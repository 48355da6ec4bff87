//! The configuration that a platform gives its console, and the constructor that reads it.

use alloc::format;
use alloc::vec::Vec;
use core::cell::OnceCell;

use dot64_core::PanelSpec;

use super::catalogue::Catalogue;
use super::input::held::HeldButtons;
use super::input::keymap::Keymap;
use super::saves::saved::{Saved, Saves};
use super::saves::streaks::Streaks;
use super::screens::ActiveScreen;
use super::screens::menu::Menu;
use super::screens::notices::Notices;
use super::sound::Sound;
use super::{Console, own_settings};
use crate::engine::Limits;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;

/// Who chooses the panel that the console draws for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelSource {
    /// The panel is real, and cannot change.
    Hardware(PanelSpec),
    /// The panel is real, and a simulator shows its pictures there.
    Linked(PanelSpec),
    /// The panel is one of the console's settings. A panel that is given here replaces the saved
    /// one.
    Simulated(Option<PanelSpec>),
}

impl PanelSource {
    /// The panel, for a program that has no saved choice of one.
    pub fn panel(self) -> PanelSpec {
        match self {
            Self::Hardware(panel) | Self::Linked(panel) => panel,
            Self::Simulated(panel) => panel.unwrap_or_default(),
        }
    }
}

/// Everything that [`Console::new`] needs.
pub struct Config {
    /// The games of the menu.
    pub games: Catalogue,
    /// The seed of the first game. Each later game gets the next number.
    pub seed: u64,
    /// The panel to draw for. The default is the bare 8x8 matrix.
    pub panel: PanelSource,
    /// The limits on the machine's memory, and on its work in one tick.
    pub limits: Limits,
    /// Whether every game's input is recorded, so that the game can go back in time and give its
    /// [`Console::moment`]. Recording allocates during play. It has no effect in a browser or on a
    /// microcontroller.
    pub records_input: bool,
    /// The map from keys to buttons.
    pub keymap: Keymap,
    /// What an earlier run saved. A setting that is no longer valid is reported and not used, but
    /// stays saved. A damaged unfinished game is reported and dropped.
    pub saved: Saved,
    /// Settings that replace the defaults of some games. The user's level files are added here,
    /// through [`Config::settings_mut`], so that saved settings can name them.
    pub settings: Vec<Settings>,
}

impl Config {
    /// A console with these games, the bare 8x8 matrix, the default keys and nothing saved.
    pub fn new(games: Catalogue, seed: u64) -> Self {
        Self {
            games,
            seed,
            panel: PanelSource::Hardware(PanelSpec::BARE),
            limits: Limits::default(),
            records_input: false,
            keymap: Keymap::default(),
            saved: Saved::default(),
            settings: Vec::new(),
        }
    }

    /// [`Config::new`] with the built-in games.
    pub fn built_in(seed: u64) -> Self {
        Self::new(Catalogue::built_in(), seed)
    }

    /// The settings that a game will start with.
    pub fn settings_mut(&mut self, entry: &Entry) -> &mut Settings {
        let index = self.settings.iter().position(|settings| settings.owner() == entry.save_name());
        let index = index.unwrap_or_else(|| {
            self.settings.push(entry.settings());
            self.settings.len() - 1
        });
        &mut self.settings[index]
    }
}

impl Console {
    /// Makes a console that shows its menu.
    pub fn new(config: Config) -> Self {
        let Config {
            games,
            seed,
            panel,
            limits,
            records_input,
            keymap,
            saved,
            settings: mut given,
        } = config;
        let game_settings = games.entries().iter().map(|entry| {
            let index = given.iter().position(|settings| settings.owner() == entry.save_name());
            let mut settings = index.map_or_else(|| entry.settings(), |it| given.swap_remove(it));
            settings.use_preset(&(entry.preset)(PanelSpec::BARE));
            settings
        });
        let own = own_settings::new(matches!(panel, PanelSource::Simulated(_)));
        let mut console = Self {
            settings: game_settings.chain([own]).map(|each| each.within(limits)).collect(),
            menu: Menu::new(&games, false),
            games,
            held: HeldButtons::default(),
            screen: ActiveScreen::Menu,
            overlay: None,
            cached_page: OnceCell::new(),
            suspended: Vec::new(),
            streaks: Streaks::default(),
            notices: Notices::default(),
            memory_warnings: Vec::new(),
            keymap,
            typing_key: None,
            saved: Saves::new(saved),
            canvas: Canvas::default(),
            sound: Sound::default(),
            limits,
            records_input,
            starting: None,
            seed,
            idle_ticks: 0,
            demos_shown: 0,
            tables_shown: 0,
            wants_power_off: false,
        };
        console.apply_saved();
        if let PanelSource::Hardware(panel)
        | PanelSource::Linked(panel)
        | PanelSource::Simulated(Some(panel)) = panel
        {
            console.set_panel(panel);
        }
        console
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
}
