//! Plays a script on a game, and can stop after every picture and go on later.
//!
//! A batch run plays it to the end at once. The help plays it a picture at a time, so that no tick
//! of a slow machine has to do more work than a tick of the game itself.

use core::ops::ControlFlow::{self, Break, Continue};

use dot64_core::{Button, Pos};

use super::action::{Action, Buttons};
use super::runner::GameRunner;
use super::script::{Script, ScriptKey};
use super::{Pace, Progress, TURN_TICKS, Work};
use crate::render::text::Caption;

/// The most steps that a turn-based game may take before it waits for the next key of a script.
const MAX_STEPS_BETWEEN_KEYS: u64 = 10_000;

/// A picture that a player would have seen, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunEvent {
    /// How many ticks the console would show it.
    pub ticks: u32,
    /// Whether it is the start of the game or the end of a step, rather than part of an animation.
    pub is_step: bool,
}

impl RunEvent {
    /// The picture of a game that has just started or completed a step.
    pub(super) fn step(runner: &GameRunner) -> Self {
        let ticks = match runner.game().status().pace {
            Pace::RealTime(ticks) | Pace::Simulation(ticks) => ticks,
            Pace::Turns => TURN_TICKS,
        };
        Self { ticks, is_step: true }
    }
}

/// Why [`Playback::resume`] has stopped before the end.
pub(crate) enum Pause {
    /// The game has a new picture.
    Picture(RunEvent),
    /// The game has words to scroll.
    Words(Caption),
    /// The work has run out.
    Working,
}

#[derive(Clone, Copy)]
enum Stage {
    /// The next press of the current word is about to begin.
    BeforePress,
    /// The word's key with this index is next.
    Key(usize),
    /// This many pictures of an animation pass, and the key with this index is next.
    Frames { left: u32, next_key: usize },
    /// The game makes a stored move.
    StoredMove,
    /// A turn-based game answers the keys, until it waits for a person again.
    Answer,
    /// A real-time game goes on to this step.
    Step(u64),
    /// The script is over, and the game goes on by itself.
    AfterScript,
}

/// A script, and how far it has been played.
pub(crate) struct Playback {
    script: Script,
    /// The step at which a game that only computers play stops, even within the script.
    last_scripted_step: u64,
    /// The step to which the game goes on after the script.
    last_step: u64,
    word: usize,
    /// How many times the current word has been pressed.
    presses: u32,
    /// Whether the current word is pressed each time, rather than pressed once and held.
    repeats: bool,
    /// Whether the game was turn-based when the current press began.
    takes_turns: bool,
    stage: Stage,
    /// While a turn-based game runs between keys: the step under way, and how many it has begun.
    turn: Option<(u64, u64)>,
}

impl Playback {
    /// Plays `script`, and then goes on until the game has taken `steps` steps in all, has ended
    /// or waits for a person.
    pub(crate) fn new(runner: &GameRunner, script: Script, steps: Option<u64>) -> Self {
        let has_people = runner.players().humans() > 0;
        Self {
            last_scripted_step: steps.filter(|_| !has_people).unwrap_or(u64::MAX),
            last_step: steps.max(script.stop).unwrap_or(0),
            script,
            word: 0,
            presses: 0,
            repeats: false,
            takes_turns: false,
            stage: Stage::BeforePress,
            turn: None,
        }
    }

    pub(crate) fn script(&self) -> &Script {
        &self.script
    }

    /// Plays on until there is something to show. It gives `None` once all has been played.
    pub(crate) fn resume(&mut self, runner: &mut GameRunner, work: &mut Work) -> Option<Pause> {
        self.play(runner, work).break_value()
    }

    fn play(&mut self, runner: &mut GameRunner, work: &mut Work) -> ControlFlow<Pause> {
        loop {
            match self.stage {
                Stage::BeforePress => self.stage = self.begin_press(runner),
                Stage::Key(index) => self.press_key(index, runner, work)?,
                Stage::Frames { left, next_key } => {
                    self.pass_frame(left, next_key, runner, work)?
                }
                Stage::StoredMove if runner.catch_up_within(work) => {
                    self.end_press();
                    return Break(Pause::Picture(RunEvent::step(runner)));
                }
                Stage::StoredMove => return Break(Pause::Working),
                Stage::Answer => {
                    self.run_until_persons_turn(self.stop(), runner, work)?;
                    self.end_press();
                }
                Stage::Step(step) => {
                    run_to_step(step.min(self.stop()), runner, work)?;
                    self.end_press();
                }
                Stage::AfterScript => {
                    let is_waiting = run_to_step(self.last_step, runner, work)?;
                    if !is_waiting || runner.game().status().time_limit.is_none() {
                        return Continue(());
                    }
                    runner.press(0, Action::TimeUp);
                }
            }
        }
    }

    /// The step beyond which the current word must not take the game.
    fn stop(&self) -> u64 {
        self.script.stop.filter(|_| self.word + 1 == self.script.words.len()).unwrap_or(u64::MAX)
    }

