use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::platform::{Catalogue, Config, Console, Input, Run};
use crate::prelude::*;
use crate::testing::{hues, rows};

const GAIN: Setting = Setting::number("gain", 1..=9, 2, "Points for a press");

/// Shows each player's A as pressed, held and released. Up scores, and Down ends the game.
#[derive(Default)]
struct Probe<const PLAYERS: usize> {
    lights: [[bool; 3]; 2],
}

impl<const PLAYERS: usize> Sketch for Probe<PLAYERS> {
    const PLAYERS: usize = PLAYERS;
    const SETTINGS: &'static [&'static Setting] = &[&GAIN];

    fn update(&mut self, play: &mut Play) {
        for player in 0..PLAYERS {
            let (pad, a) = (play.pad(player), Button::A);
            self.lights[player] = [pad.pressed(a), pad.held(a), pad.released(a)];
            if pad.pressed(Button::Up) {
                play.score_for(player, play.number(&GAIN));
            }
        }
        if play.pressed(Button::B) {
            play.beep(440, 3);
        }
        if play.pressed(Button::Down) {
            play.game_over();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (y, row) in (0..).zip(self.lights) {
            let lit = (0..).zip(row).filter(|&(_, is_lit)| is_lit);
            canvas.dots(lit.map(|(x, _)| Point::new(x, y)), Rgb888::GREEN);
        }
        canvas.dot((canvas.width() - 1, canvas.height() - 1), Rgb888::BLUE.dim());
    }
}

fn games_of<S: Sketch>() -> Catalogue {
    let mut games = Catalogue::empty();
    games.add::<S>("my-game").unwrap();
    games
}

/// Alone on a console, past its countdown.
fn playing<S: Sketch>(panel: &str) -> Console {
    let mut console = Console::new(Config::new(games_of::<S>(), 1));
    console.set_panel(panel.parse().unwrap());
    tap(&mut console, Button::A, 130);
    console
}

fn tap(console: &mut Console, button: Button, ticks: usize) {
    console.handle(Input::Press(button));
    console.handle(Input::Release(button));
    (0..ticks).for_each(|_| console.tick());
}

/// The corner of the next picture.
fn corner(console: &mut Console) -> [String; 2] {
    console.tick();
    [0, 1].map(|row| rows(console.canvas())[row][..3].into())
}

#[test]
fn a_button_is_pressed_once_held_until_it_comes_up_and_then_released_once() {
    let mut console = playing::<Probe<1>>("8x8");
    console.handle(Input::Press(Button::A));
    let mut seen = [(); 2].map(|()| corner(&mut console)[0].clone()).to_vec();
    console.handle(Input::Repeat(Button::A));
    seen.push(corner(&mut console)[0].clone());
    console.handle(Input::Release(Button::A));
    seen.extend([(); 2].map(|()| corner(&mut console)[0].clone()));
    tap(&mut console, Button::A, 0);
    seen.extend([(); 2].map(|()| corner(&mut console)[0].clone()));
    assert_eq!(seen, ["##.", ".#.", ".#.", "..#", "...", "##.", "..#"]);
}

#[test]
fn a_button_let_go_during_a_pause_does_not_stick() {
    let mut console = playing::<Probe<1>>("8x8");
    console.handle(Input::Press(Button::A));
    tap(&mut console, Button::Pause, 5);
    console.handle(Input::Release(Button::A));
    tap(&mut console, Button::Pause, 140);
    assert_eq!(corner(&mut console)[0], "...");
}

#[test]
fn a_second_tap_on_the_key_that_began_the_game_does_not_reach_it() {
    let mut console = Console::new(Config::new(games_of::<Still>(), 1));
    [5, 140].into_iter().for_each(|ticks| tap(&mut console, Button::A, ticks));
    assert_eq!(console.board().unwrap().scores(), [0]);
}

#[test]
fn two_people_have_a_pad_each_and_one_may_use_either() {
    let mut console = playing::<Probe<2>>("8x8");
    assert!(console.needs_two_pads());
    console.handle(crate::platform::Event::Input { input: Input::Press(Button::A), side: Some(1) });
    assert_eq!(corner(&mut console), ["...", "##."]);
    console.handle(Input::Press(Button::A));
    assert_eq!(corner(&mut console), ["##.", ".#."]);

    let mut console = playing::<Probe<1>>("8x8");
    console.handle(crate::platform::Event::Input { input: Input::Press(Button::A), side: Some(1) });
    assert!(corner(&mut console) == ["##.", "..."] && !console.needs_two_pads());
}

