//! Records everything that reaches a game, as a script that plays the same game again.
//!
//! A real-time game gets a word for each step in which the buttons changed, and a turn-based game
//! a word for each key.

use alloc::vec::Vec;

use dot64_core::{Button, Pos};

use super::action::{Action, Buttons};
use super::script::{MAX_TIMES, Script, ScriptKey, ScriptWord};
use super::stored_move::StoredMove;
use super::{Pace, Progress, Status};

/// Whether this platform can record and replay play. The browser and the Pico never do, and testing
/// a constant keeps that code out of their programs.
pub(crate) const CAN_RECORD: bool = !cfg!(any(target_family = "wasm", target_os = "none"));

/// A recording that reaches this many keys is given up. That is over ten hours of busy play, and
/// about 30 MB. A game that nobody touches adds only one key in 100,000 steps.
const MAX_KEYS: usize = 250_000;

#[derive(Default)]
pub(super) struct Recording {
    words: Vec<ScriptWord>,
    /// The keys of the word that is not complete yet.
    pending: Vec<ScriptKey>,
    /// The keys that came while the game was in the middle of computing a picture. A script cannot
    /// stop there, so they count as coming after that picture.
    late: Vec<ScriptKey>,
    /// The pictures of an animation that have passed since the last key or step.
    frames: u32,
    /// The buttons that are down on each pad.
    down: [Buttons; 2],
    /// The buttons that the last word keeps down, if a step with no press may prolong that word.
    prolongs: Option<[Buttons; 2]>,
    takes_turns: bool,
    is_working: bool,
    /// Whether the game has been called and has not returned. Outside the call, that means that
    /// the game has panicked.
    pub(super) is_in_game: bool,
    /// How many keys have been recorded, including those that were given up.
    keys: usize,
}

impl Recording {
    pub(super) fn new(pace: Pace) -> Self {
        Self { takes_turns: pace == Pace::Turns, ..Self::default() }
    }

    fn is_full(&self) -> bool {
        self.keys >= MAX_KEYS
    }

    pub(super) fn hold(&mut self, down: [Buttons; 2]) {
        self.down = down;
    }

    /// Records an action, before the game gets it.
    pub(super) fn press(&mut self, pad: usize, action: Action, status: &Status) {
        let key = key_for(pad, action, status);
        if self.takes_turns {
            self.end_turn_word();
        } else if action == Action::Step {
            // This is how a script waits, so it means nothing to a game that does not take turns.
            return;
        } else if self.is_working {
            return self.late.push(key);
        }
        self.add(key);
    }

    /// Records a stored move, before the game gets it. Where people play every side, the move's
    /// keys have the same effect and are easier to read.
    pub(super) fn replay(&mut self, stored: StoredMove, as_keys: bool, status: &Status) {
        if as_keys {
            stored.actions().for_each(|action| self.press(0, action, status));
        } else {
            self.end_turn_word();
            self.pending.push(ScriptKey::Move(stored));
        }
    }

    /// Records the result of an advance, and the game's pace after it.
    pub(super) fn advanced(&mut self, progress: Progress, pace: Pace) {
        (self.takes_turns, self.is_working) = (pace == Pace::Turns, progress == Progress::Working);
        match progress {
            _ if self.takes_turns => return,
            Progress::Animating(_) => self.frames = self.frames.saturating_add(1),
            // Only a sketch can see which buttons are held.
            Progress::Stepped => self.end_step(pace == Pace::EVERY_TICK),
            _ => return,
        }
        core::mem::take(&mut self.late).into_iter().for_each(|key| self.add(key));
    }

    fn add(&mut self, key: ScriptKey) {
        self.add_frames();
        self.pending.push(key);
    }

    fn add_frames(&mut self) {
        while self.frames > 0 {
            let count = self.frames.min(MAX_TIMES);
            self.pending.push(ScriptKey::Frames(count));
            self.frames -= count;
        }
    }

    fn end_turn_word(&mut self) {
        if !self.pending.is_empty() {
            let is_repeat = self.words.last().is_some_and(|last| last.keys == self.pending);
            self.end_word(is_repeat);
        }
    }

    fn end_step(&mut self, sees_held_buttons: bool) {
        let down = if sees_held_buttons { self.down } else { [Buttons::NONE; 2] };
        let has_press = !self.pending.is_empty();
        let is_repeat = !has_press && self.prolongs == Some(down);
        // A button that was tapped is down for the whole step, in a script as in a sketch.
        let pressed = ScriptKey::buttons(&self.pending);
        for side in 0..2 {
            let held = down[side].without(pressed[side]);
            let buttons = Button::ALL.into_iter().filter(|&button| held.has(button));
            self.pending.extend(buttons.map(|button| ScriptKey::Hold(side, action_for(button))));
        }
        if self.pending.is_empty() {
            self.pending.push(ScriptKey::Press(0, Action::Step));
        }
        self.prolongs =
            (sees_held_buttons || !has_press).then(|| ScriptKey::buttons(&self.pending));
        self.frames = 0;
        self.end_word(is_repeat);
    }

    /// Makes a word of the pending keys, or counts them as one more of the last word.
    fn end_word(&mut self, is_repeat: bool) {
        match self.words.last_mut() {
            Some(last) if is_repeat && last.times < MAX_TIMES => last.times += 1,
            _ => {
                self.keys = self.keys.saturating_add(self.pending.len());
                self.words.push(ScriptWord { keys: self.pending.clone(), times: 1 });
            }
        }
        self.pending.clear();
        if self.is_full() {
            self.words = Vec::new();
        }
    }

    /// The script that leads to the game's present state, or to its panic. The game has completed
    /// `steps` steps. `waits_for_keys` says that people play every side.
    pub(super) fn script(&self, steps: u64, waits_for_keys: bool) -> Option<Script> {
        let (words, pending) = (self.words.clone(), self.pending.clone());
        let mut ended = Self { words, pending, late: Vec::new(), ..*self };
        let mut has_stop = false;
        if self.takes_turns {
            ended.end_turn_word();
            has_stop = !waits_for_keys;
        } else if self.is_in_game {
            self.late.iter().for_each(|&key| ended.add(key));
            ended.end_step(true);
        } else {
            ended.add_frames();
            ended.pending.extend(&self.late);
            if !ended.pending.is_empty() {
                ended.end_word(false);
                has_stop = true;
            }
        }
        // An empty script is hard to pass on a command line.
        has_stop |= ended.words.is_empty();
        let stop = has_stop.then_some(steps + u64::from(self.is_in_game));
        (!ended.is_full()).then_some(Script { words: ended.words, stop })
    }
}

fn key_for(pad: usize, action: Action, status: &Status) -> ScriptKey {
    let Action::Click(Pos { row, col }) = action else { return ScriptKey::Press(pad, action) };
    match row.checked_sub(status.hand_rows) {
        Some(row) => ScriptKey::Press(0, Action::Click(Pos::new(row, col))),
        None => ScriptKey::HandClick(Pos::new(status.hand_rows - row, col)),
    }
}

/// The action whose word in a script stands for this button.
fn action_for(button: Button) -> Action {
    Action::of(button).filter(|&action| action != Action::Step).unwrap_or(Action::Button(button))
}
