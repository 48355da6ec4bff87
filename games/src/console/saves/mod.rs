//! What outlasts a run: changed settings, high scores, and the journals of unfinished games.

pub(super) mod game_record;
pub(super) mod ranked_scores;
pub(super) mod ranking;
pub(super) mod saved;
pub(super) mod score_table;
pub(super) mod streaks;
pub(super) mod table_key;
pub(super) mod table_list;
#[cfg(test)]
mod tests;
pub(super) mod writer;