#[test]
fn a_script_taps_holds_and_plays_for_two() {
    let corner = |script| {
        let picture = Tester::new::<Probe<2>>(1, "").play(script).picture();
        [0, 1].map(|row| picture[row][..3].to_string())
    };
    assert_eq!(corner("a a"), ["##.", "..."]);
    assert_eq!(corner("a+2:a*2"), [".#.", ".#."]);
    assert_eq!(corner("2:a*9 1:a"), ["##.", "..#"]);
    for bad in ["a*0", "a*", "a*100001", "3:a", "*3"] {
        assert!(bad.parse::<crate::platform::Script>().is_err(), "{bad}");
    }
}

#[test]
fn a_sketch_gets_the_menu_help_an_ending_and_a_record_for_its_size() {
    let mut menu = Console::new(Config::new(games_of::<Probe<1>>(), 1));
    (0..2000).for_each(|_| menu.tick());
    assert_eq!((menu.page().lines[0].text.as_str(), menu.board().is_none()), ("My game", true));
    tap(&mut menu, Button::Help, 1);
    assert_eq!(menu.page().title, "My game: help");

    for (panel, key) in [("8x8-rgb", "standard"), ("32x8", "leds=32x8")] {
        let mut console = playing::<Probe<1>>(panel);
        assert!(rows(console.canvas())[7].ends_with(".-"), "{panel}");
        tap(&mut console, Button::Up, 1);
        tap(&mut console, Button::Down, 5);
        assert_eq!(console.page().banner.unwrap(), "Game over");
        assert_eq!(console.saved().records["my-game"][key].best(), Some(2));
    }
}

#[test]
fn a_pick_is_any_of_the_choices() {
    #[derive(Default)]
    struct Picks([bool; 3]);

    impl Sketch for Picks {
        fn update(&mut self, play: &mut Play) {
            self.0[play.pick(&[0, 2])] = true;
        }

        fn draw(&self, canvas: &mut Canvas) {
            (0..)
                .zip(self.0)
                .filter(|&(_, is)| is)
                .for_each(|(x, _)| canvas.dot((x, 0), Rgb888::RED));
        }
    }
    assert_eq!(Tester::new::<Picks>(1, "").play(".*20").picture()[0], "#.#.....");
}

#[test]
fn on_a_smaller_panel_a_game_goes_on_shrunk_and_keeps_its_levels() {
    let mut console = playing::<Probe<1>>("16x16");
    console.set_panel("8x8".parse().unwrap());
    tap(&mut console, Button::A, 1);
    let rows = rows(console.canvas());
    assert_eq!([&rows[0], &rows[7]], ["#.......", ".......-"]);
}

#[test]
fn a_beep_lasts_its_ticks() {
    let mut console = playing::<Probe<1>>("8x8");
    tap(&mut console, Button::B, 0);
    assert_eq!(
        [(); 4].map(|()| (console.tick(), console.tone()).1),
        [Some(440), Some(440), Some(440), None]
    );
}

#[derive(Default)]
struct Still;

impl Sketch for Still {
    const ICON: Option<Sprite> = Some(Sprite::new(&["R#", "g,"]));
    const COMPUTER: Option<Computer<Self>> = Some(|_, play, _| play.every(2).then_some(Button::A));

    fn size(_: Size) -> Size {
        Size::new(8, 8)
    }

    fn update(&mut self, play: &mut Play) {
        play.score(play.pressed(Button::A).into());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(Sprite::new(&["#+-,", "Rb.Y"]), (-1, 0), Rgb888::GREEN);
        canvas.dot((7, 0), Rgb888::new(200, 100, 100));
        canvas.with(Rhythm::Flash, |canvas| canvas.dot((7, 1), Gray4::new(10)));
    }
}

