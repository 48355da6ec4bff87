//! Testing a sketch without a screen.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Error, PanelSpec, Size, level};
use embedded_graphics::pixelcolor::Gray4;

use super::memory::assert_memory_fits;
use super::settings::LEDS;
use super::{Sketch, checks};
use crate::engine::board::BoardView;
use crate::engine::cue::Cue;
use crate::engine::entry::Entry;
use crate::engine::run::Run;
use crate::engine::script::Script;
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;
use crate::render::look::Level;
use crate::render::sprite::nearest_letter;
use crate::render::text::Caption;

/// Plays a [`Sketch`] from a script, for tests. Any mistake panics, and the message names the line
/// of your test.
///
/// See [`Sketch`] for an example.
pub struct Tester {
    run: Run,
    /// What the panel showed when the last script ended.
    panel: Canvas,
    said: Vec<String>,
    sounds: Vec<Cue>,
    /// The words that the game has yet to scroll and that are already in `said`, with their step.
    waiting_words: Option<(u64, Caption)>,
}

impl Tester {
    /// Starts a game with this seed, and with settings changed by `NAME=VALUE` words such as
    /// `"speed=3 leds=16x16 player=auto"`. `leds` takes any panel, such as `32x8-rgb`.
    #[track_caller]
    pub fn new<S: Sketch>(seed: u64, changes: &str) -> Self {
        let entry = entry::<S>();
        Self::start(&entry, entry.settings(), seed, changes)
    }

    #[track_caller]
    pub(super) fn start(entry: &Entry, mut settings: Settings, seed: u64, changes: &str) -> Self {
        let mut panel = PanelSpec::BARE;
        for change in changes.split_whitespace() {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            if name.eq_ignore_ascii_case(LEDS.name) {
                // The setting is only the size, because a game is the same on every kind of LED.
                panel = expect(value.parse());
                expect(settings.set(name, &panel.grey().to_string()));
            } else {
                expect(settings.set(name, value));
            }
        }
        let mut tester = Self {
            run: expect(Run::new(entry, &settings, seed)).on_panel(panel),
            panel: Canvas::new(panel),
            said: Vec::new(),
            sounds: Vec::new(),
            waiting_words: None,
        };
        tester.play("");
        tester
    }

    /// Runs the checks that every built-in game passes, on square, wide and tall panels with red,
    /// colour and on/off LEDs.
    ///
    /// Random buttons must not make the game panic, with its settings at either end of their
    /// ranges, or in any of its levels. Three of the games go on to their end, or for two minutes or
    /// 3,000 presses. A panic prints a test that repeats it.
    ///
    /// The same seed and buttons must give the same game, and an undo must give the game as it was.
    /// The game must light something. A quarter of the panel must not flash more than three times a
    /// second. Things that only their colours tell apart must not look alike on a red panel, unless
    /// [`Sketch::ALIKE`] allows it.
    #[track_caller]
    pub fn check<S: Sketch>() {
        let entry = entry::<S>();
        let result = checks::undo_returns_to_the_same_game(&entry)
            .and_then(|()| checks::all(&entry, &[]))
            .and_then(|()| checks::survives_long_games(&entry))
            .and_then(|()| checks::tells_things_apart(&entry, S::ALIKE));
        if let Err(fault) = result {
            panic!("{fault}");
        }
    }

    /// Plays a script, in which each word is one update: `left` taps, `left*30` holds for half a
    /// second, `.*60` waits a second, `up+a` presses two buttons, and `2:up` is the second
    /// player's. A game that takes turns has no time, so `.` does nothing there.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        let script: Script = expect(script.parse());
        let Self { run, said, sounds, waiting_words, .. } = self;
        assert_memory_fits(run);
        said.clear();
        sounds.clear();
        run.play(Some(&script), None, &mut |run, _| {
            assert_memory_fits(run);
            sounds.extend(run.take_cue());
            let words = run.game().last_words().map(|words| (run.board().steps(), words));
            if core::mem::replace(waiting_words, words) != words {
                said.extend(words.map(|(_, words)| words.to_string()));
            }
        });
        self.panel = run.canvas_at(0);
        self
    }

    /// What the game has drawn, as rows of `.` off, `,` faint, `-` dim, `+` medium and `#` full.
    /// It is the whole canvas, even if that is a world larger than the panel.
    pub fn picture(&self) -> Vec<String> {
        self.board().symbols()
    }

    /// Compares [`Tester::picture`] with these rows, and shows both if they differ.
    #[track_caller]
    pub fn assert_picture(&self, rows: &[&str]) {
        assert_rows("the picture is", &self.picture(), rows);
    }

    /// Like [`Tester::assert_picture`], for colours. Each dot is the nearest of the sprite letters
    /// `R O Y G C B M W`, in lower case if it is faint or dim.
    #[track_caller]
    pub fn assert_colours(&self, rows: &[&str]) {
        let (game, view, size) = (self.run.game(), self.run.view(), self.board().size());
        let letters = size.positions().map(|at| match game.light(at, view) {
            light if light.look.level() == Level::Off => '.',
            light => nearest_letter(light.colour),
        });
        assert_rows("the colours are", &in_rows(size, letters), rows);
    }

    /// Compares what the panel shows with these rows: the part of the world that the camera sees,
    /// enlarged and with the score where there is room. Everything that blinks is lit. The rows are
    /// levels, or the letters of [`Tester::assert_colours`] on a panel such as `leds=8x8-rgb`.
    #[track_caller]
    pub fn assert_panel(&self, rows: &[&str]) {
        let panel = self.panel.panel();
        let signs = self.panel.pixels().iter().map(|&pixel| match panel.is_colour() {
            true => nearest_letter(pixel),
            false => Level::of(Gray4::new(level(pixel))).sign(),
        });
        assert_rows("the panel shows", &in_rows(panel.size(), signs), rows);
    }

    /// The texts that the game has [said](super::Play::say) during the last script, or else at its
    /// start.
    pub fn said(&self) -> &[String] {
        &self.said
    }

    /// The sounds of the last script. Of several in one update, only the most important is heard.
    pub fn sounds(&self) -> &[Cue] {
        &self.sounds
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
        self.run.board()
    }
}

fn in_rows(size: Size, mut signs: impl Iterator<Item = char>) -> Vec<String> {
    (0..size.rows).map(|_| signs.by_ref().take(size.cols).collect()).collect()
}

/// The message has the found rows as Rust, ready to paste into the test.
#[track_caller]
fn assert_rows(subject: &str, found: &[String], expected: &[&str]) {
    assert!(found == expected, "{subject} {found:#?}\nand not {expected:#?}");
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
