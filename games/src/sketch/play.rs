//! What a sketch can ask of the console, and tell it.

use core::cell::RefCell;
use core::fmt::Display;
use core::ops::Range;

use dot64_core::{Button, Size};
use rand::RngExt;

use super::levels::LevelMap;
use super::pad::Pad;
use crate::engine::cue::Cue;
use crate::engine::memory::GameMemory;
use crate::engine::settings::{Setting, Settings, Value};
use crate::engine::tune::Tune;
use crate::engine::{Outcome, Rng};
use crate::render::text::{Caption, caption};

/// A [`Sketch`](super::Sketch)'s access to the console: buttons, time, random numbers, settings,
/// scores and sound. Players are numbered 0 and 1.
///
/// Asking for a player or a setting that the game has not declared panics, and names your line.
#[derive(Debug)]
pub struct Play {
    pub(super) pads: [Pad; 2],
    pub(super) players: usize,
    /// How many times the game has called [`Play::end_turn`].
    pub(super) turns_ended: u32,
    pub(super) size: Size,
    /// Whether the game has chosen its size with [`Play::set_world`].
    pub(super) has_world: bool,
    pub(super) ticks: u32,
    pub(super) scores: [i64; 2],
    pub(super) lives: Option<usize>,
    /// For how many more updates the heart covers the game.
    pub(super) heart_ticks: u32,
    pub(super) outcome: Option<Outcome>,
    pub(super) cue: Option<Cue>,
    pub(super) words: Option<Caption>,
    /// Whether the game has drawn a random number.
    pub(super) has_used_chance: bool,
    pub(super) level: Option<LevelMap>,
    /// How many levels the game has asked for after its first, including one that does not exist.
    pub(super) later_levels: Option<usize>,
    /// It is in a cell because reading a value can note a problem with it.
    pub(super) memory: RefCell<GameMemory>,
    pub(super) settings: Settings,
    rng: Rng,
}

impl Play {
    pub(super) fn new(
        pads: [Pad; 2],
        players: usize,
        size: Size,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        let (ticks, scores, lives, outcome, cue, words) = (0, [0; 2], None, None, None, None);
        let heart_ticks = 0;
        Self {
            pads,
            players,
            turns_ended: 0,
            size,
            has_world: false,
            ticks,
            scores,
            lives,
            heart_ticks,
            outcome,
            cue,
            words,
            has_used_chance: false,
            level: None,
            later_levels: None,
            memory: RefCell::new(GameMemory::new(settings.memory.clone())),
            settings,
            rng,
        }
    }

    /// Whether this button has just gone down, for either player.
    #[track_caller]
    pub fn pressed(&self, button: Button) -> bool {
        self.pads[0].pressed(button) || self.pads[1].pressed(button)
    }

    /// Whether this button is down, for either player.
    #[track_caller]
    pub fn held(&self, button: Button) -> bool {
        self.pads[0].held(button) || self.pads[1].held(button)
    }

    /// Whether this button has just come up, for either player.
    #[track_caller]
    pub fn released(&self, button: Button) -> bool {
        self.pads[0].released(button) || self.pads[1].released(button)
    }

    /// Whether this button has just gone down or repeats, for either player: see [`Pad::repeated`].
    #[track_caller]
    pub fn repeated(&self, button: Button, delay: u32, period: u32) -> bool {
        self.pads[0].repeated(button, delay, period) || self.pads[1].repeated(button, delay, period)
    }

    /// The buttons of one player.
    #[track_caller]
    pub fn pad(&self, player: usize) -> Pad {
        self.pads[self.checked(player)]
    }

    /// The game's width, in LEDs or in the cells of its world. `x` counts them from 0.
    pub fn width(&self) -> i32 {
        self.size.cols as i32
    }

    /// The game's height, in LEDs or in the cells of its world. `y` counts them from 0.
    pub fn height(&self) -> i32 {
        self.size.rows as i32
    }

    /// The number of updates so far, including this one. There are 60 in a second, unless the
    /// game takes turns.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Returns true once in every `ticks` updates. A number below 1 counts as 1.
    pub fn every(&self, ticks: i32) -> bool {
        self.ticks.is_multiple_of(ticks.max(1).unsigned_abs())
    }

