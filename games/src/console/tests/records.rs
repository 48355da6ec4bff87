use super::*;
use crate::platform::Saved;

#[test]
fn a_score_is_filed_as_it_grows_under_the_settings_that_the_game_began_with() {
    let mut console = snake_that_scores_once();
    console.settings_mut(crate::platform::CATALOGUE[0]).set("speed", "1").unwrap();
    while console.board().unwrap().scores() == [0] {
        console.tick();
    }
    assert_eq!(console.tables("snake"), ["edges=walls: 1"]);
}

#[test]
fn points_that_are_scored_in_the_middle_of_a_move_are_filed_at_once() {
    let mut console = playing("drop", "colours=1", 1);
    console.script("a 100 a");
    while console.board().unwrap().scores() == [0] {
        console.tick();
    }
    assert_eq!(console.steps(), 1);
    assert_eq!(console.tables("drop"), ["colours=1: 4"]);
}

const CORRIDOR: &str = "########\n#P    #G\n########\n";
const LONGER: &str = "########\n#P     #\n######G#\n########\n";

fn on_map(map: &str, saved: &Saved) -> Console {
    let mut console = Console::new(Config { saved: saved.clone(), ..Config::built_in(1) });
    let pacman = Entry::find("pacman").unwrap();
    *console.settings_mut(pacman) = pacman.settings();
    console.settings_mut(pacman).load(&[("mine.map".into(), map.into())]).unwrap();
    console.play(pacman).unwrap();
    console
}

fn best(console: &Console) -> Option<String> {
    console.lines().into_iter().find(|line| line.starts_with("Best score"))
}

#[test]
fn an_edited_level_starts_without_a_record_and_the_old_version_keeps_its_own() {
    let mut console = on_map(CORRIDOR, &Saved::default());
    console.script("250 right 40");
    let record = best(&console).unwrap();
    console.reload("mine.map", LONGER);
    assert_eq!(best(&console), None);
    let with_crlf = CORRIDOR.replace('\n', "\r\n");
    assert_eq!(best(&on_map(&with_crlf, console.saved())), Some(record));
}

#[test]
fn a_record_from_before_fingerprints_goes_to_the_level_as_it_is_first_played() {
    let mut released = Saved::default();
    released.insert(Slot::Record("pacman", "map=mine"), "77");
    let console = on_map(CORRIDOR, &released);
    assert_eq!(best(&console).unwrap(), "Best score 77");
    assert_eq!(console.saved().records["pacman"]["map=mine"].best(), Some(77));
    assert_eq!(best(&on_map(LONGER, console.saved())), None);
}

#[test]
fn an_undo_keeps_the_record_won_before_it_and_allows_no_later_one_even_across_runs() {
    for (before, table) in [("", "colours=1: 4"), ("1", "colours=1: 4; 1")] {
        let mut saved = Saved::default();
        saved.insert(Slot::Record("drop", "colours=1"), before);
        let mut console = playing("drop", "colours=1", 1);
        *console.saved.edit() = saved.clone();
        console.script("a 100 a 200");
        let won = console.saved().records.clone();
        assert_eq!(console.tables("drop"), [table]);

        let mut next = restarted(&console, "drop");
        next.script("a a 5 undo");
        assert_eq!(next.saved().records, won);
        let mut last = restarted(&next, "drop");
        last.script("a a 5");
        while last.board().unwrap().ending().is_none() {
            last.script("a 200");
        }
        assert!(last.board().unwrap().scores()[0] > 4);
        assert_eq!(last.saved().records, won);
    }
}

/// A script that drops four discs into the middle column and waits for the ending.
const FOUR_DOWN: &str = "a 150 a 150 a 150 a 600";
/// [`FOUR_DOWN`] for a win that asks for initials. Down opens that screen, and Back skips it.
const FOUR_DOWN_UNNAMED: &str = "a 150 a 150 a 150 a 600 down back back";
/// A script that starts a one-player game from the menu, against the same computer as before.
const NEW_GAME: &str = "a a a";

/// A console in the first of three games in a row that [`FOUR_DOWN`] wins.
fn against_a_computer_that_never_blocks() -> Console {
    let entry = Entry::find("connect4").unwrap();
    let wins = |seed| testing::played(entry, "b=random", seed, "a a a a").board().winners() == [0];
    playing("connect4", "b=random", (0..).find(|&seed| (seed..seed + 3).all(wins)).unwrap())
}

#[test]
fn wins_in_a_row_are_a_record_and_an_undo_ends_the_run() {
    let mut console = against_a_computer_that_never_blocks();
    console.script(&[FOUR_DOWN_UNNAMED, "a", FOUR_DOWN, "undo 5 a 600"].join(" "));
    assert!(console.says("Games won 2-0"), "{:?}", console.lines());
    console.script(&["a", FOUR_DOWN].join(" "));
    assert!(console.says("Games won 3-0"), "{:?}", console.lines());
    assert_eq!(console.tables("connect4"), ["b=random: 2; 1"]);
}