#[test]
fn colours_levels_and_rhythms_reach_the_panel_as_drawn() {
    let entry = games_of::<Still>().entries()[0];
    let mut run =
        Run::new(entry, &entry.settings(), 1).unwrap().on_panel("8x8-rgb".parse().unwrap());
    assert_eq!(rows(&run.canvas_at(0))[..2], ["+-,....#", "-.#....+"]);
    assert_eq!(hues(&run.canvas_at(20))[..2], ["Ggg....R", "b.Y....."]);
    assert_eq!(run.canvas_at(0).pixels()[7], Rgb888::new(200, 100, 100));
    assert_eq!(run.frame().rows()[..2], ["a620000c", "60f0000a"]);
}

#[test]
fn an_icon_is_centred_and_without_one_there_is_the_initial() {
    let icon = |games| {
        let mut console = Console::new(Config::new(games, 1));
        console.set_panel("8x8-rgb".parse().unwrap());
        console.tick();
        hues(console.canvas())[..4].to_vec()
    };
    assert_eq!(icon(games_of::<Still>()), ["........", "........", "...RW...", "...gw..."]);
    assert_eq!(icon(games_of::<Probe<1>>()), ["W.....W.", "WW...WW.", "W.W.W.W.", "W..W..W."]);
}

#[test]
fn a_computer_plays_in_attract_mode_and_can_be_hurried() {
    assert_eq!(Tester::new::<Still>(1, "player=auto").play(".*60").score(), 30);

    let mut console = Console::new(Config::new(games_of::<Still>(), 1));
    (0..2200).for_each(|_| console.tick());
    assert!(console.board().unwrap().scores()[0] > 0 && console.saved().records.is_empty());

    let games = games_of::<Still>();
    let (entry, mut console) = (games.entries()[0], Console::new(Config::new(games, 1)));
    console.settings_mut(entry).set("player", "auto").unwrap();
    console.play(entry).unwrap();
    tap(&mut console, Button::Faster, 10);
    assert_eq!(console.board().unwrap().steps(), 20);
}

#[test]
fn a_game_of_one_size_has_one_record_and_its_score_stands_beside_it() {
    let mut console = playing::<Still>("32x8");
    tap(&mut console, Button::A, 1);
    assert_eq!(console.saved().records["my-game"]["standard"].best(), Some(1));
    assert!(rows(console.canvas()).iter().any(|row| row[12..].contains("+++")));
}

#[test]
fn a_bad_or_taken_name_is_refused_with_the_reason() {
    let mut games = games_of::<Still>();
    let refusals: Vec<_> = ["", "My Game", "9lives", "run", "keys", "my-game"]
        .map(|name| games.add::<Still>(name).unwrap_err().to_string())
        .into();
    assert!(refusals[..3].iter().all(|why| why.ends_with("and begin with a letter")));
    assert_eq!(
        refusals[3..],
        [
            "the name 'run' is a command or a word of the console",
            "the name 'keys' is a command or a word of the console",
            "the name 'my-game' is given to two games",
        ]
    );
}

/// A sketch whose settings have one of three mistakes.
#[derive(Default)]
struct Faulty<const MISTAKE: usize>;

impl<const MISTAKE: usize> Sketch for Faulty<MISTAKE> {
    const SETTINGS: &'static [&'static Setting] = match MISTAKE {
        0 => &[&GAIN, &GAIN],
        1 => &[&Setting::number("gain", 1..=9, 0, "")],
        _ => &[&Setting::choice("player", &["x"], "x", "")],
    };

    fn update(&mut self, _: &mut Play) {}

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn a_mistake_in_the_settings_is_refused_with_the_reason() {
    let mut games = Catalogue::empty();
    let refusals =
        [games.add::<Faulty<0>>("x"), games.add::<Faulty<1>>("x"), games.add::<Faulty<2>>("x")];
    assert_eq!(
        refusals.map(|refusal| refusal.unwrap_err().to_string()),
        [
            "x cannot be played: its setting 'gain' is declared twice",
            "x cannot be played: its setting 'gain' has a default that it does not allow",
            "x cannot be played: its setting 'player' is the console's own",
        ]
    );
}

#[test]
fn a_sound_game_for_two_passes_the_checks() {
    Tester::check::<Probe<2>>();
}
