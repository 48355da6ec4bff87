//! A high score table as lines of a page.

use crate::console::saves::score_table::HighScore;
use crate::engine::page::PageLine;

/// The lines of a table for a page. The entry at index `own` is marked.
pub(crate) fn score_lines(
    entries: &[HighScore],
    own: Option<usize>,
) -> impl Iterator<Item = PageLine> {
    entries.iter().enumerate().map(move |(place, entry)| {
        let line = PageLine::new(entry.name.or_dashes()).with_value(entry.score);
        PageLine { rank: Some(place + 1), selected: own == Some(place), ..line }
    })
}
