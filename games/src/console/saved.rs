//! What the console remembers between runs. The front end does the storing.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};

use super::high_scores::ScoreTable;
use crate::engine::settings::{Setting, Settings};

/// Values by game, then by key. Games and keys that this version does not know are kept.
pub type ByGame<T> = BTreeMap<String, BTreeMap<String, T>>;

/// Changed settings, records, and unfinished games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// By setting, as `--set` would take them. The console's own are under `console`.
    pub settings: ByGame<String>,
    /// The high scores, by difficulty: `standard`, or the settings that differ from their defaults, such as
    /// `edges=walls speed=7`. With a user's level, `#` and a fingerprint of its text follow.
    pub records: ByGame<ScoreTable>,
    /// By game: a turn-based game that is not finished, as text to be stored as it is.
    pub unfinished: BTreeMap<String, String>,
}

impl Saved {
    pub(super) fn keep_setting(&mut self, settings: &Settings, setting: &Setting) {
        if let Some(value) = settings.get(setting.name) {
            let kept = self.settings.entry(settings.owner().into()).or_default();
            kept.insert(setting.name.into(), value.to_string());
        }
    }

    pub(super) fn forget_settings(&mut self, settings: &Settings) {
        if let Some(kept) = self.settings.get_mut(settings.owner()) {
            kept.retain(|name, _| {
                !settings.iter().any(|(each, _)| each.name.eq_ignore_ascii_case(name))
            });
            if kept.is_empty() {
                self.settings.remove(settings.owner());
            }
        }
    }
}
