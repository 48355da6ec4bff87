//! Tables of high scores, each filed under the settings and the level that they were won with.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::high_scores::ScoreTable;
use super::saved::{Saved, Saves};
use crate::engine::digest::digest;
use crate::engine::entry::PlayerSettings;
use crate::engine::settings::{Setting, Settings};
use crate::render::text::capitalised;

const STANDARD: &str = "standard";
/// Comes before the fingerprint of a user's level.
const MARK: &str = " #";

/// Those of one game, by difficulty.
type Tables = BTreeMap<String, ScoreTable>;

/// Where the table of some settings is filed.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Key {
    game: &'static str,
    name: String,
    /// Whether a record under the same name without a fingerprint would be this level's.
    may_inherit: bool,
}

impl Key {
    /// Leaves out defaults, so that a record keeps its key when a game gains a setting.
    pub(super) fn of(settings: &Settings) -> Self {
        let changed = settings
            .iter()
            .filter(|(setting, value)| setting.affects_records && **value != setting.default);
        let mut words: Vec<_> =
            changed.map(|(setting, value)| format!("{}={value}", setting.name)).collect();
        words.sort();
        let mut name = if words.is_empty() { STANDARD.into() } else { words.join(" ") };
        let has_file = settings.files_in_use().next().is_some();
        let may_inherit = has_file && !names_built_in_level(settings, &name);
        if has_file {
            let text = settings.files_in_use().flat_map(|file| file.text.lines());
            name += &format!("{MARK}{:08x}", digest(text));
        }
        Self { game: settings.owner(), name, may_inherit }
    }

    pub(super) fn table<'a>(&self, saved: &'a Saved) -> Option<&'a ScoreTable> {
        let tables = saved.records.get(self.game)?;
        tables.get(&self.name).or_else(|| self.inherited(tables))
    }

    /// Adds an empty table if there is none. Only that allocates.
    pub(super) fn table_mut<'a>(&self, saved: &'a mut Saved) -> &'a mut ScoreTable {
        value_mut(value_mut(&mut saved.records, self.game), &self.name)
    }

    /// A record from before levels had fingerprints belongs to the first version that is played.
    fn inherited<'a>(&self, tables: &'a Tables) -> Option<&'a ScoreTable> {
        let (plain, _) = self.name.rsplit_once(MARK).filter(|_| self.may_inherit)?;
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

/// As `entry(key).or_default()`, which would copy the key even where the map has it.
fn value_mut<'a, T: Default>(map: &'a mut BTreeMap<String, T>, key: &str) -> &'a mut T {
    if !map.contains_key(key) {
        map.insert(key.into(), T::default());
    }
    map.get_mut(key).unwrap_or_else(|| unreachable!("the key has just been added"))
}

fn has_versions(records: &Tables, plain: &str) -> bool {
    // The keys are in order, so the versions of a level come together.
    let start = format!("{plain}{MARK}");
    let names = records.range(start.clone()..).map(|(name, _)| name);
    names.take_while(|name| name.starts_with(&start)).any(|name| split(name).0 == plain)
}

/// A user's level may have the name of one that was built in later. A record under that name
/// without a fingerprint is the built-in level's.
fn names_built_in_level(settings: &Settings, plain: &str) -> bool {
    settings.iter().any(|(setting, _)| {
        let built_in = setting.format.map_or(&[][..], |format| format.built_in);
        let value = value_in(plain, setting);
        built_in.iter().any(|&(name, _)| Some(name) == value)
    })
}

/// The value that a record's key gives to a setting. The name of a level may contain spaces.
fn value_in<'a>(plain: &'a str, setting: &Setting) -> Option<&'a str> {
    let words = plain.match_indices(' ').map(|(at, _)| &plain[at + 1..]);
    let after_name = |rest: &'a str| rest.strip_prefix(setting.name)?.strip_prefix('=');
    let rest = [plain].into_iter().chain(words).find_map(after_name)?;
    let next_setting = rest.find('=').and_then(|equals| rest[..equals].rfind(' '));
    Some(&rest[..next_setting.unwrap_or(rest.len())])
}

