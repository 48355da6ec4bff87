use super::*;

impl Console {
    /// Holds a button for two seconds, with the repeats that a keyboard would send.
    fn hold(&mut self, button: Button) {
        self.handle(Input::Press(button));
        for _ in 0..60 {
            self.script("2");
            self.handle(Input::Repeat(button));
        }
        self.handle(Input::Release(button));
        self.tick();
    }
}

#[test]
fn a_held_key_makes_one_move_at_most() {
    for game in ["connect4", "pente", "combocolor", "drop", "maze", "lines"] {
        for button in BUTTONS {
            let mut console = Console::new(Config::built_in(1));
            let entry = Entry::find(game).unwrap();
            console.settings_mut(entry).set("b", "human").ok();
            console.play(entry).unwrap();
            console.hold(button);
            let steps = console.board().map_or(0, |board| board.steps());
            assert!(steps <= 1, "{button:?} in {game}");
        }
    }
}

#[test]
fn a_held_key_opens_a_screen_once() {
    let mut console = playing("snake", "", 1);
    console.hold(Button::Pause);
    assert_eq!(console.page().banner.unwrap(), "Paused");
    console.hold(Button::Help);
    assert_eq!(console.page().title, "Snake: help");

    let mut console = Console::new(Config::built_in(1));
    console.script("down");
    console.hold(Button::A);
    assert!(console.says("Who plays?"));
}

#[test]
fn a_held_direction_moves_a_cursor_but_changes_a_setting_once() {
    let mut console = playing("pente", "", 1);
    console.hold(Button::Left);
    assert_eq!(console.board().unwrap().cursor().unwrap().col, 0);

    let mut console = Console::new(Config::built_in(1));
    console.script("b down down");
    console.hold(Button::Right);
    assert_eq!(console.saved().settings["snake"]["speed"], "6");
}

#[test]
fn of_left_and_right_the_newer_wins_in_blocks_and_bricks_until_it_comes_up() {
    use Button::{Left, Right};
    // The symbols are those of what the player moves: the falling piece and the paddle.
    for (game, symbol) in [("blocks", '#'), ("bricks", '+')] {
        for (older, newer) in [(Left, Right), (Right, Left)] {
            let mut console = playing(game, "", 1);
            console.script("130");
            let mut edge_after = |input| {
                console.handle(input);
                console.script("36");
                let rows = console.board().unwrap().symbols();
                let is_at = |col| rows.iter().any(|row| row.chars().nth(col) == Some(symbol));
                [(0, Left), (7, Right)].into_iter().find(|&(col, _)| is_at(col)).map(|(_, it)| it)
            };
            let inputs = [Input::Press(older), Input::Press(newer), Input::Release(newer)];
            assert_eq!(inputs.map(&mut edge_after), [older, newer, older].map(Some), "{game}");
        }
    }
}
