//! What [`Tester`] tells a test about a game.

use alloc::string::String;
use core::sync::atomic::{AtomicI32, Ordering};
use std::panic::{UnwindSafe, catch_unwind};

use crate::prelude::*;

const FANFARE: Tune = Tune::new("c e g");

/// A walker in a corridor of 20 cells, which A makes longer. Up scores and speaks, and Down wins.
#[derive(Default)]
struct Corridor<const TURNS: bool>(Point);

impl<const TURNS: bool> Sketch for Corridor<TURNS> {
    const TURNS: bool = TURNS;

    fn start(&mut self, play: &mut Play) {
        play.set_world(Size::new(20, 2));
        play.say("Go");
    }

    fn update(&mut self, play: &mut Play) {
        self.0.x += i32::from(play.pressed(Button::Right) && self.0.x < 18);
        if play.pressed(Button::A) {
            play.set_world(Size::new(24, 3));
        } else if play.pressed(Button::Up) {
            play.score(1);
            play.say("Up");
        } else if play.pressed(Button::Down) {
            play.say("Done");
            play.tune(FANFARE);
            play.win(0);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dots((0..20).map(|x| Point::new(x, 1)), Rgb888::GREEN.faint());
        canvas.dot((19, 0), Rgb888::new(255, 140, 0).dim());
        canvas.dot(self.0, Rgb888::CYAN);
        canvas.follow(self.0);
    }
}

fn failure(test: impl FnOnce() + UnwindSafe) -> String {
    *catch_unwind(test).unwrap_err().downcast().unwrap()
}

#[test]
fn the_picture_and_its_colours_are_of_the_whole_world() {
    let game = Tester::new::<Corridor<true>>(1, "leds=16x16-rgb");
    game.assert_picture(&["#..................-", ",,,,,,,,,,,,,,,,,,,,"]);
    game.assert_colours(&["C..................o", "gggggggggggggggggggg"]);
    let message = failure(|| Tester::new::<Corridor<true>>(1, "").assert_colours(&[]));
    let to_paste = "[\n    \"C..................o\",\n    \"gggggggggggggggggggg\",\n]";
    assert!(message.contains(to_paste), "{message}");
}

#[test]
fn every_letter_of_a_sprite_reads_back() {
    #[derive(Default)]
    struct Letters;

    impl Sketch for Letters {
        fn size(_: Size) -> Size {
            Size::new(8, 2)
        }

        fn update(&mut self, _: &mut Play) {}

        fn draw(&self, canvas: &mut Canvas) {
            canvas.sprite(Sprite::new(&["ROYGCBMW", "roygcbmw"]), (0, 0), Rgb888::BLACK);
        }
    }
    Tester::new::<Letters>(1, "").assert_colours(&["ROYGCBMW", "roygcbmw"]);
}

#[test]
fn the_panel_shows_what_the_camera_sees_in_its_own_kind_of_light() {
    for (leds, walker, floor) in [
        ("8x8", "......#-", ",,,,,,,,"),
        ("8x8-rgb", "......Co", "gggggggg"),
        ("8x8-onoff", "......##", "########"),
    ] {
        let dark = "........";
        Tester::new::<Corridor<true>>(1, &["leds=", leds].concat())
            .play("right*18")
            .assert_panel(&[dark, dark, dark, walker, floor, dark, dark, dark]);
    }
    let message = failure(|| _ = Tester::new::<Corridor<true>>(1, "leds=9x9"));
    assert!(message.contains("WxH, WxH-rgb or WxH-onoff"), "{message}");
}

#[test]
fn it_tells_what_the_last_script_said_and_sounded() {
    for mut game in [Tester::new::<Corridor<true>>(1, ""), Tester::new::<Corridor<false>>(1, "")] {
        assert_eq!(game.said(), ["Go"]);
        assert_eq!(game.play("up up").said(), ["Up", "Up"]);
        assert_eq!(game.sounds(), [Cue::Point; 2]);
        assert!(game.play("right").said().is_empty() && game.sounds().is_empty());
        assert_eq!(game.play("down . .").said(), ["Done"]);
        assert_eq!(game.sounds(), [Cue::Tune(FANFARE)]);
    }
}

#[test]
fn a_game_whose_world_changes_size_passes_the_checks() {
    Tester::check::<Corridor<true>>();
    Tester::check::<Corridor<false>>();
}

#[test]
fn the_checks_find_a_game_that_undo_does_not_restore() {
    static MOVES: AtomicI32 = AtomicI32::new(0);

    #[derive(Default)]
    struct Leaky;

    impl Sketch for Leaky {
        const TURNS: bool = true;

        fn update(&mut self, _: &mut Play) {
            MOVES.fetch_add(1, Ordering::Relaxed);
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.dot((MOVES.load(Ordering::Relaxed) % 8, 0), Rgb888::RED);
        }
    }
    let message = failure(Tester::check::<Leaky>);
    assert!(message.contains("undo\" does not give the game as it was"), "{message}");
}

#[test]
fn the_checks_press_every_button_and_compare_colours() {
    #[derive(Default)]
    struct Faulty<const PANICS: bool>;

    impl<const PANICS: bool> Sketch for Faulty<PANICS> {
        fn update(&mut self, play: &mut Play) {
            assert!(!(PANICS && play.pressed(Button::Slower)), "slower at {}", play.ticks());
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.sprite(
                Sprite::new(&["..Y.............", "GGGGGGGGGGGGGGGG"]),
                (0, 6),
                Rgb888::BLACK,
            );
        }
    }
    assert!(failure(Tester::check::<Faulty<true>>).starts_with("slower at"));
    assert!(failure(Tester::check::<Faulty<false>>).starts_with("on a red 8x8 panel, the yellow"));
}