/// One of a game's tables, as the menu and the records screen list it.
pub(super) struct Listed<'a> {
    pub(super) name: &'a str,
    pub(super) table: &'a ScoreTable,
    /// Whether it is the one to beat with the present settings.
    pub(super) is_current: bool,
}

/// A game's tables, without those that a version of a level has taken over.
fn shown<'a>(
    records: &'a Tables,
    settings: &Settings,
) -> impl Iterator<Item = (&'a String, &'a ScoreTable)> {
    let was_inherited =
        |name: &str| has_versions(records, name) && !names_built_in_level(settings, name);
    records.iter().filter(move |(name, table)| table.best().is_some() && !was_inherited(name))
}

/// How many tables [`list`] gives.
pub(super) fn count(settings: &Settings, saved: &Saved) -> usize {
    saved.records.get(settings.owner()).map_or(0, |records| shown(records, settings).count())
}

/// A game's tables. Those whose settings are most like the present ones come first.
pub(super) fn list<'a>(settings: &Settings, saved: &'a Saved) -> Vec<Listed<'a>> {
    list_of(settings.owner(), settings, saved)
}

/// The same by the game's name, for one whose settings may be unknown.
pub(super) fn list_of<'a>(game: &str, settings: &Settings, saved: &'a Saved) -> Vec<Listed<'a>> {
    let Some(records) = saved.records.get(game) else { return Vec::new() };
    let key = Key::of(settings);
    let (current, _) = split(&key.name);
    let inherits = key.inherited(records).is_some();
    let is_current = |name: &str| name == key.name || inherits && name == current;
    let differences = |name: &str| {
        let differs = |setting| value_in(split(name).0, setting) != value_in(current, setting);
        settings.iter().filter(|(setting, _)| differs(setting)).count()
    };
    let listed =
        |(name, table): (&'a String, _)| Listed { name, table, is_current: is_current(name) };
    let mut listed: Vec<_> = shown(records, settings).map(listed).collect();
    listed.sort_by_cached_key(|record| (!record.is_current, differences(record.name)));
    listed
}

impl Listed<'_> {
    /// The settings that won it, in plain words, for a player who has `settings`.
    pub(super) fn words(&self, settings: &Settings) -> String {
        let key = Key::of(settings);
        let ((current, _), (plain, version)) = (split(&key.name), split(self.name));
        let remark = match version {
            _ if self.is_current || plain != current => "",
            "" => " (built in)",
            _ => " (another version)",
        };
        in_words(settings, plain, current) + remark
    }

    /// The same to follow the scores, or nothing for the present settings. Without the word "with", a
    /// setting such as "top level: 12" would read as a result.
    pub(super) fn with(&self, settings: &Settings) -> String {
        if self.is_current {
            return String::new();
        }
        let words = self.words(settings);
        let mut letters = words.chars();
        let first = letters.next().into_iter().flat_map(char::to_lowercase);
        "with ".chars().chain(first).chain(letters).collect()
    }
}

/// A key's settings, and its fingerprint or nothing.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once(MARK).unwrap_or((name, ""))
}

/// A key leaves out defaults. Those that `current` has changed are named too, since they are what
/// a player must change to play for this record.
fn in_words(settings: &Settings, plain: &str, current: &str) -> String {
    let mut words = if plain == STANDARD { String::new() } else { format!(" {plain}") };
    for (setting, _) in settings.iter() {
        if value_in(current, setting).is_some() && value_in(plain, setting).is_none() {
            words += &format!(" {}={}", setting.name, setting.default);
        }
        let label = setting.label().to_lowercase();
        words = words.replace(&format!(" {}=", setting.name), &format!(", {label}: "));
    }
    capitalised(if words.is_empty() { STANDARD } else { words.trim_start_matches([',', ' ']) })
}

/// What a game's first place is called, and what its whole table is.
pub(super) fn headings(players: PlayerSettings) -> [&'static str; 2] {
    match players {
        PlayerSettings::Two { .. } => ["Most wins in a row"; 2],
        PlayerSettings::None | PlayerSettings::One(_) => ["Best score", "Best scores"],
    }
}
