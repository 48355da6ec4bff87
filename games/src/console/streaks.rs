//! The runs of wins that are under way, so that they outlast a visit to the menu or another game.

use alloc::vec::Vec;

use super::records::Key;
use crate::engine::journal::SeriesState;

/// For each game and difficulty, the wins in a row that a person has, and their entry in the table.
#[derive(Default)]
pub(super) struct Streaks(Vec<(Key, SeriesState)>);

impl Streaks {
    /// The standing of a new game. `wins` are those of each side in its series.
    pub(super) fn series(&self, key: &Key, wins: [u32; 2]) -> SeriesState {
        let known = self.0.iter().find(|(known, _)| known == key);
        SeriesState { wins, ..known.map(|&(_, series)| series).unwrap_or_default() }
    }

    pub(super) fn set(&mut self, key: &Key, series: SeriesState) {
        self.0.retain(|(known, _)| known != key);
        if series.streak > 0 {
            self.0.push((key.clone(), series));
        }
    }
}
