//! What outlasts a run: changed settings, high scores, the journals of unfinished games, and what
//! games remember.

pub(super) mod game_record;
mod memory_buffer;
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
