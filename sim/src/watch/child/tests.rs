//! Moves positions from one console to another, as from one build of a game to the next.

use dot64_games::platform::{Catalogue, Config, Console, Event, Key, PanelSource, Saved};
use dot64_games::prelude::*;

use super::position::Position;

const SPEED: Setting = Setting::number("speed", 1..=9, 1, "How far a key moves the dot");
const FASTER: Setting = Setting::number("speed", 1..=9, 2, "How far a key moves the dot");
/// The versions of [`Dot`], each an edit of the first.
const FIRST: u8 = 0;
const NEW_DEFAULT: u8 = 1;
const NO_SETTING: u8 = 2;

/// A dot that Right moves. It starts in the row that the last game remembered, and Down moves that.
#[derive(Default)]
struct Dot<const VERSION: u8>(Point);

impl<const VERSION: u8> Sketch for Dot<VERSION> {
    const SETTINGS: &[&Setting] = match VERSION {
        FIRST => &[&SPEED],
        NEW_DEFAULT => &[&FASTER],
        _ => &[],
    };

    fn start(&mut self, play: &mut Play) {
        self.0.y = play.recall("row").unwrap_or(0);
    }

    fn update(&mut self, play: &mut Play) {
        if play.pressed(Button::Right) {
            self.0.x += Self::SETTINGS.first().map_or(1, |speed| play.number(speed));
            play.score(10);
        }
        if play.pressed(Button::Down) {
            self.0.y += 1;
            play.remember("row", self.0.y);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.dot(self.0, Rgb888::WHITE);
    }
}

fn console<const VERSION: u8>(saved: &Saved) -> Console {
    let mut games = Catalogue::built_in();
    games.add::<Dot<VERSION>>("dot").unwrap();
    let (panel, saved) = (PanelSource::Simulated(None), saved.clone());
    Console::new(Config { panel, saved, records_input: true, ..Config::new(games, 5) })
}

/// Each key is given the time for any animation, and for the pause that follows a replay.
fn press(console: &mut Console, keys: &[Key]) {
    for &key in keys {
        for event in [Event::Key(key), Event::KeyRelease(key)] {
            console.handle(event);
            (0..60).for_each(|_| console.tick());
        }
    }
}

/// Starts a game with these settings, waits out its countdown, and presses the keys.
fn play(console: &mut Console, game: &str, settings: &[(&str, &str)], keys: &[Key]) {
    let entry = console.games().find(game).unwrap();
    settings.iter().for_each(|(name, value)| console.settings_mut(entry).set(name, value).unwrap());
    console.play(entry).unwrap();
    (0..200).for_each(|_| console.tick());
    press(console, keys);
}

/// Closes the old console, and opens this version of the game at its position.
fn rebuild<const VERSION: u8>(mut old: Console) -> (Console, Vec<String>) {
    let position = Position::decode(&Position::of(&old).encode()).unwrap();
    old.leave();
    let mut new = console::<VERSION>(old.saved());
    let notices = position.restore(&mut new);
    while new.is_replaying() {
        new.tick();
    }
    (new, notices)
}

/// The column and the row of the one lit LED.
fn dot(console: &Console) -> (usize, usize) {
    let index = console.canvas().levels().position(|level| level > 0).unwrap();
    (index % 8, index / 8)
}

#[test]
fn every_game_returns_to_the_same_position_on_the_same_panel() {
    for entry in Catalogue::built_in().entries() {
        let mut old = console::<FIRST>(&Saved::default());
        old.set_panel_without_saving("16x16-rgb".parse().unwrap());
        play(&mut old, entry.name, &[], &[Key::Right, Key::Char(' '), Key::Down]);
        old.freeze(true);
        let (position, timeline) = (Position::of(&old), old.timeline());
        let (new, notices) = rebuild::<FIRST>(old);
        assert_eq!((new.timeline(), notices), (timeline, vec![]), "{}", entry.name);
        assert_eq!(new.canvas().panel().to_string(), "16x16-rgb");
        assert_eq!(new.game_in_play().map(|(it, _, seed)| (it.name, seed)), Some((entry.name, 5)));
        assert!(position.is_frozen && Position::of(&new).is_frozen);
    }
}

#[test]
fn a_chosen_value_stays_and_a_default_follows_the_edit() {
    for (settings, column) in [(&[][..], 4), (&[("speed", "3")], 6)] {
        let mut old = console::<FIRST>(&Saved::default());
        play(&mut old, "dot", settings, &[Key::Right; 2]);
        let (mut new, notices) = rebuild::<NEW_DEFAULT>(old);
        assert_eq!((dot(&new), notices), ((column, 0), vec![]));
        // The replay's settings do not stay in the menu.
        play(&mut new, "dot", &[], &[Key::Right]);
        assert_eq!(dot(&new), (2, 0));
    }
}

#[test]
fn a_removed_setting_or_game_is_reported_and_the_rest_goes_on() {
    let mut old = console::<FIRST>(&Saved::default());
    play(&mut old, "dot", &[("speed", "3")], &[Key::Right; 2]);
    let position = Position::of(&old);
    let (new, notices) = rebuild::<NO_SETTING>(old);
    assert_eq!(dot(&new), (2, 0));
    assert!(notices.len() == 1 && notices[0].contains("dot has no setting 'speed'"), "{notices:?}");

    let mut without_game = Console::new(Config::built_in(1));
    assert!(position.restore(&mut without_game)[0].contains("there is no game 'dot'"));
    assert!(without_game.game_in_play().is_none());
}

#[test]
fn the_replay_starts_from_the_old_memory_and_later_play_is_remembered() {
    let mut old = console::<FIRST>(&Saved::default());
    play(&mut old, "dot", &[], &[Key::Down]);
    play(&mut old, "dot", &[], &[Key::Down]);
    let (mut new, _) = rebuild::<FIRST>(rebuild::<FIRST>(old).0);
    assert_eq!(dot(&new), (0, 2));
    press(&mut new, &[Key::Down]);
    new.leave();
    let mut later = console::<FIRST>(new.saved());
    play(&mut later, "dot", &[], &[]);
    assert_eq!(dot(&later), (0, 3));
}

#[test]
fn a_memory_from_the_command_line_is_still_not_stored_and_a_replay_sets_no_record() {
    let mut old = console::<FIRST>(&Saved::default());
    play(&mut old, "dot", &[("memory.row", "4")], &[]);
    let (mut new, _) = rebuild::<FIRST>(old);
    press(&mut new, &[Key::Down, Key::Right]);
    assert_eq!(dot(&new), (1, 5));
    new.leave();
    assert!(new.saved().memory.is_empty() && new.saved().records.is_empty());
}

#[test]
fn a_paused_game_returns_frozen_and_the_menu_returns_as_the_menu() {
    let mut old = console::<FIRST>(&Saved::default());
    play(&mut old, "dot", &[], &[Key::Right, Key::Char('p')]);
    let (mut new, _) = rebuild::<FIRST>(old);
    assert!(new.timeline().unwrap().is_frozen && dot(&new) == (1, 0));
    new.leave();
    assert!(rebuild::<FIRST>(new).0.game_in_play().is_none());
}

#[test]
fn one_step_earlier_is_before_the_last_key_and_the_start_has_none() {
    let mut old = console::<FIRST>(&Saved::default());
    old.play(old.games().find("dot").unwrap()).unwrap();
    assert_eq!(Position::of(&old).one_step_earlier(), None);
    play(&mut old, "dot", &[], &[Key::Right]);
    old.handle(Event::Key(Key::Right));
    old.tick();
    let mut new = console::<FIRST>(&Saved::default());
    Position::of(&old).one_step_earlier().unwrap().restore(&mut new);
    new.tick();
    assert_eq!([dot(&old), dot(&new)], [(2, 0), (1, 0)]);
}
