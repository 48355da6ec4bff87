//! What one game writes to the saves: its high score or winning streak, and the journal from which
//! it can be resumed.

use alloc::string::String;

use super::ranking::Ranking;
use super::saved::{Saved, Saves};
use super::score_table::{HighScore, Initials};
use super::table_key::TableKey;
use crate::engine::entry::Entry;
use crate::engine::journal::{self, PlayedLevels, SeriesState};
use crate::engine::players::Players;
use crate::engine::runner::GameRunner;
use crate::engine::settings::Settings;

/// The capacity reserved for a journal. It holds nearly any game, so that play does not allocate.
const JOURNAL_BYTES: usize = 4096;

/// The shortest winning streak that is celebrated as a first record.
const MIN_STREAK_RECORD: i64 = 2;

/// Keeps the saves up to date with one game.
pub(crate) struct GameRecord {
    /// The settings that the game began with. Later changes in the menu do not affect them.
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
    pub(crate) key: TableKey,
    series: SeriesState,
    /// The game's step count at the last update.
    steps: u64,
    /// Whether this game has taken over the saved journal from any older unfinished game.
    has_journal: bool,
}

impl GameRecord {
    pub(crate) fn new(
        entry: &Entry,
        settings: &Settings,
        seed: u64,
        series: SeriesState,
        saved: &mut Saves,
    ) -> Self {
        let key = TableKey::of(entry, settings, saved);
        let levels = series.levels.or_else(|| PlayedLevels::of(settings, 0));
        let series = SeriesState { levels, ..for_journal(series, &key) };
        key.claim_inherited(saved);
        Self { settings: settings.snapshot(), seed, key, series, steps: 0, has_journal: false }
    }

