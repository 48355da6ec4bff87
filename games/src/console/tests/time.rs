//! Freezing a game, moving through its steps, and playing a script in the console.

use alloc::string::ToString;

use super::*;
use crate::platform::{Catalogue, Event, TimeControl, Timeline};
use crate::prelude::{Canvas, Play, Rgb888, RgbColor, Sketch};

/// A dot that moves right while Right is held. Up scores, beeps and is remembered, B says
/// something, and Down ends the game.
#[derive(Default)]
pub(super) struct Walker(i32);

impl Sketch for Walker {
    fn update(&mut self, play: &mut Play) {
        self.0 += i32::from(play.held(Button::Right));
        if play.pressed(Button::Up) {
            play.score(5);
            play.beep(440, 30);
            play.remember("points", play.points(0));
        }
        if play.pressed(Button::B) {
            play.say("A long caption");
        }
        if play.pressed(Button::Down) {
            play.game_over();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dot((self.0 % 8, 0), Rgb888::RED);
    }
}

/// A console that records input, with one sketch beside the built-in games.
pub(super) fn recording<S: Sketch>(saved: Saved) -> Console {
    let mut games = Catalogue::built_in();
    games.add::<S>("own").unwrap();
    Console::new(Config { saved, records_input: true, ..Config::new(games, 1) })
}

/// Starts a game, with settings changed by `NAME=VALUE` words, and with a script if there is one.
pub(super) fn start(console: &mut Console, game: &str, changes: &str, script: Option<&str>) {
    let entry = console.games().find(game).unwrap();
    for (name, value) in changes.split_whitespace().filter_map(|it| it.split_once('=')) {
        console.settings_mut(entry).set(name, value).unwrap();
    }
    match script {
        Some(script) => console.play_script(entry, &script.parse().unwrap()).unwrap(),
        None => console.play(entry).unwrap(),
    }
}

pub(super) fn started(game: &str, changes: &str) -> Console {
    let mut console = recording::<Walker>(Saved::default());
    start(&mut console, game, changes, None);
    console
}

impl Console {
    /// Ticks until the game has taken this many steps.
    pub(super) fn run_to(&mut self, step: u64) {
        assert!((0..20_000).any(|_| self.steps() == step || (self.tick(), false).1));
    }

    /// Presses a button, holds it for some steps, and releases it.
    pub(super) fn hold_for(&mut self, button: Button, steps: u64) {
        self.handle(Input::Press(button));
        self.run_to(self.steps() + steps);
        self.handle(Input::Release(button));
    }

    pub(super) fn keys(&self) -> String {
        self.moment().unwrap().script.to_string()
    }

    fn first_row(&self) -> String {
        self.picture()[0].clone()
    }

    fn control(&mut self, control: TimeControl) {
        self.handle(Event::Time(control));
        self.tick();
    }

