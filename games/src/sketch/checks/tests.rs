//! Each check must find a fault that is planted for it, and pass the same game without that fault.

use alloc::boxed::Box;
use alloc::string::String;
use core::sync::atomic::{AtomicI32, Ordering};

use dot64_core::{Error, Pos};

use crate::engine::action::Action;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::settings::Preset;
use crate::engine::{Game, Pace, Progress, Reply, Status, Work};
use crate::prelude::*;
use crate::render::cell::Cell;
use crate::render::look::{Blink, Level, Look};

const GAIN: Setting = Setting::number("gain", 1..=9, 2, "");

const PANICS_AT_MAXIMUM: u8 = 0;
const USES_A_STATIC: u8 = 1;
const USES_A_STATIC_FOR_HUE_WHEN_TALL: u8 = 2;
const FLASHES: u8 = 3;
const FLASHES_WHEN_WIDE: u8 = 4;
const FLASHES_ONLY_ON_OFF: u8 = 5;
const FLASHES_BY_FADING: u8 = 6;
const IS_DARK: u8 = 7;
const FLASHES_THREE_TIMES: u8 = 8;
const USES_RHYTHM_FLASH: u8 = 9;

/// Fills the panel with one colour, which changes as `CASE` says.
#[derive(Default)]
struct Planted<const CASE: u8>(Rgb888);

impl<const CASE: u8> Sketch for Planted<CASE> {
    const SETTINGS: &'static [&'static Setting] = &[&GAIN];

    fn update(&mut self, play: &mut Play) {
        static UPDATES: [AtomicI32; 10] = [const { AtomicI32::new(0) }; 10];
        let updates = UPDATES[usize::from(CASE)].fetch_add(1, Ordering::Relaxed);
        let red_if = |is_lit| if is_lit { Rgb888::RED } else { Rgb888::BLACK };
        self.0 = match CASE {
            PANICS_AT_MAXIMUM => red_if(play.random(play.number(&GAIN)..9) > 0),
            USES_A_STATIC => (play.score(updates), Rgb888::RED).1,
            USES_A_STATIC_FOR_HUE_WHEN_TALL if play.height() > play.width() => {
                Rgb888::new(255, (updates % 251) as u8, 0)
            }
            FLASHES => red_if(play.every(19)),
            FLASHES_WHEN_WIDE if play.width() > play.height() => red_if(play.every(10)),
            // A faint area gives little light, except on a module, where it is fully lit.
            FLASHES_ONLY_ON_OFF => Rgb888::RED.faint(),
            FLASHES_BY_FADING => Rgb888::new((play.ticks() % 16).abs_diff(8) as u8 * 31, 0, 0),
            IS_DARK => Rgb888::BLACK,
            FLASHES_THREE_TIMES => red_if(play.every(20)),
            _ => Rgb888::RED,
        };
        if CASE == FLASHES_ONLY_ON_OFF && play.every(10) {
            self.0 = Rgb888::BLACK;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let rhythm = if CASE == USES_RHYTHM_FLASH { Rhythm::Flash } else { Rhythm::Steady };
        let rows = if CASE == FLASHES_ONLY_ON_OFF { 4 } else { i32::MAX };
        let points = canvas.bounding_box().points().filter(|point| point.y < rows);
        canvas.with(rhythm, |canvas| canvas.dots(points, self.0));
    }
}

fn failure<const CASE: u8>() -> String {
    let panic = std::panic::catch_unwind(Tester::check::<Planted<CASE>>).unwrap_err();
    *panic.downcast().unwrap()
}

