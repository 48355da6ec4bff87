//! The numbered levels of a user's game: progress, records and journals.

use alloc::string::{String, ToString};

use super::scrolls;
use crate::platform::{Catalogue, Config, Console, Saved};
use crate::prelude::*;

const AS_RELEASED: u8 = 0;
const SECOND_EDITED: u8 = 1;

/// Up scores the level's width, Right wins, Down loses, and Left asks for the next level.
#[derive(Default)]
struct Rooms<const VERSION: u8>;

impl<const VERSION: u8> Sketch for Rooms<VERSION> {
    const TURNS: bool = true;
    const MIN_FIRST_RECORD: i64 = 100;
    const LEVELS: &str = match VERSION {
        AS_RELEASED => "#\n\n##\n\n###",
        _ => "; A new comment\n#\n\n####\n\n###",
    };

    fn update(&mut self, play: &mut Play) {
        if play.pressed(Button::Up) {
            play.score(play.level().size().width as i32);
        } else if play.pressed(Button::Right) {
            play.win(0);
        } else if play.pressed(Button::Down) {
            play.game_over();
        } else if play.pressed(Button::Left) {
            play.next_level();
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

/// A console in its menu, with these saves and with the file `own.txt` in its levels folder.
fn console<const VERSION: u8>(saved: &Saved) -> Console {
    let mut games = Catalogue::empty();
    games.add::<Rooms<VERSION>>("rooms").unwrap();
    let entry = games.entries()[0];
    let mut config = Config { saved: saved.clone(), records_input: true, ..Config::new(games, 1) };
    config.settings_mut(entry).offer("own.txt", "#####\n\n######").unwrap();
    Console::new(config)
}

fn started(level: &str) -> Console {
    let mut console = console::<AS_RELEASED>(&Saved::default());
    console.play_level(level);
    console
}

impl Console {
    fn play_level(&mut self, level: &str) {
        let entry = self.games().entries()[0];
        self.settings_mut(entry).set("level", level).unwrap();
        self.play(entry).unwrap();
        self.script("5");
    }

    fn level(&self) -> String {
        self.game_in_play().unwrap().1.get("level").unwrap().to_string()
    }

    fn saved_level(&self) -> Option<&str> {
        Some(self.saved().settings.get("rooms")?.get("level")?)
    }

    fn meaning_of_a(&self) -> &'static str {
        self.page().keys.iter().find(|hint| hint.buttons == [Button::A]).unwrap().meaning
    }
}

#[test]
fn a_win_is_saved_at_once_and_a_then_starts_the_next_level() {
    let mut game = started("1");
    assert!(game.says("Level 1"));
    game.script("right 2");
    assert_eq!(game.saved_level(), Some("2"));
    let mut restarted = console::<AS_RELEASED>(game.saved());
    restarted.script("a");
    assert_eq!(restarted.level(), "2");

    game.script("400");
    assert_eq!(game.meaning_of_a(), "next level");
    game.script("a 5");
    assert!(game.says("Level 2"));
}

#[test]
fn initials_are_asked_for_once_in_a_run_of_levels() {
    let win = "up 2 right 400";
    let mut game = started("1");
    game.script(&alloc::format!("{win} a up a 5 {win}"));
    assert_eq!((game.level().as_str(), game.meaning_of_a()), ("2", "next level"));
    let tables = game.saved().records["rooms"].values();
    let names = tables.flat_map(|table| table.entries()).map(|entry| entry.name.to_string());
    assert_eq!(names.collect::<alloc::vec::Vec<_>>(), ["A", "A"]);

    // Whoever plays the same level again may be another person.
    game.script("pause");
    game.choose("Play again");
    game.script(&alloc::format!("5 up 2 {win} a"));
    assert!(game.says("Initials [A] - -"), "{:?}", game.lines());
}

#[test]
fn the_list_after_a_win_also_offers_the_same_level() {
    for (choice, level) in [("Next level", "3"), ("Play again", "2")] {
        let mut game = started("2");
        game.script("right 400 pause");
        assert_eq!(game.selected(), "Next level");
        game.choose(choice);
        assert_eq!((game.level().as_str(), game.saved_level()), (level, Some("3")));
    }
}

#[test]
fn a_loss_an_undone_win_and_a_game_that_moves_on_by_itself_are_played_again() {
    for (script, saved) in
        [("down", None), ("left 5 right", None), ("right 400 undo 30 down", Some("2"))]
    {
        let mut game = started("1");
        game.script(&[script, " 400"].concat());
        assert_eq!((game.meaning_of_a(), game.saved_level()), ("play again", saved), "{script}");
        game.script("a");
        assert_eq!(game.level(), "1");
    }
}

#[test]
fn after_the_last_level_of_a_file_it_says_so_and_wraps_round() {
    for (last, first) in [("3", "1"), ("own:2", "own")] {
        let mut game = started(last);
        let shown = game.script("right 700");
        assert!(game.says("All levels done") && scrolls(&shown, "All levels done"));
        assert_eq!((game.meaning_of_a(), game.saved_level()), ("first level", Some(first)));
        game.script("a");
        assert_eq!(game.level(), first);
    }
}

#[test]
fn a_file_from_the_command_line_advances_and_is_not_saved_even_after_an_edit() {
    let mut game = console::<AS_RELEASED>(&Saved::default());
    let entry = game.games().entries()[0];
    game.settings_mut(entry).load(&[("given.txt".into(), "#\n\n#".into())]).unwrap();
    game.play(entry).unwrap();
    game.reload("given.txt", "#\n\n#######");
    game.script("5 right 400 a 5 up 5");
    assert_eq!((game.level().as_str(), game.saved_level()), ("given:2", None));
    assert!(game.says("Score 7"));
}

#[test]
fn a_file_of_one_level_is_simply_played_again() {
    let mut game = started("own");
    game.reload("own.txt", "#");
    game.script("5 right 400");
    assert_eq!((game.meaning_of_a(), game.saved_level()), ("play again", None));
}

#[test]
fn a_scripts_win_offers_the_next_level_and_saves_no_progress() {
    let mut game = console::<AS_RELEASED>(&Saved::default());
    game.play_script(game.games().entries()[0], &"right".parse().unwrap()).unwrap();
    game.script("400");
    assert_eq!((game.meaning_of_a(), game.saved_level()), ("next level", None));
}

#[test]
fn the_printed_test_of_a_moment_holds_the_users_file() {
    let mut game = started("own:2");
    game.script("up 5");
    let test = game.moment().unwrap().test().unwrap();
    assert!(test.contains("Tester::with_level::<"), "{test}");
    assert!(test.contains("(1, \"level=2\", \"#####\\n\\n######\");"), "{test}");
}

/// The best score that a new game of this level has to beat.
fn best<const VERSION: u8>(saved: &Saved, level: &str) -> Option<String> {
    let mut game = console::<VERSION>(saved);
    game.play_level(level);
    game.lines().iter().find_map(|line| line.strip_prefix("Best score ").map(Into::into))
}

#[test]
fn each_level_has_its_own_records_until_it_is_edited() {
    let mut game = started("1");
    for level in ["1", "2", "3", "own", "own:2"] {
        game.play_level(level);
        game.script("up 5 down 5");
    }
    let levels = ["1", "2", "3"];
    let before = levels.map(|level| best::<AS_RELEASED>(game.saved(), level).unwrap_or_default());
    let after = levels.map(|level| best::<SECOND_EDITED>(game.saved(), level).unwrap_or_default());
    assert_eq!([before, after], [["1", "2", "3"], ["1", "", "3"]]);

    game.reload("own.txt", "#####\n\n#");
    assert!(!game.says("Best score 6"));
    game.play_level("own");
    assert!(game.says("Best score 5"));
}

#[test]
fn the_records_of_a_game_that_moves_on_depend_on_the_later_levels_too() {
    let mut game = started("1");
    game.script("up 5 down 5");
    game.play_level("1");
    game.script("up 5 left 5 up 5 down 5");
    // Saved records have these fingerprints in their keys, so they must never change.
    assert_eq!(game.tables("rooms"), ["standard #3856b717: 3; 1"]);
    assert_eq!(best::<AS_RELEASED>(game.saved(), "1").unwrap(), "3");
    assert_eq!(best::<SECOND_EDITED>(game.saved(), "1"), None);
}

#[test]
fn an_unfinished_game_resumes_unless_a_level_that_it_has_read_was_edited() {
    for (level, script, resumes) in [
        ("1", "up 5", true),
        ("3", "up 5", true),
        ("own:2", "up 5", true),
        ("2", "up 5", false),
        ("1", "up 5 left 5", false),
    ] {
        let mut game = started(level);
        game.script(script);
        assert!(console::<AS_RELEASED>(game.saved()).page().notices.is_empty());
        let mut edited = console::<SECOND_EDITED>(game.saved());
        let warning = "The unfinished game of Rooms was played in a level that has changed, and \
                       cannot go on.";
        assert_eq!(edited.page().notices == [warning], !resumes, "{level}: {script}");
        edited.script("a a 30");
        assert_eq!(edited.board().unwrap().scores() == game.board().unwrap().scores(), resumes);
    }
}