#[test]
fn a_run_of_wins_goes_on_after_the_menu() {
    let mut console = against_a_computer_that_never_blocks();
    let again = ["back down up", NEW_GAME, FOUR_DOWN_UNNAMED].join(" ");
    console.script(&[FOUR_DOWN_UNNAMED, &again, &again].join(" "));
    assert_eq!(console.tables("connect4"), ["b=random: 3"]);
}

#[test]
fn a_run_of_wins_is_named_once_and_is_a_record_from_its_second_win() {
    let mut console = against_a_computer_that_never_blocks();
    console.script(FOUR_DOWN);
    assert!(!console.has_record());
    console.script(&["a up a", FOUR_DOWN].join(" "));
    assert!(console.has_record());
    console.script(&["a", FOUR_DOWN].join(" "));
    assert_eq!(console.tables("connect4"), ["b=random: A 3"]);
}

#[test]
fn a_resumed_game_goes_on_with_its_own_entry() {
    let mut console = playing("drop", "colours=1", 1);
    console.saved.edit().insert(Slot::Record("drop", "colours=1"), "ADA 999; 4");
    console.script("a 100 a 200");
    let mut next = restarted(&console, "drop");
    // Another console has added an equal score in the meantime.
    next.saved.edit().insert(Slot::Record("drop", "colours=1"), "ADA 999; 4; 4; BO 4");
    next.script("a a 5 a 200 a 200 a 200");
    let score = next.board().unwrap().scores()[0];
    assert!(score > 4);
    assert_eq!(next.tables("drop"), [alloc::format!("colours=1: ADA 999; {score}; 4; BO 4")]);
}

#[test]
fn leaving_a_game_for_a_new_one_ends_the_run() {
    let mut console = against_a_computer_that_never_blocks();
    console.script(&[FOUR_DOWN_UNNAMED, "a a 150 back a"].join(" "));
    console.choose("New game");
    console.script(&["a a", FOUR_DOWN].join(" "));
    assert!(console.says("Games won 1-0"), "{:?}", console.lines());
    assert_eq!(console.tables("connect4"), ["b=random: 1; 1"]);
}

#[test]
fn a_run_of_wins_belongs_to_its_difficulty() {
    let mut console = against_a_computer_that_never_blocks();
    console.script(&[FOUR_DOWN_UNNAMED, "back b right a"].join(" "));
    let is_won = |_| {
        console.script(FOUR_DOWN);
        console.board().unwrap().winners() == [0] || (console.restart(None).unwrap(), false).1
    };
    assert!((0..20).any(is_won));
    assert_eq!(console.tables("connect4"), ["b=random: 1", "b=random size=8x7: 1"]);
}

#[test]
fn a_record_of_other_settings_is_shown_with_them_and_never_as_0() {
    for (game, words) in [
        ("drop", "Top level: 12"),
        ("lines", "Colours: 5"),
        ("pacman", "Map: courtyard, dots: all"),
    ] {
        let mut released = Console::new(Config::built_in(1));
        released.saved.edit().insert(Slot::Record(game, "standard"), "77");
        let mut console = restarted(&released, game);
        assert!(console.lines().iter().any(|line| line.ends_with(" other best 77")));
        console.script("view");
        let spoken = alloc::format!("1st 77  with {}", words.to_lowercase());
        assert!(scrolls(&console.script("900"), &spoken), "{game}");
        assert_eq!(console.lines(), [words, "Best scores", "--- 77"]);
    }
}

#[test]
fn a_users_level_does_not_take_the_record_of_a_built_in_one_of_its_name() {
    let (mut console, pacman) = (Console::new(Config::built_in(1)), Entry::find("pacman").unwrap());
    console.saved.edit().insert(Slot::Record("pacman", "dots=spaced map=gallery"), "77");
    console.settings_mut(pacman).load(&[("gallery.txt".into(), CORRIDOR.into())]).unwrap();
    console.play(pacman).unwrap();
    assert_eq!(best(&console), None);
    console.script("250 right 120 back view");
    assert_eq!(console.lines(), ["Dots: spaced, map: gallery", "Best scores", "--- 1"]);
    console.script("right");
    assert_eq!(console.lines(), ["Dots: spaced, map: gallery (built in)", "Best scores", "--- 77"]);
}

#[test]
fn a_record_belongs_to_the_size_of_board_that_won_it() {
    use crate::console::saves::table_key::TableKey;
    let key = |game, panel: &str| {
        let (mut saved, entry) = (Saved::default(), Entry::find(game).unwrap());
        TableKey::of(entry, &entry.offered(panel.parse().unwrap()), &saved).table_mut(&mut saved);
        saved.records[game].keys().next().unwrap().clone()
    };
    for (game, keys) in [
        ("snake", ["standard", "cols=16 rows=16", "cols=16"]),
        ("maze", ["standard", "size=16", "wider=8"]),
        (
            "pacman",
            ["dots=spaced map=lattice", "dots=spaced map=cloister", "dots=spaced map=gallery"],
        ),
        ("lines", ["colours=3", "colours=3 size=9", "colours=3"]),
        ("drop", ["top=4", "cols=10 rows=8 top=4", "top=4"]),
    ] {
        assert_eq!(["8x8", "16x16", "32x8"].map(|panel| key(game, panel)), keys);
    }
}
