//! The scripts that play is recorded as, and the command lines and tests that repeat it.

use alloc::string::ToString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::time::{Walker, recording, start, started};
use super::*;
use crate::platform::{Event, Moment, Pos, Run, Script};
use crate::prelude::{Canvas, Play, Sketch, Tester};

/// Panics when A is pressed, and in its start if it remembers that it should.
#[derive(Default)]
struct Fragile<const TURNS: bool>;

impl<const TURNS: bool> Sketch for Fragile<TURNS> {
    const TURNS: bool = TURNS;
    const LEVELS: &str = "#.#";

    fn start(&mut self, play: &mut Play) {
        assert!(play.recall::<String>("fail").is_none(), "planted");
    }

    fn update(&mut self, play: &mut Play) {
        assert!(!play.pressed(Button::A), "planted");
        play.score(1);
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn panics(action: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(action)).is_err()
}

/// The moment of the panic that this action causes.
fn crash(console: &mut Console, action: impl FnOnce(&mut Console)) -> Moment {
    assert!(panics(|| action(console)));
    console.moment().filter(|moment| moment.has_panicked).unwrap()
}

#[test]
fn held_buttons_make_few_words() {
    let mut console = started("own", "");
    assert_eq!(console.keys(), "stop:0");
    console.run_to(20);
    console.handle(Input::Press(Button::Right));
    console.run_to(50);
    console.hold_for(Button::Up, 5);
    console.run_to(60);
    console.handle(Input::Release(Button::Right));
    console.handle(Input::Press(Button::A));
    console.handle(Input::Release(Button::A));
    console.run_to(100);
    assert_eq!(console.keys(), ".*20 right*30 up+_right*5 _right*5 a .*39");
    console.handle(Input::Press(Button::Left));
    assert!(console.keys().ends_with(".*39 left stop:100"));
}

#[test]
fn a_turn_has_its_clicks_and_its_timeout() {
    let mut console = started("drop", "mode=timed");
    for input in [Input::Click(Pos::new(0, 1)), Input::Press(Button::Right)] {
        console.handle(input);
        console.handle(input);
    }
    console.run_to(1);
    assert_eq!(console.keys(), "-1,1*2 right*2 timeout");
}

#[test]
fn an_undo_leaves_only_the_moves_that_remain() {
    let mut console = started("connect4", "a=human b=random");
    console.script("left a 200 a 200 undo 20 right 20");
    let keys = console.keys();
    assert!(keys.starts_with("move:0,2 move:0,") && keys.ends_with(" right stop:2"), "{keys}");
    let mut console = started("maze", "");
    console.script("200 b 60 a 60 b 60 undo 20");
    assert_eq!(console.keys(), "b a");
}

#[test]
fn a_ball_that_is_added_within_a_long_step_is_replayed() {
    let mut console = started("balls", "rows=200 cols=200 count=15000 add=on");
    console.run_to(2);
    assert!(
        (0..100).any(|_| (console.tick(), console.session().unwrap().runner().is_mid_step()).1)
    );
    console.handle(Input::Press(Button::A));
    console.run_to(5);
    let Moment { entry, settings, seed, script, .. } = console.moment().unwrap();
    assert_eq!(script.to_string(), ".*3 a .");
    let mut run = Run::new(entry, &settings, seed).unwrap();
    run.play(Some(&script), None, &mut |_, _| {});
    assert_eq!(run.board().symbols(), console.symbols());
}

#[test]
fn a_recording_that_grows_too_long_is_given_up() {
    let mut console = recording::<Walker>(Saved::default());
    start(&mut console, "own", "", Some(&"left+a+view+step+undo . ".repeat(42_000)));
    console.freeze(true);
    assert!((0..100).any(|_| (console.tick(), !console.is_replaying()).1));
    console.step_by(-1);
    console.tick();
    assert_eq!(console.page().notices, ["This game has had too many keys to go back"]);
    assert!(console.moment().is_none() && console.steps() == 84_000);
}

#[test]
fn the_arguments_give_every_setting() {
    let mut console = recording::<Walker>(Saved::default());
    console.set_panel("16x16-rgb".parse().unwrap());
    start(&mut console, "own", "", None);
    console.run_to(3);
    let moment = console.moment().unwrap();
    let expected = "own --seed 1 --set leds=16x16 --set memory=none --keys .*3";
    assert_eq!(moment.arguments().join(" "), expected);
    assert!(moment.test().unwrap().contains("new::<crate::console::tests::time::Walker>(1, "));

    let moment = started("oscar", "world=wildfire density=1/4").moment().unwrap();
    assert!(moment.arguments().contains(&"density=0.25".into()) && moment.test().is_none());
}

#[test]
fn the_script_includes_the_step_that_panicked() {
    let mut console = recording::<Fragile<false>>(Saved::default());
    start(&mut console, "own", "", None);
    console.run_to(7);
    console.handle(Input::Press(Button::Left));
    console.run_to(9);
    assert!(!console.moment().unwrap().has_panicked);
    let moment = crash(&mut console, |console| _ = console.script("a"));
    assert_eq!(moment.script.to_string(), ".*7 left*2 a+_left");
    assert!(panics(|| _ = Tester::new::<Fragile<false>>(1, "").play(".*7 left*2 a+_left")));

    let mut console = recording::<Fragile<true>>(Saved::default());
    start(&mut console, "own", "", None);
    let moment = crash(&mut console, |console| _ = console.script("up 5 up 5 a 5"));
    assert_eq!(moment.script.to_string(), "up*2 a");
}

#[test]
fn a_panic_in_a_script_ends_the_moment_there() {
    let mut console = recording::<Fragile<false>>(Saved::default());
    start(&mut console, "own", "", Some(".*5 a .*100"));
    assert_eq!(console.keys(), ".*5 a .*100");
    assert_eq!(crash(&mut console, Console::tick).script.to_string(), ".*5 a");
}

#[test]
fn a_panic_in_the_start_has_a_moment_with_its_memory_and_its_levels() {
    let mut console = recording::<Fragile<true>>(Saved::default());
    let settings = console.settings_mut(console.games().find("own").unwrap());
    settings.load(&[("my levels.txt".into(), "\n #\"\n\n #.\\\n".into())]).unwrap();
    settings.set("level", "2").unwrap();
    settings.set("memory.fail", "at once").unwrap();
    let moment =
        crash(&mut console, |console| console.handle(Event::from(Input::Press(Button::A))));
    assert_eq!(
        moment.arguments().join("|"),
        "own|--seed|1|--file|my levels.txt|--set|level=my levels:2|--set|leds=8x8|\
         --set|memory.fail=at%20once|--keys|stop:0"
    );
    let test = r#"#[test]
fn replays_seed_1() {
    let mut game = Tester::with_level::<crate::console::tests::moments::Fragile<true>>(1, "memory.fail=at%20once level=2", " #\"\n\n #.\\\n");
    game.play("stop:0");
}
"#;
    assert_eq!(moment.test().unwrap(), test);
}

#[test]
fn a_resumed_game_names_the_original_of_its_level_file() {
    let with_file = |saved| {
        let mut console = recording::<Fragile<true>>(saved);
        let settings = console.settings_mut(console.games().find("own").unwrap());
        settings.load(&[("levels/mine.txt".into(), "#.\n".into())]).unwrap();
        console
    };
    let mut first = with_file(Saved::default());
    first.script("a 5 up 5");
    let mut console = with_file(first.saved().clone());
    console.set_seed(9);
    console.script("a a 5");
    let arguments = console.moment().unwrap().arguments();
    assert_eq!(arguments[..5], ["own", "--seed", "1", "--file", "levels/mine.txt"]);
    assert_eq!(console.keys(), "up");
}

#[test]
fn every_word_is_written_as_it_is_read() {
    let text = "up+2:_left*3 -1,4 2,3 timeout a+frame:12+b move:0,1+2,3*2 move:- step . stop:9";
    assert_eq!(text.parse::<Script>().unwrap().to_string(), text);
    let bad = "stop:1 a|stop:x|stop:-1|_.|_1,2|_timeout|-0,1|-up|frame:0|move:|a+move:a|move:a+a+a";
    bad.split('|').for_each(|bad| assert!(bad.parse::<Script>().is_err(), "{bad}"));
    let error = Script::from_file("k.txt", "\u{feff}up\r\n\r\na jump\r\n").unwrap_err();
    assert!(error.to_string().starts_with("k.txt:3: 'jump' is unknown; a script takes"), "{error}");
}
