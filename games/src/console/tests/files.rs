//! What the web page's level editor needs: trying out a file or a panel, and deleting a file.

use super::*;

#[test]
fn a_removed_file_leaves_the_choices_the_saves_and_a_fight_that_was_left() {
    let (mut console, entry) = (Console::new(Config::built_in(1)), Entry::find("robots").unwrap());
    console.settings_mut(entry).offer("mine.rbt", "; Mine\nAL\nAL\nAL\nAL\nAL\nAL").unwrap();
    console.change_setting(entry, "robot-2", "mine").unwrap();
    console.change_setting(entry, "robot-3", "gold").unwrap();
    console.play(entry).unwrap();
    console.script("60 back");
    console.remove_file(entry, "mine");

    assert_eq!(console.saved().settings["robots"].keys().collect::<Vec<_>>(), ["robot-3"]);
    assert!(console.settings_mut(entry).set("robot-1", "mine").is_err());
    console.script("a");
    let board = console.board().unwrap();
    assert_eq!([1, 2].map(|side| board.side_name(side)), [Some("sapper"), Some("gold")]);
}

#[test]
fn only_a_game_that_a_person_plays_is_asked_about() {
    for (game, is_asked) in [("connect4", true), ("oscar", false)] {
        let mut console = playing(game, "", 1);
        console.script("a 200");
        console.play_or_ask(Entry::find(game).unwrap()).unwrap();
        assert_eq!(console.says("You have an unfinished game."), is_asked, "{game}");
    }
}

#[test]
fn a_panel_that_is_not_saved_outlasts_keys() {
    let panel = PanelSource::Simulated("32x8".parse().ok());
    let mut console = Console::new(Config { panel, ..Config::built_in(1) });
    console.set_panel_without_saving("16x16".parse().unwrap());
    console.script("down");
    assert_eq!(console.canvas().panel(), "16x16".parse().unwrap());
    assert_eq!(console.saved().settings["console"]["panel"], "32x8");
}
