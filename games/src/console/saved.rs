//! What the console remembers between runs. The front end does the storing.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::ops::Deref;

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

/// A console's [`Saved`] data, with a flag that every change sets. Finding out whether there is
/// anything to store therefore needs no second copy and no comparison.
#[derive(Default)]
pub(super) struct Saves {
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
    pub(super) fn new(saved: Saved) -> Self {
        Self { saved, has_changed: false }
    }

    /// Call this only to make a change, since it has the platform store the saves again.
    pub(super) fn edit(&mut self) -> &mut Saved {
        self.has_changed = true;
        &mut self.saved
    }

    pub(super) fn take_changed(&mut self) -> Option<&Saved> {
        core::mem::take(&mut self.has_changed).then_some(&self.saved)
    }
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
