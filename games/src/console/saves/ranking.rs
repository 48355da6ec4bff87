//! The order of a high score table. A table's key states it, so that code that does not know the
//! game can still merge and list the table, and so that the two kinds of score never share one.

use crate::engine::entry::Entry;

/// Begins the key of a table in which the lowest score ranks first. No other key can begin like
/// this, because a setting's name has no colon.
const FEWEST_PREFIX: &str = "fewest: ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ranking {
    #[default]
    HighestFirst,
    LowestFirst,
}

impl Ranking {
    pub(crate) fn of_game(entry: &Entry) -> Self {
        if entry.fewest_wins { Self::LowestFirst } else { Self::HighestFirst }
    }

    pub(super) fn of_key(key: &str) -> Self {
        if key.starts_with(FEWEST_PREFIX) { Self::LowestFirst } else { Self::HighestFirst }
    }

    /// What the key of a table with this order begins with.
    pub(super) fn key_prefix(self) -> &'static str {
        match self {
            Self::HighestFirst => "",
            Self::LowestFirst => FEWEST_PREFIX,
        }
    }

    /// Whether `score` is strictly better than `other`.
    pub(super) fn beats(self, score: i64, other: i64) -> bool {
        match self {
            Self::HighestFirst => score > other,
            Self::LowestFirst => score < other,
        }
    }

    /// The value that stands for no score. Only a score that beats it is entered in a table.
    pub(super) fn no_score(self) -> i64 {
        match self {
            Self::HighestFirst => 0,
            Self::LowestFirst => i64::MAX,
        }
    }
}
