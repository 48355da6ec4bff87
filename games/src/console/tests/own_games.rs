//! What a user's game gets from the console: turns, worlds, tunes, last words and extra buttons.

use rand::RngExt;

use super::*;
use crate::platform::Catalogue;
use crate::prelude::*;

/// A console that has only this game, with these saves and settings, just after starting it.
fn own<S: Sketch>(saved: Saved, changes: &str) -> Console {
    let mut games = Catalogue::empty();
    games.add::<S>("own").unwrap();
    let entry = games.entries()[0];
    let mut console = Console::new(Config { saved, ..Config::new(games, 1) });
    for (name, value) in changes.split_whitespace().filter_map(|it| it.split_once('=')) {
        console.settings_mut(entry).set(name, value).unwrap();
    }
    console.play(entry).unwrap();
    console
}

fn started<S: Sketch>() -> Console {
    own::<S>(Saved::default(), "")
}

/// The game resumed on a new console that has this one's saves.
fn resumed<S: Sketch>(console: &Console) -> Console {
    let mut games = Catalogue::empty();
    games.add::<S>("own").unwrap();
    let mut next = Console::new(Config { saved: console.saved().clone(), ..Config::new(games, 9) });
    next.script("a a 60");
    next
}

/// Right walks along the top row, and each step drops a dot at random below. A speaks, and B ends.
#[derive(Default)]
struct Walk {
    x: i32,
    dots: Vec<Point>,
}

impl Sketch for Walk {
    const TURNS: bool = true;

    fn update(&mut self, play: &mut Play) {
        if play.pressed(Button::Right) || play.pressed(Button::A) {
            self.x += 1;
            self.dots.push(Point::new(play.random(0..8), play.random(1..8)));
        }
        if play.pressed(Button::A) {
            play.say("Hello there");
        }
        if play.pressed(Button::B) {
            play.say("Well done, Ada");
            play.tune(Tune::new("a4 a4 . b4").beat(4));
            play.win(0);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dot((self.x, 0), Rgb888::WHITE);
        canvas.dots(self.dots.iter().copied(), Rgb888::GREEN.dim());
    }
}

#[test]
fn a_turn_based_game_has_no_countdown_and_waits_for_a_press() {
    let mut console = started::<Walk>();
    console.script("1");
    assert_eq!(console.picture()[0], "#.......");
    console.script("right 500");
    assert_eq!((console.picture()[0].as_str(), console.steps()), (".#......", 1));
}

#[test]
fn undo_skips_presses_that_did_nothing_and_works_during_a_text() {
    let mut console = started::<Walk>();
    console.script("5 right 5");
    let after_one = console.picture();
    console.script("right 5 up 5 left 5 view 5 undo 5");
    assert_eq!(console.picture(), after_one);
    console.script("a 40");
    assert_ne!(console.picture()[0], "..#.....");
    console.script("undo 5");
    assert_eq!(console.picture(), after_one);
    assert!(scrolls(&console.script("a 400"), "Hello there"));
    console.script("right 5 undo 5");
    assert_eq!(console.picture()[0], "..#.....");
}

#[test]
fn any_play_with_undos_resumes_as_it_was_left() {
    let mut rng = testing::rng(1);
    for _ in 0..30 {
        let mut console = started::<Walk>();
        console.script("5 right 5");
        for _ in 0..20 {
            let words = ["right 3", "up 3", "a 20", "a 400", "undo 3", "step 3", "right 1 right 4"];
            console.script(words[rng.random_range(0..words.len())]);
        }
        console.script("400 right 5");
        assert_eq!(resumed::<Walk>(&console).symbols(), console.symbols());
    }
}

/// Two players steer one cursor, and A marks its cell. The computer marks a cell at random.
#[derive(Default)]
struct Marks {
    cursor: i32,
    marks: Vec<(i32, usize)>,
}

impl Sketch for Marks {
    const TURNS: bool = true;
    const PLAYERS: usize = 2;
    const COMPUTER: Option<Computer<Self>> = Some(|game, play, _| {
        let is_taken = game.marks.iter().any(|&(x, _)| x == game.cursor);
        Some(if is_taken || play.random(0..3) == 0 { Button::Right } else { Button::A })
    });

    fn update(&mut self, play: &mut Play) {
        self.cursor = (self.cursor + i32::from(play.pressed(Button::Right))) % 8;
        if play.pad(play.turn()).pressed(Button::A) {
            self.marks.push((self.cursor, play.turn()));
            if self.marks.len() == 5 {
                play.win(play.turn());
            }
            play.end_turn();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dot((self.cursor, 0), Rgb888::WHITE);
        self.marks.iter().for_each(|&(x, side)| canvas.dot((x, 1 + side as i32), Rgb888::RED));
    }
}

#[test]
fn two_people_take_turns_and_undo_takes_back_a_whole_turn() {
    let mut console = own::<Marks>(Saved::default(), "b=human");
    console.script("5 a 5 right 5 right 5 a 5 right 5");
    assert_eq!(console.symbols()[..3], ["...#....", "#.......", "..#....."]);
    console.script("undo 5");
    assert_eq!(console.symbols()[..3], ["..#.....", "#.......", "........"]);
    console.script("a 5 a 5 a 5 a 5");
    assert_eq!(console.page().banner.unwrap(), "Player 1 wins");
    assert!(console.says("Games won 1-0"));
}

#[test]
fn a_computer_that_draws_random_numbers_is_undone_and_resumed_exactly() {
    let mut console = started::<Marks>();
    console.script("5 a 300");
    let answered = console.symbols();
    assert_eq!(answered[2].matches('#').count(), 1);
    console.script("right 5 a 300");
    let later = console.symbols();
    assert_eq!(later[2].matches('#').count(), 2);
    assert_eq!(resumed::<Marks>(&console).symbols(), later);
    console.script("undo 20");
    assert_eq!(console.symbols()[1..], answered[1..]);
    console.script("a 300");
    assert_eq!(console.symbols(), later);
    assert!(Tester::new::<Marks>(1, "a=auto").play(".").is_over());
}

#[test]
fn words_and_a_tune_at_the_end_are_shown_and_heard_in_the_ending() {
    let mut console = started::<Walk>();
    console.script("5");
    console.handle(Input::Press(Button::B));
    let tones: Vec<_> = (0..60).map(|_| (console.tick(), console.tone().unwrap_or(0)).1).collect();
    assert_eq!(tones[..16], [440, 440, 440, 0, 440, 440, 440, 440, 0, 0, 0, 0, 494, 494, 494, 494]);
    assert_eq!(tones[16..], [0; 44]);
    assert!(console.says("Well done, Ada"));

    let mut console = started::<Walk>();
    assert!(scrolls(&console.script("5 b 500"), "Well done, Ada"));
}

/// A corridor with a post at every tenth cell. It starts a tune, and B shrinks the world.
#[derive(Default)]
struct Corridor {
    x: i32,
}

impl Sketch for Corridor {
    fn start(&mut self, play: &mut Play) {
        play.set_world(Size::new(1000, 8));
        play.tune(Tune::new("c5*10 d*90"));
        self.x = 500;
    }