#[track_caller]
fn assert_starts(message: String, start: &str) {
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn a_panic_at_the_end_of_a_range_is_found() {
    assert_eq!(failure::<PANICS_AT_MAXIMUM>(), "there is no number in 9..9 to draw");
}

#[test]
#[should_panic(expected = "late in the game")]
fn a_panic_late_in_a_game_is_found() {
    #[derive(Default)]
    struct Late<const TURNS: bool>;

    impl<const TURNS: bool> Sketch for Late<TURNS> {
        const TURNS: bool = TURNS;

        fn update(&mut self, play: &mut Play) {
            assert!(play.ticks() < if TURNS { 3000 } else { 7000 }, "late in the game");
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.dot((0, 0), Rgb888::RED);
        }
    }

    std::panic::catch_unwind(Tester::check::<Late<true>>).unwrap_err();
    Tester::check::<Late<false>>();
}

#[test]
fn state_outside_the_game_is_found_on_the_panel_that_shows_it() {
    assert_starts(failure::<USES_A_STATIC>(), "one seed gave two games on 8x8;");
    let message = failure::<USES_A_STATIC_FOR_HUE_WHEN_TALL>();
    assert_starts(message, "one seed gave two games on 8x32-rgb;");
}

#[test]
fn flashing_is_found_on_the_panel_that_shows_it() {
    assert_starts(failure::<FLASHES>(), "on 8x8, a quarter of the panel flashes");
    assert_starts(failure::<FLASHES_BY_FADING>(), "on 8x8, a quarter");
    assert_starts(failure::<FLASHES_WHEN_WIDE>(), "on 32x8, a quarter");
    assert_starts(failure::<FLASHES_ONLY_ON_OFF>(), "on 8x8-onoff, a quarter");
}

#[test]
fn a_dark_game_is_found() {
    assert_starts(failure::<IS_DARK>(), "it lit nothing");
}

#[test]
fn three_flashes_a_second_pass() {
    Tester::check::<Planted<FLASHES_THREE_TIMES>>();
    Tester::check::<Planted<USES_RHYTHM_FLASH>>();
}

/// A game on the private trait, whose whole board takes the two looks in turn.
struct Alternating {
    looks: [Look; 2],
    pace: Pace,
}

impl Game for Alternating {
    fn press(&mut self, _side: usize, _: Action) -> Reply {
        Reply::Done
    }

    fn advance(&mut self, _: &mut Work) -> Progress {
        self.looks.reverse();
        if self.pace == Pace::Turns { Progress::Animating(5) } else { Progress::Stepped }
    }

    fn cell(&self, _: Pos) -> Cell {
        Cell::WALL.with_look(self.looks[0])
    }

    fn status(&self) -> Status {
        Status::new(dot64_core::MATRIX, self.pace, [])
    }
}

/// Checks a game that has the setting [`GAIN`], and that is started by this expression.
macro_rules! checked {
    ($may_conflict:expr, |$settings:pat_param| $game:expr) => {{
        let entry = Entry {
            players: PlayerSettings::None,
            settings: const { &[&GAIN] },
            preset: |_| Preset::NONE,
            start: |$settings, _| Ok(Box::new($game)),
            ..Entry::of_sketch::<Planted<IS_DARK>>("planted")
        };
        super::all(&entry, $may_conflict)
    }};
}

#[test]
fn flashing_is_found_in_a_game_of_any_pace() {
    const ON_AND_OFF: [Look; 2] = [Look::FULL, Look::OFF];
    const QUICK: Look = Look::Blinking(Level::Full, Blink::Quick);
    for result in [
        checked!(&[], |_| Alternating { looks: ON_AND_OFF, pace: Pace::RealTime(9) }),
        checked!(&[], |_| Alternating { looks: ON_AND_OFF, pace: Pace::Simulation(6) }),
        checked!(&[], |_| Alternating { looks: ON_AND_OFF, pace: Pace::Turns }),
        checked!(&[], |_| Alternating { looks: [QUICK; 2], pace: Pace::Simulation(60) }),
    ] {
        assert_starts(result.unwrap_err(), "on 8x8, a quarter");
    }
    let slow = checked!(&[], |_| Alternating { looks: ON_AND_OFF, pace: Pace::RealTime(10) });
    assert_eq!(slow, Ok(()));
}

#[test]
fn a_refusal_to_start_is_found_unless_that_setting_may_conflict() {
    let check = |may_conflict| {
        checked!(may_conflict, |settings| match settings.number(&GAIN) {
            9 => Err(Error::new("too much"))?,
            _ => Alternating { looks: [Look::FULL; 2], pace: Pace::RealTime(6) },
        })
    };
    assert_eq!(check(&[]).unwrap_err(), "it does not start on 16x16: too much");
    assert_eq!(check(&["gain"]), Ok(()));
}
