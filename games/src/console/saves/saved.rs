//! What the console remembers between runs. The platform stores it.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::ops::Deref;

use dot64_core::Error;

use super::score_table::ScoreTable;
use crate::engine::settings::{Setting, Settings};

/// Values by game, then by key. Games and keys that this version does not know are kept.
pub type ByGame<T> = BTreeMap<String, BTreeMap<String, T>>;

/// The settings that the user has changed, the high scores, and the unfinished games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    /// Values by the setting's name, as `--set` would take them. The console's own settings are
    /// under the game `console`.
    pub settings: ByGame<String>,
    /// The high score tables. A table's key is `standard`, or else the settings that differ from
    /// their defaults, such as `edges=walls speed=7`. With a user's level file, `#` and a
    /// fingerprint of its text follow. If the lowest score ranks first, `fewest: ` comes before.
    pub records: ByGame<ScoreTable>,
    /// The journal of each unfinished turn-based game, by the game's name. Store the text as it is.
    pub unfinished: BTreeMap<String, String>,
}

/// A console's [`Saved`] data, with a flag that every change sets. Finding out whether there is
/// anything to store therefore needs no second copy and no comparison.
pub(crate) struct Saves {
    saved: Saved,
    has_changed: bool,
}

impl Deref for Saves {
    type Target = Saved;

    fn deref(&self) -> &Saved {
        &self.saved
    }
}

impl Saves {
    pub(crate) fn new(saved: Saved) -> Self {
        Self { saved, has_changed: false }
    }

    /// Returns the data to be changed. Call this only for a real change, since it makes the
    /// platform store the saves again.
    pub(crate) fn edit(&mut self) -> &mut Saved {
        self.has_changed = true;
        &mut self.saved
    }

    pub(crate) fn take_changed(&mut self) -> Option<&Saved> {
        core::mem::take(&mut self.has_changed).then_some(&self.saved)
    }

    /// Changes a setting and saves it. Nothing is saved if it has that value already, so that it
    /// keeps following the panel.
    pub(crate) fn change_setting(
        &mut self,
        setting: &Setting,
        text: &str,
        settings: &mut Settings,
    ) -> Result<(), Error> {
        if settings.get(setting.name).is_some_and(|value| value.to_string() == text) {
            return Ok(());
        }
        settings.pick(setting, text)?;
        self.store_setting(setting, settings);
        Ok(())
    }

    /// Saves the value that a setting has now.
    pub(crate) fn store_setting(&mut self, setting: &Setting, settings: &Settings) {
        if let Some(value) = settings.get(setting.name) {
            let values = self.edit().settings.entry(settings.owner().into()).or_default();
            values.insert(setting.name.into(), value.to_string());
        }
    }

    /// Removes the saved values of these settings. Those that this version does not know stay.
    pub(crate) fn forget_settings(&mut self, settings: &Settings) {
        let by_game = &mut self.edit().settings;
        if let Some(kept) = by_game.get_mut(settings.owner()) {
            kept.retain(|name, _| {
                !settings.iter().any(|(each, _)| each.name.eq_ignore_ascii_case(name))
            });
            if kept.is_empty() {
                by_game.remove(settings.owner());
            }
        }
    }
}
