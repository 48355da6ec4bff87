//! Runs one game. The console and batch runs both reach a game only through [`GameRunner`].
//!
//! The runner decides which actions reach the game, and counts the game's steps. It also records
//! the moves of a turn-based game. Undoing a move and resuming a stored game then work in the same
//! way: start the game again, and replay the moves. If asked, it keeps a [`Recording`] too.

mod recorded;

use alloc::boxed::Box;
use alloc::vec::Vec;

use dot64_core::{Error, Pos};
use rand::SeedableRng;

use super::players::Players;
use super::recording::{CAN_RECORD, Recording};
use super::stored_move::StoredMove;
use crate::engine::action::{Action, Buttons};
use crate::engine::board::BoardView;
use crate::engine::cue::Cue;
use crate::engine::entry::{Entry, Started};
use crate::engine::settings::Settings;
use crate::engine::{Game, Limits, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::Cell;

/// The work that is charged for each call of `Game::advance` during a replay.
const REPLAY_WORK: u32 = 100;
/// The capacity of the list of moves. It is enough for nearly any game, so that play allocates
/// nothing. A microcontroller records no moves beyond it.
const USUAL_MOVES: usize = 1024;

pub(crate) struct GameRunner {
    game: Box<dyn Game>,
    players: Players,
    limits: Limits,
    /// Whether `Game::prepare` has finished.
    is_prepared: bool,
    steps: u64,
    /// Whether a step has begun and is not yet complete.
    is_mid_step: bool,
    /// The side whose step is under way, or next.
    mover: usize,
    /// The recorded moves. A turn-based game has them if a person plays it. So does one between
    /// two computers, so that going back need not repeat their searches.
    history: Option<History>,
    recording: Option<Box<Recording>>,
    /// The most important cue since [`Self::take_cue`] was last called.
    cue: Option<Cue>,
    /// The sum of the scores after the last advance, for noticing when it grows.
    points: i64,
    /// Whether a growing score is good news, and so has a sound.
    cheers_points: bool,
}

struct History {
    start: fn(&Settings, Rng) -> Started,
    settings: Settings,
    seed: u64,
    /// One move for each step. Moves beyond the steps taken so far are waiting to be replayed.
    moves: Vec<StoredMove>,
    /// The steps at which a person chose a move.
    choices: Vec<usize>,
}

impl GameRunner {
    pub(crate) fn start(entry: &Entry, settings: &Settings, seed: u64) -> Result<Self, Error> {
        let game = entry.start(settings, seed)?;
        let (status, players) = (game.status(), Players::of(entry.players, settings));
        let has_moves = players.humans() > 0 || CAN_RECORD && matches!(players, Players::Two(_));
        let history = (status.pace == Pace::Turns && has_moves).then(|| History {
            start: entry.start,
            settings: settings.snapshot(),
            seed,
            moves: Vec::with_capacity(USUAL_MOVES),
            choices: Vec::with_capacity(USUAL_MOVES),
        });
        let (mover, points) = (status.turn.unwrap_or(0), points(&status));
        let limits = settings.limits();
        let mut runner = Self {
            game,
            players,
            limits,
            is_prepared: false,
            steps: 0,
            is_mid_step: false,
            mover,
            history,
            recording: None,
            cue: None,
            points,
            cheers_points: !entry.fewest_wins,
        };
        runner.prepare(&mut limits.slice());
        Ok(runner)
    }

    /// Continues a start that takes several ticks. Returns true once the game is ready.
    pub(crate) fn prepare(&mut self, work: &mut Work) -> bool {
        self.is_prepared = self.is_prepared || self.game.prepare(work);
        self.is_prepared
    }

    pub(crate) fn is_prepared(&self) -> bool {
        self.is_prepared
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// Queues the moves of a stored game. Call it between two steps.
    pub(crate) fn replay(&mut self, moves: &[StoredMove]) {
        if let Some(history) = &mut self.history {
            history.moves.extend_from_slice(moves);
        }
        self.discard_memory_changes();
    }

    /// Keeps what the game has remembered so far out of the saves. Every replay must call this, so
    /// that it cannot roll the stored progress back.
    pub(crate) fn discard_memory_changes(&self) {
        if let Some(memory) = self.game.memory() {
            memory.borrow_mut().discard_changes();
        }
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    #[cfg(test)]
    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        self.game.as_mut()
    }

    pub(crate) fn players(&self) -> &Players {
        &self.players
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn is_mid_step(&self) -> bool {
        self.is_mid_step
    }

    pub(crate) fn board(&self) -> BoardView<'_> {
        BoardView::new(self.game(), self.steps, self.takes_keys() && !self.is_mid_step)
    }

    /// The moves of all sides, if the game is one that can be undone and stored.
    pub(crate) fn moves(&self) -> Option<&[StoredMove]> {
        let history = self.history.as_ref().filter(|_| self.players.humans() > 0);
        history.map(|history| history.moves.as_slice())
    }

    /// Whether a person has made any of the recorded moves.
    pub(crate) fn has_choices(&self) -> bool {
        self.last_choice().is_some()
    }

    /// The latest step at which a person chose a move.
    pub(crate) fn last_choice(&self) -> Option<u64> {
        self.history.as_ref()?.choices.last().map(|&step| step as u64)
    }

    /// The steps that the game will have taken once any moves that are waiting have been replayed.
    pub(crate) fn last_step(&self) -> u64 {
        self.history.as_ref().map_or(0, |history| history.moves.len() as u64).max(self.steps)
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.steps < self.last_step()
    }

    /// Whether the outcome is known, though the last step may still be under way.
    pub(crate) fn is_decided(&self) -> bool {
        self.game.status().outcome.is_some()
    }

    /// Whether the game accepts keys now. It does not on a computer's turn, or after its end.
    pub(crate) fn takes_keys(&self) -> bool {
        let status = self.game.status();
        let is_open = matches!(self.players, Players::None)
            || status.turn.map_or(self.players.humans() > 0, |side| self.players.is_human(side));
        is_open && status.outcome.is_none()
    }

    /// Passes on an action from a pad. A person who plays alone may use either pad.
    pub(crate) fn press(&mut self, pad: usize, action: Action) -> Reply {
        let side = self.players.only_human().unwrap_or(pad.min(1));
        if self.takes_keys() && !self.is_replaying() {
            let pad = if self.players.only_human().is_some() { 0 } else { side };
            self.record(|recording, game| recording.press(pad, action, &game.status()));
            self.send(side, action)
        } else {
            Reply::Done
        }
    }

    /// Tells the game which buttons are held on each pad.
    pub(crate) fn hold(&mut self, [a, b]: [Buttons; 2]) {
        let [a, b] = match self.players.humans() {
            0 => [Buttons::NONE; 2],
            1 => [a | b, Buttons::NONE],
            _ => [a, b],
        };
        self.record(|recording, _| recording.hold([a, b]));
        self.game.hold(if self.players.only_human() == Some(1) { [b, a] } else { [a, b] });
    }

    fn send(&mut self, side: usize, action: Action) -> Reply {
        match action {
            Action::Click(at) if !self.game.status().size.contains(at) => Reply::Done,
            Action::Button(button) if !self.game.takes(button) => Reply::Done,
            _ => self.call(|game| game.press(side, action)),
        }
    }

    fn record(&mut self, note: impl FnOnce(&mut Recording, &dyn Game)) {
        if let Some(recording) = self.recording.as_mut().filter(|_| CAN_RECORD) {
            note(recording, self.game.as_ref());
        }
    }

    /// Calls the game in such a way that the recording can tell afterwards if it has panicked.
    fn call<T>(&mut self, call: impl FnOnce(&mut dyn Game) -> T) -> T {
        self.record(|recording, _| recording.is_in_game = true);
        let result = call(self.game.as_mut());
        self.record(|recording, _| recording.is_in_game = false);
        result
    }

    pub(crate) fn advance(&mut self, work: &mut Work) -> Progress {
        if !self.catch_up_within(work) {
            return Progress::Working;
        }
        let before = self.points;
        let progress = self.advance_game(work);
        if matches!(progress, Progress::Animating(_) | Progress::Stepped) {
            self.cue = self.cue.max(self.game.cue());
        }
        let has_scored = self.cheers_points && self.points > before;
        self.cue = self.cue.max(has_scored.then_some(Cue::Point));
        progress
    }

    pub(crate) fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    fn advance_game(&mut self, work: &mut Work) -> Progress {
        let progress = self.call(|game| game.advance(work));
        self.record(|recording, game| recording.advanced(progress, game.status().pace));
        self.points = points(&self.game.status());
        self.is_mid_step = matches!(
            progress,
            Progress::Working | Progress::Animating(_) | Progress::Announcing(_)
        );
        if progress == Progress::Stepped {
            if let Some(history) = &mut self.history {
                let (step, last) = (self.steps as usize, self.game.last_move());
                let has_room = step < USUAL_MOVES || !self.limits.is_small();
                if has_room && self.players.is_human(self.mover) && self.game.is_undo_point() {
                    history.choices.push(step);
                }
                if has_room && step == history.moves.len() {
                    history.moves.push(StoredMove::new(&last));
                }
                self.mover = self.game.status().turn.unwrap_or(0);
            }
            self.steps += 1;
        }
        progress
    }

    /// Replays part of the next move. An illegal move ends the replay, and it and all later moves
    /// are dropped.
    fn replay_some(&mut self, work: &mut Work) -> Progress {
        let step = self.steps as usize;
        let mut is_legal = true;
        if !self.is_mid_step {
            let stored = self.history.as_ref().map(|history| history.moves[step]);
            is_legal = stored.filter(|_| !self.is_decided()).is_some_and(|stored| {
                let as_keys = self.players.are_all_human();
                self.record(|recording, game| recording.replay(stored, as_keys, &game.status()));
                stored.actions().all(|action| self.send(0, action) == Reply::Done)
            });
        }
        let progress = if is_legal { self.advance_game(work) } else { Progress::NeedsInput };
        if let (Progress::NeedsInput | Progress::Over, Some(history)) =
            (progress, &mut self.history)
        {
            history.moves.truncate(step);
        }
        self.discard_memory_changes();
        progress
    }

    /// The steps that an undo would keep.
    fn undo_point(&self) -> Option<usize> {
        let history =
            self.history.as_ref().filter(|history| self.steps == history.moves.len() as u64)?;
        let is_choice_under_way = self.is_mid_step && self.players.is_human(self.mover);
        is_choice_under_way.then_some(history.moves.len()).or(history.choices.last().copied())
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    /// Takes back a person's last move and all that followed it. Returns false if there is none.
    pub(crate) fn undo(&mut self) -> bool {
        let (Some(kept), Some(history)) = (self.undo_point(), &mut self.history) else {
            return false;
        };
        // Free the old game first, because a microcontroller may not have memory for two.
        self.game = Box::new(Placeholder(self.game.status()));
        let game = (history.start)(&history.settings, Rng::seed_from_u64(history.seed));
        let game = game.expect("these settings have started the game before");
        history.moves.truncate(kept);
        history.choices.clear();
        self.record(|recording, _| *recording = Recording::new(Pace::Turns));
        (self.mover, self.points) = (game.status().turn.unwrap_or(0), points(&game.status()));
        (self.game, self.steps, self.is_mid_step) = (game, 0, false);
        self.is_prepared = self.game.prepare(&mut self.limits.slice());
        self.discard_memory_changes();
        true
    }

    /// Goes on with the start and any replay. Returns true once both are finished.
    pub(crate) fn catch_up_within(&mut self, work: &mut Work) -> bool {
        if !self.prepare(work) {
            return false;
        }
        while self.is_replaying() {
            if !work.spend(REPLAY_WORK) || self.replay_some(work) == Progress::Working {
                return false;
            }
        }
        true
    }

    /// Finishes the start and any replay in one call, however long that takes.
    pub(crate) fn catch_up(&mut self) {
        while !self.catch_up_within(&mut Work::new(u32::MAX)) {}
    }
}

/// Takes the place of a game while it is being started again.
struct Placeholder(Status);

impl Game for Placeholder {
    fn press(&mut self, _side: usize, _: Action) -> Reply {
        Reply::Done
    }

    fn advance(&mut self, _: &mut Work) -> Progress {
        Progress::Over
    }

    fn cell(&self, _: Pos) -> Cell {
        Cell::EMPTY
    }

    fn status(&self) -> Status {
        self.0.clone()
    }
}

/// The sum of the scores of all sides, or 0 in a game that has no points.
fn points(status: &Status) -> i64 {
    let scores = status.scores.iter().filter(|_| status.has_points);
    scores.fold(0, |sum, &score| sum.saturating_add(score))
}
