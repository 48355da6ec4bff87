use alloc::string::ToString;

use super::*;
use crate::platform::Saved;

#[test]
fn a_changed_setting_is_shown_saved_and_played() {
    let mut console = Console::new(Config::built_in(1));
    assert!(scrolls(&console.script("b down 200"), "Length 3"));
    console.script("left left left");
    assert_eq!(
        console.picture(),
        [
            "........", //
            "....#...", "...##...", "....#...", "....#...", "....#...", "...###..", "........",
        ]
    );
    console.script("a");
    assert_eq!(console.board().unwrap().symbols()[4].replace('*', "."), "...H....");

    let mut next = Console::new(Config { saved: console.saved().clone(), ..Config::built_in(1) });
    next.script("b");
    assert!(next.says("Length 1"));
}

#[test]
fn names_and_numbers_can_be_typed() {
    let mut console = Console::new(Config::built_in(1));
    let type_in = |console: &mut Console, text: &str| {
        text.chars().for_each(|c| console.handle(Input::Char(c)))
    };
    console.script("b down down");
    type_in(&mut console, "12");
    console.script("a");
    assert_eq!(console.page().notices, ["speed cannot be '12'; it takes 1-9"]);

    console.script("back down b up up a");
    assert!(console.is_typing());
    type_in(&mut console, "Zo\x1béx");
    console.script("b a up up a");
    assert!(console.says("Zoé, medium"), "{:?}", console.lines());
}

#[test]
fn a_change_for_one_run_is_not_saved_and_a_stale_one_is_kept() {
    assert_eq!(playing("snake", "speed=9", 1).saved(), &Saved::default());

    let mut saved = Saved::default();
    saved.settings.entry("snake".into()).or_default().insert("speed".into(), "99".into());
    let console = Console::new(Config { saved: saved.clone(), ..Config::built_in(1) });
    assert!(console.page().notices[0].ends_with("speed cannot be '99'; it takes 1-9"));
    assert_eq!(console.saved(), &saved);
}

#[test]
fn settings_that_do_not_go_together_are_said_on_the_matrix() {
    let (mut console, balls) = (Console::new(Config::built_in(1)), Entry::find("balls").unwrap());
    console.settings_mut(balls).set("count", "65").unwrap();
    let error = console.play(balls).unwrap_err().to_string();
    assert!(scrolls(&console.script("a 1800"), &error[..20]));
}

#[test]
fn the_brightness_is_a_setting_of_the_console() {
    let mut console = Console::new(Config::built_in(1));
    console.script("up a left left");
    assert_eq!(
        (console.brightness(), &*console.saved().settings["console"]["brightness"]),
        (90, "90")
    );
}

#[test]
fn an_arrow_does_not_erase_a_typed_name() {
    let mut console = Console::new(Config::built_in(1));
    console.script("down b up up a");
    "Ada".chars().for_each(|c| console.handle(Input::Char(c)));
    console.script("a left right right");
    console.handle(Input::Pick(9));
    assert!(console.says("Second player's name Ada"), "{:?}", console.lines());
    assert_eq!(console.saved().settings["connect4"]["name-b"], "Ada");
}

#[test]
fn settings_can_be_reset() {
    let mut console = Console::new(Config::built_in(1));
    console.script("b right down right");
    assert!(console.says("Length 4") && console.saved().settings["snake"].len() == 2);
    console.choose("Reset");
    assert!(console.says("Length 3"));
    assert_eq!(console.saved(), &Saved::default());
}

#[test]
fn a_worlds_parameters_are_rows_that_are_played_and_reset_but_not_saved() {
    let mut console = playing("oscar", "world=wildfire", 1);
    console.script("back b down right right down left down");
    "10".chars().for_each(|c| console.handle(Input::Char(c)));
    console.script("a");
    for row in ["Density 0.6", "Catching 0.9", "Size 10"] {
        assert!(console.says(row), "{:?}", console.lines());
    }
    console.script("left left left");
    assert!(console.says("A parameter of the file chosen above. Takes 8 to 256."));
    console.script("a");
    assert_eq!(console.symbols().len(), 8);
    assert_eq!(console.saved(), &Saved::default());

    console.script("back b up a");
    assert!(console.says("World campfire") && !console.says("Density"));
    console.script("left");
    assert!(console.says("Density 0.45"), "{:?}", console.lines());
}