    /// The entries of the high score table for this game's settings.
    pub(crate) fn high_scores<'a>(&self, saved: &'a Saved) -> &'a [HighScore] {
        self.key.table(saved).map_or(&[], |table| table.entries())
    }

    /// The index of this game's own entry in its table, if it has one.
    ///
    /// Entries have no identity, so it is found by its score. It is the last of the equal scores,
    /// and it has no initials yet, unless it was named after an earlier win: of a streak, or of
    /// this game before an undo.
    pub(crate) fn place(&self, saved: &Saved) -> Option<usize> {
        let [score, _] = self.series.record?;
        let may_be_named = self.series.streak > 0 || self.is_fewest_wins();
        let is_own = |it: &HighScore| it.score == score && (may_be_named || it.name.is_empty());
        self.high_scores(saved).iter().rposition(is_own)
    }

    fn is_fewest_wins(&self) -> bool {
        self.key.ranking() == Ranking::LowestFirst
    }

    /// The number that the game has earned for the table so far, if any.
    fn result(&self, runner: &GameRunner) -> Option<i64> {
        let (side, status) = (runner.players().only_human()?, runner.game().status());
        match runner.players() {
            _ if self.series.has_undone => None,
            Players::Two(_) => Some(self.next_streak(runner).into()),
            _ if self.is_fewest_wins() && status.outcome.is_none_or(|it| it.winners.is_empty()) => {
                None
            }
            _ => status.scores.get(side).copied(),
        }
    }

    /// Whether the finished game has added an entry to the table, or raised its streak's entry.
    fn has_placed(&self, runner: &GameRunner) -> bool {
        self.series.record.is_some_and(|[entered, _]| match runner.players() {
            Players::Two(_) => self.next_streak(runner) > 0,
            // After an undo, the entry may be from an earlier and better ending of this game.
            _ => !self.is_fewest_wins() || self.result(runner) == Some(entered),
        })
    }

    /// Whether the finished game has beaten every other score in its table. In an empty table,
    /// points and streaks must reach a minimum, so that a trivial first score is not celebrated.
    pub(crate) fn has_set_record(&self, runner: &GameRunner) -> bool {
        let is_streak = matches!(runner.players(), Players::Two(_));
        let min = if is_streak { MIN_STREAK_RECORD } else { runner.game().min_first_record() };
        let is_record = |[score, best]: [i64; 2]| {
            self.key.ranking().beats(score, best)
                && (self.is_fewest_wins() || best > 0 || score >= min)
        };
        self.has_placed(runner) && self.series.record.is_some_and(is_record)
    }

    /// The index of the finished game's entry, if that still has no initials.
    pub(crate) fn unnamed_place(&self, runner: &GameRunner, saved: &Saved) -> Option<usize> {
        let place = self.place(saved).filter(|_| self.has_placed(runner))?;
        self.high_scores(saved)[place].name.is_empty().then_some(place)
    }

    pub(crate) fn set_name(&self, place: usize, name: Initials, saved: &mut Saves) {
        self.key.table_mut(saved.edit()).rename(place, name);
    }

    /// Enters a score in the table if it is good enough. It replaces this game's earlier, worse
    /// entry.
    fn enter_score(&mut self, score: i64, saved: &mut Saves) {
        let ranking = self.key.ranking();
        let [entered, best] = self.series.record.unwrap_or([ranking.no_score(); 2]);
        if !ranking.beats(score, entered)
            || self.key.table(saved).is_some_and(|it| it.place_for(score).is_none())
        {
            return;
        }
        let (own, table) = (self.place(saved), self.key.table_mut(saved.edit()));
        let name = own.map(|place| table.remove(place).name).unwrap_or_default();
        let best = table.best().filter(|&other| ranking.beats(other, best)).unwrap_or(best);
        self.series.record = Some([score, best]);
        table.insert(HighScore { score, name });
    }

    pub(crate) fn has_undone(&self) -> bool {
        self.series.has_undone
    }

    /// The winning streak once this game is counted. Abandoning a game after its first move ends
    /// the streak, as an undo does.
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

    /// The state that a rematch starts from. A winning streak keeps one entry in the table as it
    /// grows.
    pub(crate) fn next_series_state(&self, runner: &GameRunner) -> SeriesState {
        let (board, streak) = (runner.board(), self.next_streak(runner));
        let has_won = |side: usize| board.winners().contains(&side);
        let wins = [0, 1].map(|side| self.series.wins[side].saturating_add(has_won(side).into()));
        let record = self.series.record.filter(|_| streak > 0);
        SeriesState { wins, streak, record, ..SeriesState::default() }
    }

    /// Whether the replay of a resumed game has ended at another step or score than the journal
    /// stored. It compares them only once, as soon as the replay is complete.
    pub(crate) fn take_replay_mismatch(&mut self, runner: &GameRunner) -> bool {
        let stored = self.series.reached.take_if(|_| !runner.is_replaying());
        // If the computer has already made the next move, the two cannot be compared.
        stored.is_some_and(|stored| runner.steps() as i64 <= stored[0] && reached(runner) != stored)
    }

    /// Updates the saves after a tick. Points are entered as they grow, so that a crash cannot lose
    /// them.
    pub(crate) fn update(&mut self, runner: &GameRunner, saved: &mut Saves) {
        if runner.is_replaying() {
            return;
        }
        let (status, before) = (runner.game().status(), (self.steps, self.series));
        self.steps = runner.steps();
        if let Some(later) = runner.game().later_levels()
            && self.series.levels.is_some_and(|levels| levels.later < later)
        {
            self.series.levels = PlayedLevels::of(&self.settings, later);
            self.key.cover_later_levels(&self.settings, saved);
        }
        if let Some(result) = self.result(runner) {
            self.enter_score(result, saved);
        }
        if (self.steps, self.series) == before {
            return;
        }
        if status.outcome.is_none() {
            self.store(runner, saved);
        } else if runner.moves().is_some() && self.settings.saves_progress() {
            saved.edit().unfinished.remove(self.settings.owner());
        }
    }

    /// Stops the game from entering scores after an undo. A score that it entered before then
    /// stays.
    pub(crate) fn note_undo(&mut self, runner: &GameRunner, saved: &mut Saves) {
        (self.series.has_undone, self.series.record) = (true, None);
        self.store(runner, saved);
    }

    /// Writes the journal. An older unfinished game is replaced only once a person has moved in
    /// this one.
    fn store(&mut self, runner: &GameRunner, saved: &mut Saves) {
        let Some(moves) = runner.moves() else { return };
        self.has_journal |= runner.has_choices() || runner.is_replaying();
        if !self.has_journal || !self.settings.saves_progress() {
            return;
        }
        let (game, saved) = (self.settings.owner(), saved.edit());
        if !saved.unfinished.contains_key(game) {
            saved.unfinished.insert(game.into(), String::with_capacity(JOURNAL_BYTES));
        }
        if let Some(text) = saved.unfinished.get_mut(game) {
            let is_known =
                self.settings.has_memory && !runner.is_replaying() && !runner.is_mid_step();
            let reached = is_known.then(|| reached(runner));
            let series = SeriesState { reached, ..for_journal(self.series, &self.key) };
            journal::write(text, &self.settings, self.seed, series, moves).ok();
        }
    }
}

fn reached(runner: &GameRunner) -> [i64; 2] {
    [runner.steps() as i64, runner.game().status().scores.first().copied().unwrap_or(0)]
}

/// The part of a series' state that passes through a journal. A journal does not say how its entry
/// in the high scores was ranked, and the game may change its ranking before it is resumed. So
/// only an entry of a table with the highest score first is written or believed.
fn for_journal(series: SeriesState, key: &TableKey) -> SeriesState {
    SeriesState {
        record: series.record.filter(|_| key.ranking() == Ranking::HighestFirst),
        ..series
    }
}
