//! `scores`, on state folders as consoles and people leave them.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::simulator;

const RECORDS: &str = "version = 2
[drop]
\"top=4\" = 340
[snake]
standard = \"ZOÉ 12; 9\"
[my-game]
\"map=\\u001b[2J\" = \"BO 1\"
";

fn state(records: &str) -> Folder {
    Folder::with(&[("state/records.toml", records)])
}

#[test]
fn each_place_is_a_line_or_an_object() {
    let folder = state(RECORDS);
    let lines = "Snake 1st ZOÉ 12\nSnake 2nd 9\nDrop 1st 340 with top level: 4\n\
                 my-game 1st BO 1 with map=\u{fffd}[2J\n";
    assert_eq!(folder.prints("scores --state state"), (lines.into(), String::new()));
    assert_eq!(folder.prints("--state state scores My-Game").0.lines().count(), 1);
    let objects: Value =
        serde_json::from_str(&folder.prints("scores snake --json --state state").0).unwrap();
    let place = |rank, name, score| json!({"game": "snake", "difficulty": "standard", "rank": rank, "name": name, "score": score, "fewest_wins": false});
    assert_eq!(objects, json!([place(1, "ZOÉ", 12), place(2, "", 9)]));
    assert_eq!(folder.read("state/records.toml"), RECORDS.as_bytes());
}

#[test]
fn a_table_says_itself_that_the_fewest_wins() {
    let folder = state("version = 2\n[golf]\n\"fewest: standard\" = \"9; ADA 0\"\n");
    let lines = "golf 1st ADA 0 (fewest wins)\ngolf 2nd 9 (fewest wins)\n";
    assert_eq!(folder.prints("scores --state state"), (lines.into(), String::new()));
    let objects: Value =
        serde_json::from_str(&folder.prints("scores --json --state state").0).unwrap();
    assert_eq!((&objects[0]["score"], &objects[0]["fewest_wins"]), (&json!(0), &json!(true)));
}

#[test]
fn a_released_record_is_a_first_place() {
    let folder = state("version = 1\n\n[snake]\nstandard = 7\n");
    assert_eq!(folder.prints("scores --state state"), ("Snake 1st 7\n".into(), String::new()));
}

#[test]
fn no_scores_are_no_failure() {
    let folder = state(RECORDS);
    let (lines, said) = folder.prints("scores maze --state state");
    assert_eq!((&*lines, &*said), ("", "There are no high scores yet.\n"));
    assert_eq!(folder.prints("scores --json --state .").0, "[]\n");
}

#[test]
fn what_cannot_be_read_is_named_and_left_alone() {
    let folder = state("version = 3\n");
    folder.assert_refuses("scores --state state", "records.toml is from a newer dot64");
    assert_eq!(folder.read("state/records.toml"), b"version = 3\n");
    folder.assert_refuses("scores --state stat", "there is no folder stat");
    folder.assert_refuses("scores snak --state .", "there is no game 'snak'; the games are snake,");
    let (lines, said) = state("[snake]\nstandard = 5; 1,200\n").prints("scores --state state");
    assert!(
        lines == "Snake 1st 5\n" && said.contains("records.toml:2: '1,200' is skipped"),
        "{said}"
    );
}

#[test]
fn the_lines_scroll_through_say() {
    let folder = state("[snake]\nstandard = \"ADA 12\"\n");
    let mut scores = simulator(&["scores", "--state", "state"]);
    let mut scores = scores.current_dir(&folder.0).stdout(Stdio::piped()).spawn().unwrap();
    let piped =
        simulator(&["say", "-", "--gif", "-"]).stdin(scores.stdout.take().unwrap()).output();
    assert!(scores.wait().unwrap().success());
    assert_eq!(piped.unwrap().stdout, folder.call("say Snake_1st_ADA_12 --gif -", 0).0);
}
