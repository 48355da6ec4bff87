//! What a game remembers: when the console stores it, and when it must not.

use alloc::format;

use super::*;
use crate::platform::{Catalogue, Limits};
use crate::prelude::*;

/// Counts its starts. Up adds 1 to `steps`, B scores, Left remembers too much, and Down ends the
/// game. In real time, it also remembers every tick once Right has been pressed.
#[derive(Default)]
struct Walker<const TURNS: bool> {
    steps: i32,
    is_restless: bool,
}

impl<const TURNS: bool> Sketch for Walker<TURNS> {
    const TURNS: bool = TURNS;
    const COMPUTER: Option<crate::Computer<Self>> =
        Some(|_, play, _| play.every(2).then_some(Button::Up));

    fn start(&mut self, play: &mut Play) {
        self.steps = play.recall("steps").unwrap_or(0);
        play.remember("starts", play.recall("starts").unwrap_or(0) + 1);
    }

    fn update(&mut self, play: &mut Play) {
        self.steps += i32::from(play.pressed(Button::Up));
        play.score(i32::from(play.pressed(Button::B)));
        self.is_restless |= play.pressed(Button::Right);
        play.remember("steps", self.steps);
        if self.is_restless {
            play.remember("tick", play.ticks());
        }
        if play.pressed(Button::Left) {
            play.remember("steps", "x".repeat(2000));
        }
        if play.pressed(Button::Down) {
            play.game_over();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dots((0..self.steps).map(|x| Point::new(x, 0)), Rgb888::WHITE);
    }
}

fn saves_with(lines: &str) -> Saved {
    let mut saved = Saved::default();
    saved.insert(Slot::Memory("walker"), &format!("dot64 memory 1\n{lines}"));
    saved
}

fn config<const TURNS: bool>(saved: Saved) -> Config {
    let mut games = Catalogue::empty();
    games.add::<Walker<TURNS>>("walker").unwrap();
    Config { saved, ..Config::new(games, 1) }
}

fn in_menu(saved: &Saved) -> Console {
    Console::new(config::<true>(saved.clone()))
}

impl Console {
    /// The values that the platform would have stored by now.
    fn stored(&mut self) -> String {
        self.take_changed_saves();
        let lines = self.saved().memory.get("walker").into_iter().flat_map(|text| text.lines());
        lines.skip(1).collect::<Vec<_>>().join(" ")
    }

    fn give(&mut self, name: &str, value: &str) -> &mut crate::platform::Settings {
        let settings = self.settings_mut(self.games().entries()[0]);
        settings.set(name, value).unwrap();
        settings
    }

