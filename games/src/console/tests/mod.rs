//! The console as a player meets it: scripted keys and ticks, and pictures as rows of characters.

mod endings;
mod endurance;
mod fewest_wins;
mod files;
mod games;
mod held_keys;
mod high_scores;
mod idle;
mod layers;
mod levels;
mod memory;
mod moments;
mod own_games;
mod own_names;
mod panels;
mod puzzles;
mod records;
mod screens;
mod settings;
mod small_machine;
mod sound;
mod thinking;
mod time;
mod unfinished;

use alloc::string::String;
use alloc::vec::Vec;

use crate::platform::{
    Button, Config, Console, Entry, Frame, Input, Marquee, PanelSource, Saved, Slot,
};
use crate::testing::{self, sketch};

const BUTTONS: [Button; 14] = {
    use Button::*;
    [Up, Down, Left, Right, A, B, View, Pause, Back, Help, Faster, Slower, Step, Undo]
};

/// A console in a game, with settings changed by `NAME=VALUE` words.
fn playing(game: &str, changes: &str, seed: u64) -> Console {
    let (mut console, entry) = (Console::new(Config::built_in(seed)), Entry::find(game).unwrap());
    *console.settings_mut(entry) = testing::settings(entry, changes);
    console.play(entry).unwrap();
    console
}

/// A line of four for the first side, with three discs of the second beside it.
const FOUR_ACROSS: &str = "a right a left a right a left a right a left a ";

/// A game of Snake whose first apple lies straight ahead.
fn snake_that_scores_once() -> Console {
    let ahead = |seed: &u64| {
        testing::played(crate::platform::CATALOGUE[0], "edges=walls", *seed, ". . . . .")
            .board()
            .scores()
            == [1]
    };
    playing("snake", "edges=walls", (0..).find(ahead).unwrap())
}

/// A new console that has this one's saves, with this game selected in its menu.
fn restarted(console: &Console, game: &str) -> Console {
    let mut next = Console::new(Config { saved: console.saved().clone(), ..Config::built_in(99) });
    next.script(&"down ".repeat(next.line_of(Entry::find(game).unwrap()).unwrap()));
    next
}

/// A game in which Up scores 1 and Down ends it. A scores 10, unless `PLAYS_BY_A` is false.
#[derive(Default)]
struct Counter<const PLAYS_BY_A: bool>;

impl<const PLAYS_BY_A: bool> crate::Sketch for Counter<PLAYS_BY_A> {
    const KEYS: &'static [crate::Hint] =
        if PLAYS_BY_A { &[crate::Hint::new(&[Button::A], "score")] } else { &[] };

    fn update(&mut self, play: &mut crate::Play) {
        let (one, ten) = (play.pressed(Button::Up), PLAYS_BY_A && play.pressed(Button::A));
        play.score(i32::from(one) + 10 * i32::from(ten));
        if play.pressed(Button::Down) {
            play.game_over();
        }
    }

    fn draw(&self, _: &mut crate::Canvas) {}
}

/// A console that has only [`Counter`], with this table, in the countdown of a game.
fn counting<const PLAYS_BY_A: bool>(table: &str) -> Console {
    let mut saved = Saved::default();
    saved.insert(Slot::Record("counter", "standard"), table);
    counting_with::<PLAYS_BY_A>(saved)
}

fn counting_with<const PLAYS_BY_A: bool>(saved: Saved) -> Console {
    let mut games = crate::platform::Catalogue::empty();
    games.add::<Counter<PLAYS_BY_A>>("counter").unwrap();
    let mut console = Console::new(Config { saved, ..Config::new(games, 1) });
    console.script("a");
    console
}

impl Console {
    /// Plays [`Counter`] from its countdown to its last step.
    fn count_to(&mut self, score: usize) {
        self.script(
            &["150 ", &"a ".repeat(score / 10), &"up ".repeat(score % 10), "down"].concat(),
        );
        assert_eq!(self.board().unwrap().scores(), [score as i64]);
    }

    fn play_to_the_end(&mut self) {
        let has_ended = |_| (self.tick(), self.board().unwrap().ending().is_some()).1;
        assert!((0..100_000).any(has_ended));
    }

    /// A game's tables of high scores, each as `DIFFICULTY: TABLE`.
    fn tables(&self, game: &str) -> Vec<String> {
        let tables = self.saved().records.get(game).into_iter().flatten();
        tables.map(|(key, table)| alloc::format!("{key}: {table}")).collect()
    }

    fn symbols(&self) -> Vec<String> {
        self.board().unwrap().symbols()
    }

    /// The text of the current choice.
    fn selected(&self) -> String {
        let lines = self.page().lines;
        lines.into_iter().find(|line| line.selected && line.choice.is_some()).unwrap().text
    }

    /// Moves down the current list to this choice, and selects it.
    fn choose(&mut self, choice: &str) {
        let is_reached = |_| self.selected() == choice || (self.script("down"), false).1;
        assert!((0..20).any(is_reached), "no {choice} in {:?}", self.lines());
        self.script("a");
    }

    /// Runs a script, and returns every frame shown. A button's name presses it and makes one tick,
    /// and a number makes that many ticks.
    fn script(&mut self, script: &str) -> Vec<Frame> {
        let mut shown = Vec::new();
        for word in script.split_whitespace() {
            let ticks = word.parse().unwrap_or_else(|_| {
                let is_named =
                    |button: &Button| alloc::format!("{button:?}").eq_ignore_ascii_case(word);
                self.handle(Input::Press(BUTTONS.into_iter().find(is_named).unwrap()));
                1
            });
            for _ in 0..ticks {
                self.tick();
                shown.push(self.frame());
            }
        }
        shown
    }

    fn frame(&self) -> Frame {
        self.canvas().frame()
    }

    fn picture(&self) -> [String; 8] {
        sketch(&self.frame())
    }

    fn steps(&self) -> u64 {
        self.board().unwrap().steps()
    }

    /// The page's lines, each as its text and its value.
    fn lines(&self) -> Vec<String> {
        let lines = self.page().lines.into_iter();
        lines.map(|line| alloc::format!("{} {}", line.text, line.value).trim().into()).collect()
    }

    fn has_record(&self) -> bool {
        self.page().banner.is_some_and(|banner| banner == "New record!")
    }

    fn says(&self, line: &str) -> bool {
        self.lines().iter().any(|said| said == line)
    }
}

/// Whether this text scrolled across the matrix, so that `shown` has every frame that the text
/// fills.
fn scrolls(shown: &[Frame], words: &str) -> bool {
    let mut marquee = Marquee::new(words);
    let mut frames = Vec::new();
    while !marquee.has_passed() {
        marquee.tick();
        frames.push(marquee.frame());
    }
    let filled = &frames[32..frames.len() - 32];
    shown.windows(filled.len()).any(|part| part == filled)
}
