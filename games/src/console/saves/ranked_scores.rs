//! Lists every high score, for the `scores` command.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::ranking::Ranking;
use super::saved::Saved;
use super::score_table::ORDINALS;
use super::table_list;
use crate::console::catalogue::Catalogue;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;
use crate::engine::sort::sort_by_key;

/// One entry of a high score table, with its game and rank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedScore<'a> {
    /// The game's name, as typed on the command line.
    pub game: &'a str,
    /// The table's key in [`Saved::records`].
    pub difficulty: &'a str,
    /// The rank, counting from 1.
    pub rank: usize,
    /// Up to three capital letters, or nothing if the player gave none.
    pub name: String,
    /// The points, or the wins in a row.
    pub score: i64,
    /// Whether the lowest score ranks first in this table.
    pub fewest_wins: bool,
    /// The whole entry as one line to scroll, such as `Snake 1st ADA 12`.
    pub words: String,
}

impl Saved {
    /// Every entry of every table. The tables of `games` come first, in the menu's order, and then
    /// those of games that only another console has. It leaves out a game of another console whose
    /// name means a different game here.
    pub fn ranked_scores(&self, games: &Catalogue) -> Vec<RankedScore<'_>> {
        let line_of =
            |game: &str| games.entries().iter().position(|entry| entry.save_name() == game);
        let mut names: Vec<_> = self.records.keys().collect();
        sort_by_key(&mut names, |&game| (line_of(game).unwrap_or(usize::MAX), game));
        let mut scores = Vec::new();
        for game in names {
            let entry = line_of(game).map(|line| games.entries()[line]);
            if entry.is_none() && games.entries().iter().any(|entry| entry.name == game) {
                continue;
            }
            let name = entry.map_or(game.as_str(), |entry| entry.name);
            let title = entry.map_or(game.as_str(), |entry| entry.title);
            let settings = entry.map_or_else(|| Settings::new("", &[]), Entry::settings);
            let tables = |ranking| table_list::list_of(game, ranking, &settings, self);
            for listed in [Ranking::LowestFirst, Ranking::HighestFirst].into_iter().flat_map(tables)
            {
                let fewest_wins = Ranking::of_key(listed.name) == Ranking::LowestFirst;
                let remark = if fewest_wins { "(fewest wins) " } else { "" };
                let with = listed.with(&settings);
                for (place, entry) in listed.table.entries().iter().enumerate() {
                    let words = format!("{title} {} {entry} {remark}{with}", ORDINALS[place]);
                    scores.push(RankedScore {
                        game: name,
                        difficulty: listed.name,
                        rank: place + 1,
                        name: entry.name.to_string(),
                        score: entry.score,
                        fewest_wins,
                        words: words.trim_end().into(),
                    });
                }
            }
        }
        scores
    }
}