    fn top_row(&self) -> String {
        self.symbols().swap_remove(0)
    }
}

#[test]
fn live_play_is_stored_at_once_and_the_next_game_and_run_start_from_it() {
    let mut console = in_menu(&saves_with("steps=1\nunused=kept"));
    console.script("a up");
    assert_eq!(console.stored(), "starts=1 steps=2 unused=kept");
    console.script("up down 200 a");
    assert_eq!(console.top_row(), "###.....");
    assert_eq!(console.stored(), "starts=2 steps=3 unused=kept");
    let mut next = in_menu(console.saved());
    next.script("a");
    assert_eq!(next.top_row(), "###.....");
}

#[test]
fn undo_and_resuming_start_from_the_first_memory_and_store_nothing() {
    let mut console = in_menu(&saves_with("steps=1"));
    console.script("a up 9 up 9 up 9 undo 30");
    assert_eq!(
        (console.top_row(), console.stored()),
        ("###.....".into(), "starts=1 steps=4".into())
    );

    let mut saved = console.saved().clone();
    saved.memory = saves_with("starts=7\nsteps=6").memory;
    let mut next = in_menu(&saved);
    next.script("a a 30");
    assert_eq!((next.top_row(), next.stored()), ("###.....".into(), "starts=7 steps=6".into()));
    next.script("undo 30 undo 30 back");
    assert_eq!(next.stored(), "starts=7 steps=6");
    next.script("a down a 30 up 30");
    assert_eq!(next.stored(), "starts=8 steps=7");
}

#[test]
fn a_script_and_going_back_store_nothing_and_the_play_after_them_is_stored() {
    let config = Config { records_input: true, ..config::<false>(saves_with("steps=1")) };
    let mut console = Console::new(config);
    console.play_script(console.games().entries()[0], &"up . up .*9".parse().unwrap()).unwrap();
    console.script("200");
    assert_eq!((console.top_row(), console.stored()), ("###.....".into(), "steps=1".into()));
    console.script("up 30");
    assert_eq!(console.stored(), "steps=4");
    console.seek(1);
    console.script("30");
    console.freeze(false);
    console.script("200");
    assert_eq!((console.top_row(), console.stored()), ("##......".into(), "steps=4".into()));
    console.script("up 9 up 9 up 60");
    assert_eq!(console.stored(), "steps=5");
}

#[test]
fn the_help_and_attract_mode_store_nothing() {
    let mut console = in_menu(&saves_with("steps=1"));
    console.script("help 2000 back");
    assert!(
        (0..4000).any(|_| (console.tick(), console.board().is_some_and(|it| it.steps() > 4)).1)
    );
    assert!(console.board().unwrap().memory().iter().any(|(name, _)| name == "starts"));
    console.script("back 1");
    assert_eq!(console.take_changed_saves(), None);
}

#[test]
fn a_given_memory_replaces_the_users_own_for_this_run_and_nothing_of_it_is_stored() {
    let mut first = in_menu(&saves_with("steps=1"));
    first.script("a up back");
    let mut console = in_menu(first.saved());
    console.give("memory.steps", "4");
    console.play(console.games().entries()[0]).unwrap();
    console.script("up 9 up 9 undo 30 down 200 a");
    assert_eq!(console.top_row(), "#####...");
    console.script("up back");
    assert_eq!(console.saved(), first.saved());
}

#[test]
fn an_adopted_memory_starts_one_game_and_its_live_changes_are_stored() {
    let mut console = in_menu(&saves_with("other=1\nstarts=5\nsteps=3"));
    console.give("memory.steps", "1").adopt_memory();
    console.script("a");
    assert_eq!(console.top_row(), "#.......");
    console.script("up down 200 back a");
    assert_eq!(console.top_row(), "##......");
    assert_eq!(console.stored(), "other=1 starts=2 steps=2");
}

#[test]
fn a_new_value_at_every_tick_is_stored_seldom_and_the_last_one_when_the_game_pauses() {
    for (limits, max_gap) in [(Limits::default(), 300), (Limits::microcontroller(3_000), 1800)] {
        let mut console = Console::new(Config { limits, ..config::<false>(Saved::default()) });
        console.script("a 200 right");
        let is_stored = |_: &u32| (console.tick(), console.take_changed_saves().is_some()).1;
        let stores: Vec<_> = (0..10 * 60 * 60).filter(is_stored).collect();
        assert!(stores[0] < 10 && stores.windows(2).all(|two| two[1] - two[0] <= max_gap));
        assert!(stores.len() as u32 <= 10 * 60 * 60 / max_gap + 12, "{}", stores.len());
        console.script("pause");
        assert!(console.stored().ends_with(&format!("tick={}", console.steps())));
    }
}

#[test]
fn an_unchanged_value_is_not_stored_again() {
    let mut console = Console::new(config::<false>(Saved::default()));
    console.script("a 200 up 60");
    assert_eq!(console.stored(), "starts=1 steps=1");
    console.script("600 pause");
    assert_eq!(console.take_changed_saves(), None);
}

#[test]
fn too_much_is_said_once_and_loses_nothing() {
    let mut console = in_menu(&saves_with("steps=1"));
    console.script("a left");
    assert!(console.page().notices[0].starts_with("There is no room to remember 'steps'"));
    assert_eq!(console.stored(), "starts=1 steps=1");
    console.script("600 left 9 up 9 left 9 undo 30");
    assert_eq!(console.page().notices, [""; 0]);
}

#[test]
#[should_panic(expected = "There is no room to remember 'steps'")]
fn too_much_fails_a_test() {
    Tester::new::<Walker<true>>(1, "").play("left up");
}

#[test]
#[should_panic(expected = "There is no room to remember 'steps'")]
fn too_much_fails_the_checks() {
    Tester::check::<Walker<false>>();
}

#[test]
fn a_test_fills_and_reads_the_memory() {
    let mut game = Tester::new::<Walker<true>>(1, "memory.steps=2 memory.name=Ada%20L=%0A");
    game.play("up up undo");
    assert_eq!((game.recall("steps"), game.recall::<u8>("none")), (Some(3), None));
    assert_eq!(game.recall::<String>("name").unwrap(), "Ada L=\n");
}

#[test]
fn a_value_from_an_older_game_is_reported_and_its_copy_is_stored() {
    let mut console = in_menu(&saves_with("steps=far"));
    console.script("a up");
    assert!(console.page().notices[0].contains("'far', which is not a valid i32"));
    assert_eq!(console.stored(), "starts=1 steps=1 steps.kept-1=far");
}

#[test]
fn a_damaged_or_newer_memory_is_reported_and_stays_until_the_player_erases_it() {
    for (text, why) in [("steps=3", "is damaged in line 1"), ("dot64 memory 2", "is from a newer")]
    {
        let mut saved = Saved::default();
        saved.insert(Slot::Memory("walker"), text);
        let mut console = in_menu(&saved);
        console.script("a up 9 up 9 down 200 a");
        assert!(console.page().notices[0].starts_with(&format!("The memory of Walker {why}")));
        assert_eq!((console.top_row(), console.saved()), ("##......".into(), &saved));
        console.script("back b");
        console.choose("Reset");
        console.choose("Erase progress");
        console.script("a up");
        assert_eq!(console.stored(), "starts=1 steps=1");
    }
}

#[test]
fn reset_offers_to_erase_the_memory_and_the_unfinished_game() {
    let mut console = in_menu(&saves_with("steps=3"));
    console.script("a up back b");
    assert!(!console.lines().iter().any(|line| line.contains("steps")));
    console.choose("Reset");
    assert_eq!(console.selected(), "Keep progress");
    console.script("a b");
    assert_eq!(console.stored(), "starts=1 steps=4");
    console.choose("Reset");
    console.choose("Erase progress");
    assert_eq!(console.saved(), &Saved::default());
    console.script("a");
    assert_eq!(console.top_row(), "........");
}

#[test]
fn memory_is_no_part_of_a_record_s_key() {
    let mut console = in_menu(&saves_with("steps=3"));
    console.script("a b");
    assert_eq!(console.tables("walker"), ["standard: 1"]);
}
