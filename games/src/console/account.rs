//! What one game leaves behind: its high score, its place in a series of rematches, and its journal.

use alloc::string::String;

use super::high_scores::{HighScore, Initials};
use super::records::Key;
use super::saved::{Saved, Saves};
use crate::engine::journal::{self, SeriesState};
use crate::engine::players::Players;
use crate::engine::runner::GameRunner;
use crate::engine::settings::Settings;

/// Room for the journal of nearly any game.
const JOURNAL_BYTES: usize = 4096;

/// One win against the computer is a win, and not yet a record.
const MIN_STREAK_RECORD: i64 = 2;

pub(super) struct Account {
    /// As they were at the start, whatever has been changed since.
    pub(super) settings: Settings,
    pub(super) seed: u64,
    pub(super) key: Key,
    series: SeriesState,
    /// The steps that have been accounted for.
    steps: u64,
    /// Whether the stored journal of this game, if any, is this one's.
    has_journal: bool,
}

impl Account {
    pub(super) fn open(
        settings: &Settings,
        seed: u64,
        series: SeriesState,
        saved: &mut Saves,
    ) -> Self {
        let key = Key::of(settings);
        key.claim_inherited(saved);
        Self { settings: settings.snapshot(), seed, key, series, steps: 0, has_journal: false }
    }

    /// The table that this game plays for.
    pub(super) fn high_scores<'a>(&self, saved: &'a Saved) -> &'a [HighScore] {
        self.key.table(saved).map_or(&[], |table| table.entries())
    }

    /// Where this game stands in that table. An entry comes after the equal scores that were there
    /// before it, and has no name until the game is over. A run of wins may have one already.
    pub(super) fn place(&self, saved: &Saved) -> Option<usize> {
        let [score, _] = self.series.record?;
        let may_be_named = self.series.streak > 0;
        let is_own = |it: &HighScore| it.score == score && (may_be_named || it.name.is_empty());
        self.high_scores(saved).iter().rposition(is_own)
    }

    /// Whether the game, which is over, has made or raised an entry.
    fn has_placed(&self, runner: &GameRunner) -> bool {
        let has_counted =
            !matches!(runner.players(), Players::Two(_)) || self.next_streak(runner) > 0;
        has_counted && self.series.record.is_some()
    }

    /// Whether the game, which is over, has beaten all other scores. Where there are none, it must
    /// be more than a player gets for next to nothing.
    pub(super) fn has_set_record(&self, runner: &GameRunner) -> bool {
        let is_a_run = matches!(runner.players(), Players::Two(_));
        let least = if is_a_run { MIN_STREAK_RECORD } else { runner.game().min_first_record() };
        let is_record = |[score, best]: [i64; 2]| score > best && (best > 0 || score >= least);
        self.has_placed(runner) && self.series.record.is_some_and(is_record)
    }

    /// The place of the entry that the game, which is over, has left without a name.
    pub(super) fn unnamed_place(&self, runner: &GameRunner, saved: &Saved) -> Option<usize> {
        let place = self.place(saved).filter(|_| self.has_placed(runner))?;
        self.high_scores(saved)[place].name.is_empty().then_some(place)
    }

    pub(super) fn give_name(&self, place: usize, name: Initials, saved: &mut Saves) {
        self.key.table_mut(saved.edit()).rename(place, name);
    }

    /// Puts a result into the table if it earns a place, instead of this game's earlier one.
    fn file(&mut self, score: i64, saved: &mut Saves) {
        let [filed, best] = self.series.record.unwrap_or_default();
        if score <= filed || self.key.table(saved).is_some_and(|it| it.place_for(score).is_none()) {
            return;
        }
        let (own, table) = (self.place(saved), self.key.table_mut(saved.edit()));
        let name = own.map(|place| table.remove(place).name).unwrap_or_default();
        self.series.record = Some([score, table.best().unwrap_or(0).max(best)]);
        table.insert(HighScore { score, name });
    }

    pub(super) fn has_undone(&self) -> bool {
        self.series.has_undone
    }

    /// The wins in a row, with this game. Leaving one that has begun is no way to keep them.
    fn next_streak(&self, runner: &GameRunner) -> u32 {
        let (board, streak) = (runner.board(), self.series.streak);
        match (runner.players(), runner.players().only_human()) {
            (Players::None | Players::One(_), _) => 0,
            _ if self.series.has_undone => 0,
            (_, Some(side)) if board.winners().contains(&side) => streak.saturating_add(1),
            _ if board.ending().is_none() && board.steps() <= 1 => streak,
            _ => 0,
        }
    }

    /// The standing of a rematch. A run of wins keeps its one entry in the table as it grows.
    pub(super) fn next_standing(&self, runner: &GameRunner) -> SeriesState {
        let (board, streak) = (runner.board(), self.next_streak(runner));
        let has_won = |side: usize| board.winners().contains(&side);
        let wins = [0, 1].map(|side| self.series.wins[side].saturating_add(has_won(side).into()));
        let record = self.series.record.filter(|_| streak > 0);
        SeriesState { wins, streak, record, has_undone: false }
    }

    /// Follows the game after a tick. A score is filed as it grows, so that a crash cannot lose it.
    pub(super) fn update(&mut self, runner: &GameRunner, saved: &mut Saves) {
        if runner.is_replaying() {
            return;
        }
        let (status, before) = (runner.game().status(), (self.steps, self.series));
        self.steps = runner.steps();
        let result = match (runner.players(), runner.players().only_human()) {
            (_, None) => None,
            (Players::Two(_), _) => Some(self.next_streak(runner).into()),
            (_, Some(side)) => status.scores.get(side).copied(),
        };
        if let Some(result) = result.filter(|_| !self.series.has_undone) {
            self.file(result, saved);
        }
        if (self.steps, self.series) == before {
            return;
        }
        if status.outcome.is_none() {
            self.store(runner, saved);
        } else if runner.moves().is_some() {
            saved.edit().unfinished.remove(self.settings.owner());
        }
    }

    /// A game files no score after an undo. One that it filed before was fairly won, and stays.
    pub(super) fn note_undo(&mut self, runner: &GameRunner, saved: &mut Saves) {
        (self.series.has_undone, self.series.record) = (true, None);
        self.store(runner, saved);
    }

    /// An older unfinished game is replaced only once a person has moved in this one.
    fn store(&mut self, runner: &GameRunner, saved: &mut Saves) {
        let Some(moves) = runner.moves() else { return };
        self.has_journal |= runner.has_choices() || runner.is_replaying();
        if !self.has_journal {
            return;
        }
        let (game, saved) = (self.settings.owner(), saved.edit());
        if !saved.unfinished.contains_key(game) {
            saved.unfinished.insert(game.into(), String::with_capacity(JOURNAL_BYTES));
        }
        if let Some(text) = saved.unfinished.get_mut(game) {
            journal::write(text, &self.settings, self.seed, self.series, moves).ok();
        }
    }
}
