//! Unfinished games as release 0c7ba6d stored them, and the positions that they must go on from.

use dot64_games::platform::{Config, Console, Entry, Input, Saved};

macro_rules! journals {
    ($($game:literal),+) => {
        [$(($game, include_str!(concat!("journals/", $game, ".journal")))),+]
    };
}

/// The step, the scores, the board and the page of a stored game, once it has been resumed.
fn resumed(game: &str, journal: &str) -> String {
    let mut saved = Saved::default();
    saved.unfinished.insert(game.into(), journal.into());
    let mut console = Console::new(Config { saved, ..Config::built_in(1) });
    console.play_or_ask(Entry::find(game).expect("a released game")).expect("it asks");
    let go_on =
        console.page().lines.iter().find(|line| line.text == "Go on").and_then(|it| it.choice);
    console.handle(Input::Pick(go_on.expect("the game is on offer")));
    (0..60).for_each(|_| console.tick());
    let (board, page) = (console.board().expect("the game goes on"), console.page());
    assert_eq!(page.notices, [""; 0], "{game}");
    let sides = page.lines.iter().filter(|line| line.selected).map(|line| &*line.text);
    let to_move = sides.collect::<Vec<_>>().join(", ");
    let heading = format!("{game}: step {}, scores {:?} {to_move}", board.steps(), board.scores());
    format!("{}\n{}\n", heading.trim_end(), board.symbols().join("\n"))
}

#[test]
fn stored_games_go_on_where_they_were_left() {
    let all = journals!["combocolor", "connect4", "drop", "lines", "maze", "pente"];
    let positions = all.map(|(game, journal)| resumed(game, journal)).join("\n");
    assert!(positions == include_str!("journals/positions.txt"), "they now give:\n{positions}");
}
