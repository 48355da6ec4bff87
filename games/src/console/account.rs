//! What one game leaves behind: its high score, its place in a series of rematches, and its journal.

use alloc::string::String;

use super::high_scores::{HighScore, Initials};
use super::records::Key;
use super::saved::{Saved, Saves};
use crate::engine::driver::Driver;
use crate::engine::journal::{self, Standing};
use crate::engine::seats::Seats;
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
    standing: Standing,
    /// The steps that have been accounted for.
    steps: u64,
    /// Whether the stored journal of this game, if any, is this one's.
    has_journal: bool,
}

impl Account {
    pub(super) fn open(
        settings: &Settings,
        seed: u64,
        standing: Standing,
        saved: &mut Saves,
    ) -> Self {
        let key = Key::of(settings);
        key.claim_inherited(saved);
        Self { settings: settings.snapshot(), seed, key, standing, steps: 0, has_journal: false }
    }

    /// The table that this game plays for.
    pub(super) fn high_scores<'a>(&self, saved: &'a Saved) -> &'a [HighScore] {
        self.key.table(saved).map_or(&[], |table| table.entries())
    }

    /// Where this game stands in that table. An entry comes after the equal scores that were there
    /// before it, and has no name until the game is over. A run of wins may have one already.
    pub(super) fn place(&self, saved: &Saved) -> Option<usize> {
        let [score, _] = self.standing.record?;
        let may_be_named = self.standing.streak > 0;
        let is_own = |it: &HighScore| it.score == score && (may_be_named || it.name.is_empty());
        self.high_scores(saved).iter().rposition(is_own)
    }

    /// Whether the game, which is over, has made or raised an entry.
    fn has_placed(&self, driver: &Driver) -> bool {
        let has_counted = !matches!(driver.seats(), Seats::Two(_)) || self.next_streak(driver) > 0;
        has_counted && self.standing.record.is_some()
    }

    /// Whether the game, which is over, has beaten all other scores. Where there are none, it must
    /// be more than a player gets for next to nothing.
    pub(super) fn has_set_record(&self, driver: &Driver) -> bool {
        let is_a_run = matches!(driver.seats(), Seats::Two(_));
        let least = if is_a_run { MIN_STREAK_RECORD } else { driver.game().min_first_record() };
        let is_record = |[score, best]: [i64; 2]| score > best && (best > 0 || score >= least);
        self.has_placed(driver) && self.standing.record.is_some_and(is_record)
    }

    /// The place of the entry that the game, which is over, has left without a name.
    pub(super) fn unnamed_place(&self, driver: &Driver, saved: &Saved) -> Option<usize> {
        let place = self.place(saved).filter(|_| self.has_placed(driver))?;
        self.high_scores(saved)[place].name.is_empty().then_some(place)
    }

    pub(super) fn give_name(&self, place: usize, name: Initials, saved: &mut Saves) {
        self.key.table_mut(saved.edit()).rename(place, name);
    }

    /// Puts a result into the table if it earns a place, instead of this game's earlier one.
    fn file(&mut self, score: i64, saved: &mut Saves) {
        let [filed, best] = self.standing.record.unwrap_or_default();
        if score <= filed || self.key.table(saved).is_some_and(|it| it.place_for(score).is_none()) {
            return;
        }
        let (own, table) = (self.place(saved), self.key.table_mut(saved.edit()));
        let name = own.map(|place| table.remove(place).name).unwrap_or_default();
        self.standing.record = Some([score, table.best().unwrap_or(0).max(best)]);
        table.insert(HighScore { score, name });
    }

    pub(super) fn has_undone(&self) -> bool {
        self.standing.has_undone
    }

    /// The wins in a row, with this game. Leaving one that has begun is no way to keep them.
    fn next_streak(&self, driver: &Driver) -> u32 {
        let (board, streak) = (driver.board(), self.standing.streak);
        match (driver.seats(), driver.seats().only_human()) {
            (Seats::None | Seats::One(_), _) => 0,
            _ if self.standing.has_undone => 0,
            (_, Some(side)) if board.winners().contains(&side) => streak.saturating_add(1),
            _ if board.ending().is_none() && board.steps() <= 1 => streak,
            _ => 0,
        }
    }

    /// The standing of a rematch. A run of wins keeps its one entry in the table as it grows.
    pub(super) fn next_standing(&self, driver: &Driver) -> Standing {
        let (board, streak) = (driver.board(), self.next_streak(driver));
        let has_won = |side: usize| board.winners().contains(&side);
        let wins = [0, 1].map(|side| self.standing.wins[side].saturating_add(has_won(side).into()));
        let record = self.standing.record.filter(|_| streak > 0);
        Standing { wins, streak, record, has_undone: false }
    }

    /// Follows the game after a tick. A score is filed as it grows, so that a crash cannot lose it.
    pub(super) fn update(&mut self, driver: &Driver, saved: &mut Saves) {
        if driver.is_replaying() {
            return;
        }
        let (status, before) = (driver.game().status(), (self.steps, self.standing));
        self.steps = driver.steps();
        let result = match (driver.seats(), driver.seats().only_human()) {
            (_, None) => None,
            (Seats::Two(_), _) => Some(self.next_streak(driver).into()),
            (_, Some(side)) => status.scores.get(side).copied(),
        };
        if let Some(result) = result.filter(|_| !self.standing.has_undone) {
            self.file(result, saved);
        }
        if (self.steps, self.standing) == before {
            return;
        }
        if status.outcome.is_none() {
            self.store(driver, saved);
        } else if driver.moves().is_some() {
            saved.edit().unfinished.remove(self.settings.owner());
        }
    }

    /// A game files no score after an undo. One that it filed before was fairly won, and stays.
    pub(super) fn note_undo(&mut self, driver: &Driver, saved: &mut Saves) {
        (self.standing.has_undone, self.standing.record) = (true, None);
        self.store(driver, saved);
    }

    /// An older unfinished game is replaced only once a person has moved in this one.
    fn store(&mut self, driver: &Driver, saved: &mut Saves) {
        let Some(moves) = driver.moves() else { return };
        self.has_journal |= driver.has_choices() || driver.is_replaying();
        if !self.has_journal {
            return;
        }
        let (game, saved) = (self.settings.owner(), saved.edit());
        if !saved.unfinished.contains_key(game) {
            saved.unfinished.insert(game.into(), String::with_capacity(JOURNAL_BYTES));
        }
        if let Some(text) = saved.unfinished.get_mut(game) {
            journal::write(text, &self.settings, self.seed, self.standing, moves).ok();
        }
    }
}
