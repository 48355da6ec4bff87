//! The current winning streaks. They are kept here so that they outlast a visit to the menu or
//! another game.

use alloc::vec::Vec;

use super::table_key::TableKey;
use crate::engine::journal::SeriesState;

/// For each high score table, the player's wins in a row and the entry that they have earned.
#[derive(Default)]
pub(crate) struct Streaks(Vec<(TableKey, SeriesState)>);

impl Streaks {
    /// The state that a new game starts from. `wins` is the number of games that each side has won
    /// in its series.
    pub(crate) fn series(&self, key: &TableKey, wins: [u32; 2]) -> SeriesState {
        let known = self.0.iter().find(|(known, _)| known == key);
        SeriesState { wins, ..known.map(|&(_, series)| series).unwrap_or_default() }
    }

    pub(crate) fn set(&mut self, key: &TableKey, series: SeriesState) {
        self.0.retain(|(known, _)| known != key);
        if series.streak > 0 {
            self.0.push((key.clone(), series));
        }
    }
}
