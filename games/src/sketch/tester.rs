//! Testing a sketch without a screen.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::Error;

use super::{Sketch, checks};
use crate::engine::board::BoardView;
use crate::engine::entry::Entry;
use crate::engine::run::Run;
use crate::engine::settings::Settings;

/// Plays a [`Sketch`] from a script, for tests. Any mistake panics, and the message names the line
/// of your test.
///
/// See [`Sketch`] for an example.
pub struct Tester(Run);

impl Tester {
    /// Starts a game with this seed, and with settings changed by `NAME=VALUE` words such as
    /// `"speed=3 leds=16x16 player=auto"`.
    #[track_caller]
    pub fn new<S: Sketch>(seed: u64, changes: &str) -> Self {
        let entry = entry::<S>();
        Self::start(&entry, entry.settings(), seed, changes)
    }

    #[track_caller]
    pub(super) fn start(entry: &Entry, mut settings: Settings, seed: u64, changes: &str) -> Self {
        for change in changes.split_whitespace() {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            expect(settings.set(name, value));
        }
        let tester = Self(expect(Run::new(entry, &settings, seed)));
        tester.assert_memory_fits();
        tester
    }

    /// Runs the checks that every built-in game passes, on square, wide and tall panels with red,
    /// colour and on/off LEDs.
    ///
    /// Random buttons must not make the game panic, with its settings at either end of their
    /// ranges, or in any of its levels. The same seed and buttons must give the same game. The game must light something. A
    /// quarter of the panel must not flash more than three times a second.
    #[track_caller]
    pub fn check<S: Sketch>() {
        if let Err(fault) = checks::all(&entry::<S>(), &[]) {
            panic!("{fault}");
        }
    }

    /// Plays a script, in which each word is one update: `left` taps, `left*30` holds for half a
    /// second, `.*60` waits a second, `up+a` presses two buttons, and `2:up` is the second
    /// player's.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        self.0.play(Some(&expect(script.parse())), None, &mut |_, _| {});
        self.assert_memory_fits();
        self
    }

    /// What the game has drawn, as rows of `.` off, `,` faint, `-` dim, `+` medium and `#` full.
    pub fn picture(&self) -> Vec<String> {
        self.board().symbols()
    }

    /// Compares [`Tester::picture`] with these rows, and shows both if they differ.
    #[track_caller]
    pub fn assert_picture(&self, rows: &[&str]) {
        let picture = self.picture();
        assert!(picture == rows, "the picture is {picture:#?}\nand not {rows:#?}");
    }

    /// The score of player 0.
    pub fn score(&self) -> i64 {
        self.board().scores()[0]
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.board().ending().is_some()
    }

    /// The rest of the game's state: both scores, the winner, and the number of updates so far.
    pub fn board(&self) -> BoardView<'_> {
        self.0.board()
    }
}

#[track_caller]
pub(super) fn entry<S: Sketch>() -> Entry {
    expect(Entry::of_checked_sketch::<S>("game"))
}

#[track_caller]
pub(super) fn expect<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