    fn begin_press(&mut self, runner: &mut GameRunner) -> Stage {
        let Some(word) = self.script.words.get(self.word) else {
            runner.hold([Buttons::NONE; 2]);
            return Stage::AfterScript;
        };
        self.takes_turns = runner.game().status().pace == Pace::Turns;
        if self.presses > 0 {
            return Stage::Key(if self.repeats { 0 } else { word.keys.len() });
        }
        runner.hold(ScriptKey::buttons(&word.keys));
        self.repeats = self.takes_turns;
        Stage::Key(0)
    }

    fn end_press(&mut self) {
        (self.presses, self.stage) = (self.presses + 1, Stage::BeforePress);
        if self.presses >= self.script.words[self.word].times {
            (self.word, self.presses) = (self.word + 1, 0);
        }
    }

    fn press_key(
        &mut self,
        index: usize,
        runner: &mut GameRunner,
        work: &mut Work,
    ) -> ControlFlow<Pause> {
        let Some(&key) = self.script.words[self.word].keys.get(index) else {
            if !self.takes_turns {
                self.stage = Stage::Step(runner.steps() + 1);
                return Continue(());
            }
            self.stage = Stage::Answer;
            return Break(Pause::Picture(RunEvent { ticks: TURN_TICKS, is_step: false }));
        };
        let waits = self.takes_turns && !matches!(key, ScriptKey::Frames(_) | ScriptKey::Move(_));
        let takes_input = !waits || self.run_until_persons_turn(u64::MAX, runner, work)?;
        self.stage = Stage::Key(index + 1);
        match key {
            ScriptKey::Press(_, Action::Button(Button::Undo)) if runner.undo() => {
                runner.catch_up();
                return Break(Pause::Picture(RunEvent::step(runner)));
            }
            _ if !takes_input => self.end_press(),
            ScriptKey::Press(_, Action::Click(Pos { row, col })) => {
                let row = row.saturating_add(runner.game().status().hand_rows);
                runner.press(0, Action::Click(Pos::new(row, col)));
            }
            ScriptKey::HandClick(Pos { row: above, col }) => {
                if let Some(row) = runner.game().status().hand_rows.checked_sub(above) {
                    runner.press(0, Action::Click(Pos::new(row, col)));
                }
            }
            ScriptKey::Press(side, action) => _ = runner.press(side, action),
            ScriptKey::Hold(..) => {}
            ScriptKey::Frames(left) => self.stage = Stage::Frames { left, next_key: index + 1 },
            ScriptKey::Move(stored) => {
                runner.replay(&[stored]);
                self.stage = Stage::StoredMove;
            }
        }
        Continue(())
    }

    /// Goes on to the next picture of an animation. If the step has no more, the next key follows.
    fn pass_frame(
        &mut self,
        left: u32,
        next_key: usize,
        runner: &mut GameRunner,
        work: &mut Work,
    ) -> ControlFlow<Pause> {
        let result = run_to_step(runner.steps() + 1, runner, work);
        self.stage = match result {
            Break(Pause::Working | Pause::Words(_)) => self.stage,
            Break(Pause::Picture(event)) if !event.is_step && left > 1 => {
                Stage::Frames { left: left - 1, next_key }
            }
            _ => Stage::Key(next_key),
        };
        // A set-up in turns may have given way to the game itself.
        self.takes_turns = runner.game().status().pace == Pace::Turns;
        result.map_continue(drop)
    }

    /// Lets a turn-based game go on, but not beyond the step `stop`. It gives true if the game then
    /// waits for a person.
    fn run_until_persons_turn(
        &mut self,
        stop: u64,
        runner: &mut GameRunner,
        work: &mut Work,
    ) -> ControlFlow<Pause, bool> {
        let mut begun = 0;
        loop {
            if let Some((step, count)) = self.turn {
                let is_waiting = run_to_step(step, runner, work)?;
                (self.turn, begun) = (None, count);
                if is_waiting {
                    return Continue(true);
                }
            }
            let status = runner.game().status();
            // A set-up that a person must finish takes no step, so the last step does not stop it.
            let is_done = runner.steps() >= self.last_scripted_step && !runner.takes_keys();
            let is_over = status.pace != Pace::Turns || status.outcome.is_some();
            if is_over || is_done || runner.steps() >= stop || begun == MAX_STEPS_BETWEEN_KEYS {
                return Continue(false);
            }
            self.turn = Some((runner.steps() + 1, begun + 1));
        }
    }
}

/// Advances the game until it has taken `step` steps. It gives true if the game stops before that
/// to wait for a person.
fn run_to_step(step: u64, runner: &mut GameRunner, work: &mut Work) -> ControlFlow<Pause, bool> {
    if runner.steps() >= step {
        return Continue(false);
    }
    Break(match runner.advance(work) {
        Progress::Working => Pause::Working,
        Progress::Announcing(words) => Pause::Words(words),
        Progress::Animating(ticks) => Pause::Picture(RunEvent { ticks, is_step: false }),
        Progress::Stepped => Pause::Picture(RunEvent::step(runner)),
        Progress::NeedsInput => return Continue(true),
        Progress::Over => return Continue(false),
    })
}
