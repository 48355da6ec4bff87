//! Levels that are played in order, as those of a user's game are.
//!
//! The built-in levels of such a game are one text, and are named `1`, `2` and so on. Unlike the
//! levels of the built-in games, they change whenever the game's author edits them, so records and
//! journals name them by a fingerprint.

use alloc::string::{String, ToString};
use core::iter;

use super::Settings;
use super::setting::Setting;
use super::source::ChosenLevel;

/// The level that is offered after a win.
#[derive(Clone, Debug)]
pub(crate) struct NextLevel {
    pub(crate) setting: &'static Setting,
    pub(crate) name: String,
    /// Whether the last level has been won, so that this is the first one again.
    pub(crate) wraps: bool,
}

impl NextLevel {
    /// The words for the button that starts this level.
    pub(crate) fn hint(&self) -> &'static str {
        if self.wraps { "first level" } else { "next level" }
    }
}

impl Settings {
    pub(crate) fn has_numbered_levels(&self) -> bool {
        self.iter().any(|(setting, _)| setting.numbered().is_some())
    }

    /// The setting that chooses among numbered levels, if the game has one, and the chosen level.
    pub(crate) fn numbered_level(&self) -> Option<(&'static Setting, ChosenLevel<'_>)> {
        let (setting, _) = self.iter().find(|(setting, _)| setting.numbered().is_some())?;
        Some((setting, self.level(setting)?))
    }

    /// A hash of the chosen level and of up to this many levels after it, or `None` if the game's
    /// levels are not numbered.
    pub(crate) fn level_fingerprint(&self, later_levels: usize) -> Option<u32> {
        let (setting, level) = self.numbered_level()?;
        let hashes = (setting.numbered()?.hashes)(level).take(later_levels.saturating_add(1));
        hashes.reduce(|all, hash| all.wrapping_mul(0x0100_0193) ^ hash)
    }

    /// The level after the chosen one in its file, or `None` if the file has no other level.
    pub(crate) fn next_level(&self) -> Option<NextLevel> {
        let (setting, level) = self.numbered_level()?;
        let count = (setting.numbered()?.count)(level.source.text);
        let index = (level.index + 1).checked_rem(count).filter(|_| count > 1)?;
        Some(NextLevel { setting, name: self.name_beside(setting, index), wraps: index == 0 })
    }

    /// Chooses the first level of the chosen file that is not as it was in the settings `before`,
    /// so that an editor shows the level that its user is working on.
    pub fn choose_edited_level(&mut self, before: &Self) {
        let edited = || {
            let ((setting, new), (_, old)) = (self.numbered_level()?, before.numbered_level()?);
            let hashes = setting.numbered().filter(|_| new.source.path == old.source.path)?.hashes;
            let old = hashes(ChosenLevel { index: 0, ..old }).map(Some).chain(iter::repeat(None));
            let mut pairs = hashes(ChosenLevel { index: 0, ..new }).zip(old);
            let index = pairs.position(|(new, old)| Some(new) != old)?;
            Some((setting, self.name_beside(setting, index)))
        };
        if let Some((setting, name)) = edited() {
            self.choose(setting, &name);
        }
    }

    /// The name of the level with this index, in the file of the level that `setting` names.
    fn name_beside(&self, setting: &Setting, index: usize) -> String {
        let file = self.files_in_use().find(|file| file.suits(setting));
        file.map_or_else(|| (index + 1).to_string(), |file| file.level_name(index))
    }
}