    /// A random number in this range, which excludes its end. The same seed gives the same numbers
    /// on every machine.
    #[track_caller]
    pub fn random(&mut self, range: Range<i32>) -> i32 {
        assert!(!range.is_empty(), "there is no number in {range:?} to draw");
        self.has_used_chance = true;
        self.rng.random_range(range)
    }

    /// One of the `choices`, picked at random.
    #[track_caller]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random(0..choices.len().try_into().unwrap_or(i32::MAX)) as usize]
    }

    /// The value of a [`Setting::number`] among [`Sketch::SETTINGS`](super::Sketch::SETTINGS).
    #[track_caller]
    pub fn number(&self, setting: &Setting) -> i32 {
        match self.settings.get(setting.name) {
            Some(&Value::Number(number)) => number.try_into().unwrap_or(i32::MAX),
            _ => panic!("add the number {} to `const SETTINGS` in `impl Sketch`", setting.name),
        }
    }

    /// The value of a [`Setting::choice`] among [`Sketch::SETTINGS`](super::Sketch::SETTINGS).
    #[track_caller]
    pub fn choice(&self, setting: &Setting) -> &str {
        match self.settings.get(setting.name) {
            Some(Value::Word(word)) => word,
            _ => panic!("add the choice {} to `const SETTINGS` in `impl Sketch`", setting.name),
        }
    }

    /// Adds to the score of player 0. The console beeps, and keeps the record.
    pub fn score(&mut self, points: i32) {
        self.score_for(0, points);
    }

    /// Adds to the score of one player.
    #[track_caller]
    pub fn score_for(&mut self, player: usize, points: i32) {
        let score = &mut self.scores[self.checked(player)];
        *score = score.saturating_add(points.into());
    }

    /// The score of one player.
    #[track_caller]
    pub fn points(&self, player: usize) -> i32 {
        self.scores[self.checked(player)].clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Sets the number of lives that the console shows, on panels with room for them.
    pub fn show_lives(&mut self, lives: i32) {
        self.lives = Some(lives.try_into().unwrap_or(0));
    }

    /// Covers the game with a large heart for this many updates, while `update` is still called.
    /// Below the heart is a block for each of up to three lives, as given to [`Play::show_lives`].
    pub fn show_heart(&mut self, ticks: u32) {
        self.heart_ticks = ticks;
    }

    /// Ends the game with no winner: a loss for one player, and a draw for two.
    pub fn game_over(&mut self) {
        let reason = if self.players == 1 { "Game over" } else { "Draw" };
        self.outcome.get_or_insert(Outcome::new([], reason));
    }

    /// Ends the game with a winner. Of two endings in one update, the first counts.
    #[track_caller]
    pub fn win(&mut self, player: usize) {
        let winner = self.checked(player);
        self.outcome.get_or_insert(Outcome::new([winner], "Well played"));
    }

    /// Plays one note of 20 to 10,000 hertz for this many ticks. A piezo is quiet below 500 hertz.
    pub fn beep(&mut self, hertz: u16, ticks: u32) {
        self.cue(Cue::Beep { hertz: hertz.clamp(20, 10_000), ticks });
    }

    /// Starts a tune, in place of any earlier one. The game goes on while it plays, and a pause
    /// stops it. A tune that starts as the game ends replaces the console's own.
    pub fn tune(&mut self, tune: Tune) {
        self.cue = Some(Cue::Tune(tune));
    }

    /// Plays the sound that all games use for this event.
    pub fn cue(&mut self, cue: Cue) {
        self.cue = self.cue.max(Some(cue));
    }

    /// Scrolls a text of up to 64 bytes after this update. The game waits until it has passed,
    /// or until the next key. If the game has ended, the ending shows the text.
    pub fn say(&mut self, words: impl Display) {
        self.words = Some(caption(words));
    }

    #[track_caller]
    fn checked(&self, player: usize) -> usize {
        let players = self.players;
        assert!(
            player < players,
            "there is no player {player}: they count from 0, and PLAYERS is {players}"
        );
        player
    }
}