    fn banner(&self) -> String {
        self.page().banner.unwrap_or_default()
    }
}

/// A game of [`Walker`] at step 10, whose dot has moved in steps 5 to 10.
fn walked() -> Console {
    let mut console = started("own", "");
    console.run_to(4);
    console.hold_for(Button::Right, 6);
    console
}

#[test]
fn a_step_back_shows_the_earlier_picture_in_the_next_tick() {
    let mut console = walked();
    assert_eq!(console.first_row(), "......#.");
    for (control, step, row) in [
        (TimeControl::StepBy(-1), 9, ".....#.."),
        (TimeControl::Seek(5), 5, ".#......"),
        (TimeControl::StepBy(2), 7, "...#...."),
        (TimeControl::StepBy(i64::MIN), 0, "#......."),
        (TimeControl::StepBy(i64::MAX), 10, "......#."),
        (TimeControl::Seek(u64::MAX), 10, "......#."),
    ] {
        console.control(control);
        assert_eq!(console.timeline(), Some(Timeline { step, last_step: 10, is_frozen: true }));
        assert_eq!((console.steps(), console.first_row().as_str()), (step, row));
    }
}

#[test]
fn freezing_uncovers_the_game_in_every_state() {
    let mut in_countdown = started("own", "");
    in_countdown.script("10");
    let covers = ["pause 5", "help 5", "b 20", "down 60", "up down 600 a 5"];
    let covered = covers.map(|cover| {
        let mut console = walked();
        console.script(cover);
        (console, "......#.")
    });
    for (mut console, row) in covered.into_iter().chain([(in_countdown, "#.......")]) {
        let game: [String; 8] =
            core::array::from_fn(|at| if at == 0 { row } else { "........" }.into());
        assert_ne!(console.picture(), game);
        let steps = console.steps();
        console.control(TimeControl::ToggleFreeze);
        console.script("300");
        assert_eq!((console.picture(), console.steps()), (game, steps));
    }
}

#[test]
fn looking_back_keeps_the_record_and_the_ending() {
    let mut console = walked();
    console.script("up down 200");
    let ending = console.page();
    assert!(console.has_record());
    console.control(TimeControl::Seek(3));
    assert!(console.says("No record if you play on") && console.banner() == "Looking back");
    console.script("back pause 2");
    assert_eq!(console.page(), ending);
}

#[test]
fn going_on_from_the_past_drops_the_future_and_sets_no_record() {
    let mut console = walked();
    console.script("down 200");
    console.control(TimeControl::Seek(6));
    console.handle(Input::Release(Button::Down));
    console.control(TimeControl::ToggleFreeze);
    assert_eq!(console.timeline(), Some(Timeline { step: 6, last_step: 6, is_frozen: false }));
    console.script("30");
    assert_eq!((console.steps(), console.first_row().as_str()), (6, "..#....."));
    console.script("10 up down 200");
    assert_eq!(console.board().unwrap().scores(), [5]);
    assert!(console.says("No record after going back") && console.tables("own").is_empty());
}

#[test]
fn a_press_in_the_past_takes_effect_in_the_next_step() {
    let mut console = walked();
    console.control(TimeControl::Seek(2));
    console.script("right 50");
    assert_eq!(console.timeline(), Some(Timeline { step: 2, last_step: 2, is_frozen: true }));
    console.control(TimeControl::StepBy(1));
    console.control(TimeControl::StepBy(1));
    assert_eq!((console.first_row(), console.keys()), ("..#.....".into(), ".*2 right*2".into()));
}

#[test]
fn single_steps_cost_the_record_only_where_time_counts() {
    let mut console = walked();
    console.control(TimeControl::ToggleFreeze);
    console.control(TimeControl::ToggleFreeze);
    assert!(!console.lines().iter().any(|line| line.starts_with("No record")));
    console.control(TimeControl::StepBy(1));
    assert!(console.says("No record after single steps") && console.steps() == 11);

    for (changes, has_lost_record) in [("mode=calm", false), ("mode=timed", true)] {
        let mut console = started("drop", changes);
        console.control(TimeControl::ToggleFreeze);
        console.script("left 5 a 300");
        assert_eq!((console.steps(), console.keys().as_str()), (1, "left a"));
        assert_eq!(console.says("No record after single steps"), has_lost_record);
    }
}

#[test]
fn a_single_step_is_one_step_at_any_speed() {
    let mut console = started("blocks", "player=auto");
    console.script("faster faster faster 50");
    let steps = console.steps();
    console.script("step 20");
    assert_eq!(console.steps(), steps + 1);
}

#[test]
fn a_replay_is_silent_and_saves_nothing() {
    let mut console = walked();
    console.hold_for(Button::Up, 1);
    console.hold_for(Button::Up, 100);
    console.freeze(true);
    console.script("600");
    let saved = console.saved().clone();
    assert!(!saved.memory.is_empty());
    for step in [11, 5, 12, 11] {
        console.control(TimeControl::Seek(step));
        assert_eq!((console.steps(), console.tone()), (step, None));
    }
    console.freeze(false);
    console.script("600");
    console.leave();
    assert_eq!(console.saved(), &saved);
}

#[test]
fn leaving_while_looking_back_keeps_the_whole_game() {
    let mut console = started("connect4", "a=human b=human");
    console.script("a 60 right a 60 a 60");
    let (board, saved) = (console.symbols(), console.saved().clone());
    console.control(TimeControl::Seek(1));
    console.leave();
    assert_eq!(console.saved(), &saved);
    console.script("a a 5");
    assert_eq!((console.symbols(), console.steps()), (board, 3));
}

#[test]
fn a_long_replay_is_spread_over_ticks_and_only_the_last_seek_counts() {
    let mut console = started("wator", "rows=300 cols=300 fish=20000 sharks=2000");
    console.script("faster faster faster faster");
    console.run_to(30);
    let earlier = console.symbols();
    console.run_to(40);
    [3, 35, 31].into_iter().for_each(|step| console.seek(step));
    console.tick();
    assert!(console.is_replaying() && console.steps() == 40);
    console.step_by(-1);
    console.freeze(false);
    assert!((0..100).any(|_| (console.tick(), !console.is_replaying()).1));
    assert_eq!(console.timeline(), Some(Timeline { step: 30, last_step: 30, is_frozen: false }));
    assert_eq!(console.symbols(), earlier);
}

#[test]
fn going_back_does_not_make_the_computers_think_again() {
    let mut console = started("connect4", "a=hard b=hard");
    console.run_to(19);
    let earlier = console.symbols();
    console.run_to(20);
    console.control(TimeControl::StepBy(-1));
    assert_eq!(console.symbols(), earlier);
    assert!(console.keys().starts_with("move:0,"), "{}", console.keys());
}

#[test]
fn a_script_hands_over_after_a_short_pause_and_sets_no_record() {
    let mut console = recording::<Walker>(Saved::default());
    start(&mut console, "own", "", Some("up b right*3 .*2995"));
    console.script("1");
    assert_eq!(
        (console.steps(), console.first_row().as_str(), console.tone()),
        (3000, "...#....", None)
    );
    console.script("30");
    assert_eq!(console.steps(), 3000);
    console.script("600");
    assert!(console.steps() > 3500 && console.says("No record after a replay"));
    assert_eq!(console.saved(), &Saved::default());
    console.script("up down 600");
    assert!(console.tables("own").is_empty() && !console.saved().memory.is_empty());
}

#[test]
fn a_script_leaves_the_unfinished_game_until_a_person_moves() {
    let mut first = started("connect4", "a=human b=human");
    first.script("left a 60");
    let saved = first.saved().clone();
    for script in ["a a", FOUR_ACROSS] {
        let mut console = recording::<Walker>(saved.clone());
        start(&mut console, "connect4", "a=human b=human", Some(script));
        console.script("300 undo 20 right 20");
        console.control(TimeControl::StepBy(-1));
        console.script("pause 20");
        assert_eq!(console.saved(), &saved);
        console.script("a 60");
        assert_ne!(console.saved().unfinished, saved.unfinished);
    }
}

#[test]
fn a_console_that_does_not_record_has_no_timeline() {
    let mut console = playing("snake", "", 1);
    console.script("200");
    console.control(TimeControl::Seek(0));
    assert!(console.timeline().is_none() && console.moment().is_none() && console.steps() > 0);
}
