//! Paces a game in real time: when it steps, how much it computes in a tick, and when it gets a
//! key.

use arrayvec::ArrayVec;

use crate::engine::action::Action;
use crate::engine::runner::GameRunner;
use crate::engine::{Pace, Progress, Reply, TURN_TICKS, Work};

/// The speeds at which a game can be watched, in quarters of its normal speed.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 128];
const NORMAL_SPEED: usize = 2;
/// How long a real-time game stands still before it moves, so that the player can see where they
/// are.
const READY_TICKS: u32 = 36;

/// Decides at each tick whether the game advances, and queues the keys that it cannot take yet.
pub(crate) struct Pacer {
    /// Keys that came while a turn-based game was busy, and the side whose pad they came from.
    queued: ArrayVec<(Option<usize>, Action), 32>,
    state: State,
    /// Ticks until the game is next advanced.
    wait: u32,
    /// Ticks that this step has spent on thinking, or this turn on waiting for a person.
    elapsed: u32,
    /// Ticks that a computer has spent on the move that it is still looking for.
    thinking_ticks: u32,
    speed: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Busy,
    Listening,
    Over,
}

/// Whether a person is playing a game that moves on without waiting for them.
pub(super) fn is_real_time(runner: &GameRunner) -> bool {
    matches!(runner.game().status().pace, Pace::RealTime(_)) && runner.players().humans() > 0
}

impl Pacer {
    pub(super) fn new(runner: &GameRunner) -> Self {
        Self {
            queued: ArrayVec::new(),
            state: State::Busy,
            wait: if runner.game().status().pace == Pace::Turns { 0 } else { READY_TICKS },
            elapsed: 0,
            thinking_ticks: 0,
            speed: NORMAL_SPEED,
        }
    }

    /// Starts afresh for a game that has jumped to another step, and keeps the chosen speed.
    pub(super) fn restart(&mut self, runner: &GameRunner) {
        *self = Self { speed: self.speed, ..Self::new(runner) };
    }

    /// Whether a turn-based game is waiting for a key, and none is queued.
    pub(crate) fn is_listening(&self) -> bool {
        self.state == State::Listening && self.queued.is_empty()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state == State::Over
    }

    pub(super) fn thinking_ticks(&self) -> u32 {
        self.thinking_ticks
    }

    /// Takes the thinking dot away, for a game that has been frozen.
    pub(super) fn hide_thinking(&mut self) {
        self.thinking_ticks = 0;
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.speed] as f32 / SPEEDS[NORMAL_SPEED] as f32
    }

    pub(super) fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        self.wait = 0;
    }

    /// Gives the player a moment before a real-time game moves again after an interruption.
    pub(super) fn get_ready(&mut self, runner: &GameRunner) {
        if is_real_time(runner) {
            self.wait = self.wait.max(READY_TICKS);
        }
    }

    /// Makes a tick of a frozen game that was asked for a step. The step begins at once, even if the
    /// game would wait for a key, and no second step follows in this tick, whatever the speed.
    pub(super) fn tick_single_step(&mut self, runner: &mut GameRunner) -> Reply {
        if self.state != State::Busy {
            return self.tick(runner);
        }
        self.wait = if runner.is_mid_step() { self.wait.saturating_sub(1) } else { 0 };
        match self.wait {
            0 => self.advance(runner, &mut runner.limits().slice()),
            _ => Reply::Done,
        }
    }

    /// Passes an action to a real-time game at once. For a turn-based game it is queued until the
    /// game asks for input.
    pub(super) fn press(
        &mut self,
        runner: &mut GameRunner,
        side: Option<usize>,
        action: Action,
    ) -> Reply {
        if runner.game().status().pace != Pace::Turns {
            return runner.press(side.unwrap_or(0), action);
        }
        if runner.takes_keys() {
            self.queued.try_push((side, action)).ok();
        }
        Reply::Done
    }

    pub(super) fn tick(&mut self, runner: &mut GameRunner) -> Reply {
        self.wait = self.wait.saturating_sub(1);
        let mut work = runner.limits().slice();
        if self.state == State::Busy && self.wait == 0 {
            let is_held = runner.game().status().awaits_key && runner.players().humans() > 0;
            return if is_held { Reply::Done } else { self.advance_at_speed(runner, &mut work) };
        }
        self.elapsed = self.elapsed.saturating_add(u32::from(self.state == State::Listening));
        while self.state == State::Listening
            && let Some(action) = self.next_action(runner)
        {
            self.state = State::Busy;
            match runner.press(0, action) {
                Reply::Done => {}
                reply => return reply,
            }
            if let reply @ Reply::Say(_) = self.advance(runner, &mut work) {
                return reply;
            }
        }
        Reply::Done
    }

    /// Takes the next queued action of the side to move, or else reports that the turn's time is
    /// up.
    fn next_action(&mut self, runner: &GameRunner) -> Option<Action> {
        let status = runner.game().status();
        while let Some((side, action)) = self.queued.pop_at(0) {
            if runner.players().humans() < 2 || side.is_none() || side == status.turn {
                return Some(action);
            }
        }
        status.time_limit.is_some_and(|limit| self.elapsed >= limit).then_some(Action::TimeUp)
    }

    /// Advances the game. One that already steps at every tick is sped up by making several steps
    /// in a tick.
    fn advance_at_speed(&mut self, runner: &mut GameRunner, work: &mut Work) -> Reply {
        let is_every_tick = runner.game().status().pace == Pace::EVERY_TICK;
        let steps =
            if is_every_tick { SPEEDS[self.speed].div_ceil(SPEEDS[NORMAL_SPEED]) } else { 1 };
        let mut replies = (0..steps).map(|_| self.advance(runner, work));
        replies.find(|&reply| reply != Reply::Done).unwrap_or(Reply::Done)
    }

    fn advance(&mut self, runner: &mut GameRunner, work: &mut Work) -> Reply {
        let progress = runner.advance(work);
        let is_thinking = progress == Progress::Working
            && runner.game().status().pace == Pace::Turns
            && runner.is_prepared()
            && !runner.is_replaying();
        self.thinking_ticks = if is_thinking { self.thinking_ticks.saturating_add(1) } else { 0 };
        match progress {
            Progress::Working => self.elapsed = self.elapsed.saturating_add(1),
            // Once the game is decided, the ending shows the last position.
            Progress::Animating(_) | Progress::Announcing(_) if runner.is_decided() => {}
            Progress::Animating(ticks) => self.wait = self.at_speed(ticks),
            // Any key ends a caption, so the caption is skipped if a key is already queued.
            Progress::Announcing(_) if !self.queued.is_empty() => {}
            Progress::Announcing(words) => return Reply::Say(words),
            Progress::Stepped => {
                let (status, elapsed) =
                    (runner.game().status(), core::mem::take(&mut self.elapsed));
                self.wait = match status.pace {
                    _ if runner.is_decided() => 0,
                    Pace::RealTime(ticks) | Pace::Simulation(ticks) => {
                        self.at_speed(ticks).saturating_sub(elapsed)
                    }
                    Pace::Turns if runner.takes_keys() => 0,
                    Pace::Turns => self.at_speed(TURN_TICKS),
                };
            }
            Progress::NeedsInput => self.state = State::Listening,
            Progress::Over => self.state = State::Over,
        }
        Reply::Done
    }

    fn at_speed(&self, ticks: u32) -> u32 {
        ticks * SPEEDS[NORMAL_SPEED] / SPEEDS[self.speed]
    }
}
