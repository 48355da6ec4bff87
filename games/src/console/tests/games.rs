use super::*;
use crate::platform::{CATALOGUE, Pos};

#[test]
fn snake_counts_down_and_then_steps_every_150_ms() {
    let mut console = playing("snake", "", 1);
    let shown = console.script("90");
    assert_eq!(
        [0, 30, 60].map(|tick| shown[tick]),
        ["3", "2", "1"].map(|digit| Marquee::label(digit).frame())
    );
    console.script("1");
    assert_eq!(console.picture()[4].find('#'), Some(3));
    console.script("36");
    assert_eq!(console.steps(), 1);
    console.script("90");
    assert_eq!(console.steps(), 11);
}

#[test]
fn keys_typed_while_a_disc_falls_are_all_played_and_rematches_are_counted() {
    let mut console = playing("connect4", "b=human name-a=Ada", 1);
    console.script(&[FOUR_ACROSS, "500"].concat());
    assert_eq!(console.page().banner.unwrap(), "Ada wins");
    assert!(console.says("Games won 1-0") && console.says("Player 2"), "{:?}", console.lines());
    console.script(&["a ", FOUR_ACROSS, "500"].concat());
    assert!(console.says("Games won 2-0"));
}

#[test]
fn each_pad_plays_only_its_own_side() {
    let mut console = playing("connect4", "b=human", 1);
    for (side, steps) in [(1, 0), (0, 1), (0, 1), (1, 2)] {
        console.handle(crate::platform::Event::Input {
            input: Input::Press(Button::A),
            side: Some(side),
        });
        console.script("60");
        assert_eq!(console.steps(), steps);
    }
}

#[test]
fn an_illegal_move_shakes_the_matrix_and_is_explained() {
    let mut console = playing("connect4", "b=human", 1);
    console.script("a a a a a a 300 a");
    assert_eq!((console.steps(), console.page().notices.len()), (6, 1));
    assert_eq!(
        [3, 6, 6].map(
            |ticks| sketch(&console.script(&alloc::format!("{ticks}"))[ticks - 1])[7].find('#')
        ),
        [2, 4, 3].map(Some)
    );
    console.handle(Input::Click(Pos::new(usize::MAX, 99)));
    console.script("60");
    assert_eq!(console.steps(), 6);
}

#[test]
fn a_world_can_be_paused_stepped_and_hurried() {
    let mut console = playing("balls", "", 1);
    console.script("300 pause");
    let normal = console.steps();
    let shown = console.script("100");
    assert!(shown.iter().all(|frame| *frame == shown[0]) && console.steps() == normal);
    console.script("step step 100");
    assert_eq!(console.steps(), normal + 2);
    console.script("pause faster 300");
    assert!(console.steps() > normal * 5 / 2);
}

#[test]
fn a_saved_world_reloads_and_a_broken_one_leaves_the_old_running() {
    let (mut console, oscar) = (Console::new(Config::built_in(1)), Entry::find("oscar").unwrap());
    let world = |cols| alloc::format!("world 8 {cols} 000\nanimal ant F00\nagent ant (0,0)\n");
    console.settings_mut(oscar).load(&[("ant.txt".into(), world(8))]).unwrap();
    console.play(oscar).unwrap();
    console.script("100");
    let steps = console.steps();
    console.reload("ant.txt", "world 8 8 000\nanimol ant F00\n");
    console.script("100");
    assert!(console.page().notices[0].starts_with("ant.txt:2: ") && console.steps() > steps);
    console.reload("ant.txt", &world(9));
    assert_eq!(
        (console.steps(), console.board().unwrap().size().cols, console.page().notices.len()),
        (0, 9, 0)
    );
}

#[test]
fn every_game_with_an_end_is_started_finished_and_restarted_by_buttons_alone() {
    use rand::RngExt;
    let endless = ["oscar", "balls", "wator"];
    for (line, entry) in
        CATALOGUE.iter().enumerate().filter(|(_, entry)| !endless.contains(&entry.name))
    {
        let (mut console, mut keys) = (Console::new(Config::built_in(1)), crate::testing::rng(1));
        console.script(&("down ".repeat(line) + "a"));
        while console.board().is_none() {
            console.script("a");
        }
        let has_ended = (0..40_000).any(|count| {
            console.handle(Input::Press(BUTTONS[keys.random_range(0..5)]));
            // A game pauses while a caption scrolls, so allow time for that now and then.
            console.script(if count % 20 == 19 { "150" } else { "8" });
            console.board().unwrap().ending().is_some()
        });
        assert!(has_ended, "{}", entry.name);
        console.script("900 a");
        if console.is_typing() {
            console.script("a");
        }
        assert_eq!(
            (console.steps(), console.board().unwrap().ending()),
            (0, None),
            "{}",
            entry.name
        );
    }
}

#[test]
fn a_paused_world_is_panned_and_its_choices_are_behind_a() {
    let mut console = playing("wator", "", 1);
    console.script("100 pause");
    let (steps, centre) = (console.steps(), console.board().unwrap().focus().unwrap());
    console.script("right right right 50");
    assert_eq!(console.board().unwrap().focus(), Some(Pos::new(centre.row, centre.col + 2)));
    assert_eq!(console.steps(), steps);
    console.script("a");
    console.choose("Menu");
    assert!(console.board().is_none());
}

#[test]
fn the_countdown_is_framed_where_there_are_walls() {
    let first_picture = |changes| sketch(&playing("snake", changes, 1).script("1")[0]);
    assert_eq!(first_picture("edges=wrap")[0], "........");
    assert_eq!(first_picture("edges=walls")[..2], [",,,,,,,,", ",.####.,"]);
}
