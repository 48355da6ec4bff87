//! The runs of wins that are under way, so that they outlast a visit to the menu or another game.

use alloc::vec::Vec;

use super::records::Key;
use crate::engine::journal::Standing;

/// For each game and difficulty, the wins in a row that a person has, and their entry in the table.
#[derive(Default)]
pub(super) struct Streaks(Vec<(Key, Standing)>);

impl Streaks {
    /// The standing of a new game. `wins` are those of each side in its series.
    pub(super) fn standing(&self, key: &Key, wins: [u32; 2]) -> Standing {
        let known = self.0.iter().find(|(known, _)| known == key);
        Standing { wins, ..known.map(|&(_, standing)| standing).unwrap_or_default() }
    }

    pub(super) fn set(&mut self, key: &Key, standing: Standing) {
        self.0.retain(|(known, _)| known != key);
        if standing.streak > 0 {
            self.0.push((key.clone(), standing));
        }
    }
}
