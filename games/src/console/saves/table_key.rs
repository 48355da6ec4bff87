//! The key under which a high score table is saved. It names the settings that the scores were won
//! with, and has a fingerprint of any level file of the user's.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Bound;

use super::ranking::Ranking;
use super::saved::{Saved, Saves};
use super::score_table::ScoreTable;
use crate::engine::digest::digest;
use crate::engine::entry::Entry;
use crate::engine::settings::{Setting, Settings};
use crate::engine::sort::sort_by_key;

pub(super) const STANDARD: &str = "standard";
/// Separates a key's settings from the fingerprint of a user's level file.
const FINGERPRINT_MARK: &str = " #";
const ALL_LEVELS: usize = usize::MAX;

/// One game's tables, by key.
pub(super) type Tables = BTreeMap<String, ScoreTable>;

/// Identifies the high score table for one game with one choice of settings.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct TableKey {
    game: &'static str,
    pub(crate) name: String,
    /// Whether an old table with the same settings and no fingerprint may belong to this level
    /// file.
    may_inherit: bool,
}

impl TableKey {
    /// The key for these settings. It leaves out default values, so that keys stay the same when a
    /// game gains a setting.
    pub(crate) fn of(entry: &Entry, settings: &Settings, saved: &Saved) -> Self {
        Self::with_ranking(Ranking::of_game(entry), settings, saved)
    }

    pub(super) fn with_ranking(ranking: Ranking, settings: &Settings, saved: &Saved) -> Self {
        let onward =
            settings.has_numbered_levels().then(|| Self::new(ranking, settings, ALL_LEVELS));
        let onward = onward.filter(|key| key.table(saved).is_some());
        onward.unwrap_or_else(|| Self::new(ranking, settings, 0))
    }

    /// Moves the table to a key whose fingerprint covers the later levels too. The scores of a game
    /// that goes on to those levels depend on them, but that is known only once a game has done so.
    pub(super) fn cover_later_levels(&mut self, settings: &Settings, saved: &mut Saves) {
        let old = core::mem::replace(self, Self::new(self.ranking(), settings, ALL_LEVELS));
        if self.table(saved).is_none()
            && let Some(tables) = saved.edit().records.get_mut(self.game)
            && let Some(table) = tables.remove(&old.name)
        {
            tables.insert(self.name.clone(), table);
        }
    }

    fn new(ranking: Ranking, settings: &Settings, later_levels: usize) -> Self {
        let mut name = changed_settings(settings);
        let has_file = settings.files_in_use().next().is_some();
        // A numbered level has a fingerprint of its own, so that it keeps its records when another
        // level of its file is edited.
        let of_level = settings.level_fingerprint(later_levels);
        let may_inherit = has_file
            && ranking == Ranking::HighestFirst
            && of_level.is_none()
            && !names_built_in_level(settings, &name);
        let of_files = || digest(settings.files_in_use().flat_map(|file| file.text.lines()));
        if let Some(fingerprint) = of_level.or_else(|| has_file.then(of_files)) {
            name += &format!("{FINGERPRINT_MARK}{fingerprint:08x}");
        }
        name.insert_str(0, ranking.key_prefix());
        Self { game: settings.owner(), name, may_inherit }
    }

    pub(super) fn ranking(&self) -> Ranking {
        Ranking::of_key(&self.name)
    }

    pub(crate) fn table<'a>(&self, saved: &'a Saved) -> Option<&'a ScoreTable> {
        let tables = saved.records.get(self.game)?;
        tables.get(&self.name).or_else(|| self.inherited(tables))
    }

    /// The table, which is added if there is none. This allocates only when it adds one.
    pub(crate) fn table_mut<'a>(&self, saved: &'a mut Saved) -> &'a mut ScoreTable {
        let tables = value_mut(&mut saved.records, self.game, Tables::new());
        value_mut(tables, &self.name, ScoreTable::new(self.ranking()))
    }

    /// The table that an older version saved for this level file without a fingerprint. It belongs
    /// to whichever version of the file is played first.
    pub(super) fn inherited<'a>(&self, tables: &'a Tables) -> Option<&'a ScoreTable> {
        let (plain, _) = self.name.rsplit_once(FINGERPRINT_MARK).filter(|_| self.may_inherit)?;
        tables.get(plain).filter(|_| !has_versions(tables, plain))
    }

    /// Assigns an old record with no fingerprint to this version of the level.
    pub(super) fn claim_inherited(&self, saved: &mut Saves) {
        if let Some(table) = saved.records.get(self.game).and_then(|all| self.inherited(all)) {
            let table = table.clone();
            *self.table_mut(saved.edit()) = table;
        }
    }
}

/// The main part of a key: the settings that differ from their defaults.
pub(super) fn changed_settings(settings: &Settings) -> String {
    let changed = settings
        .iter()
        .filter(|(setting, value)| setting.affects_records && **value != setting.default);
    let words: Vec<_> =
        changed.map(|(setting, value)| format!("{}={value}", setting.name)).collect();
    let mut words: Vec<_> = words.iter().map(String::as_str).collect();
    sort_by_key(&mut words, |&word| word);
    if words.is_empty() { STANDARD.into() } else { words.join(" ") }
}

/// Works like `entry(key).or_insert(empty)`, but copies the key only if the map lacks it.
fn value_mut<'a, T>(map: &'a mut BTreeMap<String, T>, key: &str, empty: T) -> &'a mut T {
    if !map.contains_key(key) {
        map.insert(key.into(), empty);
    }
    map.get_mut(key).unwrap_or_else(|| unreachable!("the key has just been added"))
}

/// Whether any table has the settings `plain` followed by a fingerprint.
pub(super) fn has_versions(records: &Tables, plain: &str) -> bool {
    // The keys are sorted, so those that begin with `plain` come right after it.
    let later = records.range::<str, _>((Bound::Excluded(plain), Bound::Unbounded));
    let mut similar = later.map(|(name, _)| name).take_while(|name| name.starts_with(plain));
    similar.any(|name| split_key(name).0 == plain)
}

/// Whether a key's settings name a built-in level. A user's file may have the same name as one, and
/// a table without a fingerprint then belongs to the built-in level.
pub(super) fn names_built_in_level(settings: &Settings, plain: &str) -> bool {
    settings.iter().any(|(setting, _)| {
        let built_in = setting.format.map_or(&[][..], |format| format.built_in);
        let value = value_in(plain, setting);
        built_in.iter().any(|&(name, _)| Some(name) == value)
    })
}

/// The value that a record's key gives to a setting. The name of a level may contain spaces.
pub(super) fn value_in<'a>(plain: &'a str, setting: &Setting) -> Option<&'a str> {
    let words = plain.match_indices(' ').map(|(at, _)| &plain[at + 1..]);
    let after_name = |rest: &'a str| rest.strip_prefix(setting.name)?.strip_prefix('=');
    let rest = [plain].into_iter().chain(words).find_map(after_name)?;
    let next_setting = rest.find('=').and_then(|equals| rest[..equals].rfind(' '));
    Some(&rest[..next_setting.unwrap_or(rest.len())])
}

/// Splits a key into its settings and its fingerprint, which may be empty.
pub(super) fn split_key(name: &str) -> (&str, &str) {
    let name = &name[Ranking::of_key(name).key_prefix().len()..];
    name.rsplit_once(FINGERPRINT_MARK).unwrap_or((name, ""))
}
