//! Lists a game's high score tables, and describes their settings in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::ranking::Ranking;
use super::saved::Saved;
use super::score_table::ScoreTable;
use super::table_key::{
    STANDARD, TableKey, Tables, changed_settings, has_versions, names_built_in_level, split_key,
    value_in,
};
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::Settings;
use crate::engine::sort::sort_by_key;
use crate::render::text::capitalised;

/// One of a game's tables, as the menu and the records screen list it.
pub(crate) struct ListedTable<'a> {
    pub(crate) name: &'a str,
    pub(crate) table: &'a ScoreTable,
    /// Whether the current settings play for this table.
    pub(crate) is_current: bool,
}

/// A game's tables with this ranking, except empty ones and old ones that a version of a level file
/// has inherited.
fn shown<'a>(
    records: &'a Tables,
    ranking: Ranking,
    settings: &Settings,
) -> impl Iterator<Item = (&'a String, &'a ScoreTable)> {
    let was_inherited = |name: &str| {
        has_versions(records, name)
            && !settings.has_numbered_levels()
            && !names_built_in_level(settings, name)
    };
    records.iter().filter(move |(name, table)| {
        Ranking::of_key(name) == ranking && table.best().is_some() && !was_inherited(name)
    })
}

/// The number of tables that [`list`] returns.
pub(crate) fn count(entry: &Entry, settings: &Settings, saved: &Saved) -> usize {
    let ranking = Ranking::of_game(entry);
    saved
        .records
        .get(settings.owner())
        .map_or(0, |records| shown(records, ranking, settings).count())
}

/// A game's tables, sorted so that those whose settings are closest to the current ones come first.
/// It leaves out those from a version of the game that ranked its scores the other way round.
pub(crate) fn list<'a>(
    entry: &Entry,
    settings: &Settings,
    saved: &'a Saved,
) -> Vec<ListedTable<'a>> {
    list_of(settings.owner(), Ranking::of_game(entry), settings, saved)
}

/// Like [`list`], but takes the game's name and a ranking, since this console may not have the game.
pub(super) fn list_of<'a>(
    game: &str,
    ranking: Ranking,
    settings: &Settings,
    saved: &'a Saved,
) -> Vec<ListedTable<'a>> {
    let Some(records) = saved.records.get(game) else { return Vec::new() };
    let key = TableKey::with_ranking(ranking, settings, saved);
    let (current, _) = split_key(&key.name);
    let inherits = key.inherited(records).is_some();
    let is_current = |name: &str| name == key.name || inherits && name == current;
    let current_values: Vec<_> =
        settings.iter().map(|(setting, _)| (setting, value_in(current, setting))).collect();
    let differences = |name: &str| {
        let (plain, _) = split_key(name);
        current_values.iter().filter(|&&(setting, value)| value_in(plain, setting) != value).count()
    };
    let listed =
        |(name, table): (&'a String, _)| ListedTable { name, table, is_current: is_current(name) };
    let listed = shown(records, ranking, settings).map(listed);
    let mut listed: Vec<_> = listed.map(|it| (differences(it.name), it)).collect();
    sort_by_key(&mut listed, |(differences, it)| (!it.is_current, *differences, it.name));
    listed.into_iter().map(|(_, it)| it).collect()
}

impl ListedTable<'_> {
    /// Describes the table's settings in plain words, for a player whose own are `settings`.
    pub(crate) fn words(&self, settings: &Settings) -> String {
        let (current, (plain, version)) = (changed_settings(settings), split_key(self.name));
        let remark = match version {
            _ if self.is_current || plain != current => "",
            "" => " (built in)",
            _ => " (another version)",
        };
        in_words(settings, plain, &current) + remark
    }

    /// The description as a phrase to follow the scores, or nothing for the current settings. It
    /// begins with "with", since a setting such as "top level: 12" would otherwise read as a
    /// result.
    pub(crate) fn with(&self, settings: &Settings) -> String {
        if self.is_current {
            return String::new();
        }
        let words = self.words(settings);
        let mut letters = words.chars();
        let first = letters.next().into_iter().flat_map(char::to_lowercase);
        "with ".chars().chain(first).chain(letters).collect()
    }
}

/// Puts the settings of the key `plain` into words. A default value is named too if the key
/// `current` differs from it, since the player must change it back to play for this table.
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

/// The headings for a game's best entry, and for its whole table.
pub(crate) fn headings(entry: &Entry) -> [&'static str; 2] {
    match entry.players {
        _ if entry.fewest_wins => ["Lowest score", "Lowest scores"],
        PlayerSettings::Two { .. } => ["Most wins in a row"; 2],
        PlayerSettings::None | PlayerSettings::One(_) => ["Best score", "Best scores"],
    }
}
