//! A user's game that has the name of a built-in game.

use super::*;
use crate::platform::{CATALOGUE, Catalogue};

fn console_with(name: &'static str, mut games: Catalogue, saved: Saved) -> Console {
    games.add::<Counter<true>>(name).unwrap();
    Console::new(Config { saved, ..Config::new(games, 1) })
}

#[test]
fn it_replaces_the_built_in_game_and_leaves_its_saves_alone() {
    let mut built_in = playing("connect4", "b=human", 1);
    built_in.script("a 90");
    let mut saved = built_in.saved().clone();
    saved.insert(Slot::Record("connect4", "standard"), "ADA 3");
    saved.insert(Slot::Setting("connect4", "b"), "hard");
    assert!(saved.unfinished.contains_key("connect4"));

    for games in [Catalogue::built_in(), Catalogue::empty()] {
        let mut console = console_with("connect4", games, saved.clone());
        let named = console.games().entries().iter().filter(|entry| entry.name == "connect4");
        assert_eq!(named.count(), 1);
        assert_eq!((console.lines()[0].as_str(), console.page().notices.len()), ("Connect4", 0));
        console.script("a");
        console.count_to(12);
        let mut expected = saved.clone();
        expected.insert(Slot::Record("own_connect4", "standard"), "12");
        assert_eq!(console.saved(), &expected);

        let listed = expected.ranked_scores(console.games());
        assert_eq!(Vec::from_iter(listed.iter().map(|it| (it.game, it.score))), [("connect4", 12)]);
        assert!(restarted(&console, "connect4").says("Connect-4 unfinished"));
    }
}

#[test]
fn it_keeps_its_saves_when_a_later_built_in_game_takes_its_name() {
    const LATER: Entry =
        Entry { saved_as: Some("builtin_counter"), ..Entry::of_sketch::<Counter<true>>("counter") };
    let mut saved = Saved::default();
    saved.insert(Slot::Record("counter", "standard"), "ADA 9");
    let games = Catalogue::of_built_in(&[&LATER]);
    let mut later = Console::new(Config { saved, ..Config::new(games.clone(), 1) });
    later.script("a");
    later.count_to(20);
    assert_eq!(later.tables("builtin_counter"), ["standard: 20"]);
    assert_eq!(console_with("counter", games, later.saved().clone()).lines()[0], "Counter best 9");
}

#[test]
fn no_built_in_game_is_saved_where_a_users_game_is() {
    for built_in in CATALOGUE {
        let console = console_with(built_in.name, Catalogue::empty(), Saved::default());
        assert_ne!(
            console.games().entries()[0].save_name(),
            built_in.save_name(),
            "users may have saved a game as {0}; give it `saved_as: Some(\"builtin_{0}\")`",
            built_in.name
        );
    }
}