    fn update(&mut self, play: &mut Play) {
        self.x +=
            i32::from(play.pressed(Button::Right)) - 999 * i32::from(play.pressed(Button::Left));
        play.score(play.pressed(Button::Up).into());
        if play.pressed(Button::B) {
            play.set_world(Size::new(4, 2));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dots((0..canvas.width()).step_by(10).map(|x| Point::new(x, 1)), Rgb888::RED.dim());
        canvas.dot((self.x, 0), Rgb888::WHITE);
        canvas.follow((self.x, 0));
    }
}

#[test]
fn the_camera_follows_through_a_world_and_the_board_has_all_of_it() {
    let mut console = started::<Corridor>();
    console.script("150");
    assert_eq!(console.picture()[..2], ["....#...", "....-..."]);
    console.script("right right right right right right right");
    assert_eq!(console.picture()[..2], ["....#...", ".......-"]);
    assert_eq!((console.symbols()[0].len(), console.symbols()[0].find('#')), (1000, Some(507)));
    console.script("view 1");
    assert_eq!(console.picture()[..2], ["....#...", "--------"]);
    console.script("view left");
    assert_eq!(console.picture()[..2], ["........", "-......."]);
    console.script("b");
    assert_eq!(console.picture()[3..5], ["........", "..-....."]);
}

#[test]
#[should_panic = "a world cannot be 129x128"]
fn a_world_past_the_limit_is_refused() {
    #[derive(Default)]
    struct Huge;

    impl Sketch for Huge {
        fn update(&mut self, play: &mut Play) {
            play.set_world(Size::new(129, 128));
        }

        fn draw(&self, _: &mut Canvas) {}
    }
    Tester::new::<Huge>(1, "").play(".");
}

#[test]
fn a_tune_keeps_time_under_other_sounds_and_stops_at_a_pause() {
    let mut console = started::<Corridor>();
    let mut tone_after = |script| (console.script(script), console.tone()).1;
    assert_eq!(tone_after("150"), Some(523));
    assert_eq!(tone_after("up"), Some(1319));
    assert_eq!(tone_after("10"), Some(523));
    assert_eq!(tone_after("70"), Some(587));
    assert_eq!(tone_after("pause"), None);
}

/// Scores 1 for View, 10 for Undo, 100 for Step, and 1,000 for each update that holds Faster.
#[derive(Default)]
struct Extras;

impl Sketch for Extras {
    const KEYS: &[Hint] = &[Hint::new(&[Button::Undo], "rewind")];

    fn update(&mut self, play: &mut Play) {
        for (button, points) in [(Button::View, 1), (Button::Undo, 10), (Button::Step, 100)] {
            play.score(points * i32::from(play.pressed(button)));
        }
        play.score(1000 * i32::from(play.held(Button::Faster)));
        if play.pressed(Button::Down) {
            play.pressed(Button::Pause);
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn the_consoles_spare_buttons_arrive_from_keys_scripts_and_the_pause_menu() {
    let mut console = started::<Extras>();
    console.script("150 view undo undo step faster 1");
    assert_eq!(console.board().unwrap().scores(), [2121]);
    assert_eq!(Tester::new::<Extras>(1, "").play("view undo undo . step faster*2").score(), 2121);

    let mut console = started::<Extras>();
    console.script("150 pause");
    console.choose("Rewind");
    console.script("200");
    assert_eq!(console.board().unwrap().scores(), [10]);
}

#[test]
#[should_panic = "the pause button belongs to the console"]
fn asking_for_a_button_that_never_arrives_is_refused() {
    Tester::new::<Extras>(1, "").play("down");
}

/// Every press scores `POINTS`.
#[derive(Default)]
struct Scorer<const POINTS: i32>;

impl<const POINTS: i32> Sketch for Scorer<POINTS> {
    const TURNS: bool = true;

    fn update(&mut self, play: &mut Play) {
        play.score(POINTS);
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn a_game_that_resumes_under_other_rules_says_so() {
    let notice = "The game has changed since it was saved, so no record";
    let mut game = started::<Scorer<1>>();
    game.script("up 2 up 2");
    assert!(!resumed::<Scorer<1>>(&game).says(notice));
    let changed = resumed::<Scorer<5>>(&game);
    assert_eq!(changed.board().unwrap().scores(), [10]);
    assert!(changed.says(notice));
}
