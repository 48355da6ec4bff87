//! What a platform says about its console, once, at the start.

use alloc::vec::Vec;

use super::runtime::Keymap;
use super::saved::Saved;
use crate::builtin::Catalogue;
use crate::engine::Limits;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;
use dot64_core::PanelSpec;

/// Who chooses the panel that the console draws for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelSource {
    /// The panel is real, and cannot change.
    Hardware(PanelSpec),
    /// The panel is one of the console's settings. A panel that is given here replaces the saved
    /// one.
    Simulated(Option<PanelSpec>),
}

/// Everything that [`Console::new`](super::Console::new) needs.
pub struct Config {
    /// The games of the menu.
    pub games: Catalogue,
    /// The seed of the first game. Each later game gets the next number.
    pub seed: u64,
    /// By default, the bare 8x8 matrix.
    pub panel: PanelSource,
    /// What the machine can afford.
    pub limits: Limits,
    /// Which key is which button.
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
        let index = self.settings.iter().position(|settings| settings.owner() == entry.name);
        let index = index.unwrap_or_else(|| {
            self.settings.push(entry.settings());
            self.settings.len() - 1
        });
        &mut self.settings[index]
    }
}
