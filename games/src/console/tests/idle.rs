//! An idle console skips work, and that never changes what it shows or saves.

use alloc::format;
use alloc::string::String;

use rand::RngExt;

use super::*;
use crate::testing::rng;

#[test]
fn the_cached_page_follows_every_change() {
    let panel = PanelSource::Simulated(None);
    let mut saved = Saved::default();
    saved.insert(Slot::Record("snake", "standard"), "ADA 9");
    saved.insert(Slot::Record("snake", "speed=2"), "BO 4");
    let mut console = Console::new(Config { panel, saved, ..Config::built_in(1) });
    let [snake, balls] = ["snake", "balls"].map(|name| Entry::find(name).unwrap());
    let mut rng = rng(1);
    for step in 0..3000 {
        let speed = format!("{}", rng.random_range(1..6));
        let panel = ["8x8", "16x16", "32x8"][rng.random_range(0..3)].parse().unwrap();
        let action = rng.random_range(0..14);
        match action {
            0 => console.settings_mut(snake).set("speed", &speed).unwrap(),
            1 => console.change_setting(snake, "speed", &speed).unwrap(),
            2 => console.set_panel(panel),
            3 => console.set_panel_without_saving(panel),
            4 => console.set_muted(rng.random()),
            5 => console.offer_power_off(),
            6 => console.remove_file(snake, "none"),
            7 => {
                console.play([snake, balls][rng.random_range(0..2)]).unwrap();
                console.script("150");
                console.leave();
            }
            8 => console.leave(),
            9 | 10 => _ = console.script("b"),
            11 => _ = console.script("right"),
            _ => _ = console.script("up"),
        }
        let cached = console.page();
        console.invalidate_page();
        assert_eq!(cached, console.page(), "action {action} at step {step}");
    }
}

#[test]
fn every_change_to_the_saves_is_handed_over_and_a_pause_makes_none() {
    for game in ["snake", "connect4", "drop", "blocks", "wator"] {
        let (mut console, mut rng) = (playing(game, "", 1), rng(1));
        let mut stored = console.saved().clone();
        for step in 0..3000 {
            let keys = ["a", "a", "a", "left", "right", "down", "up", "pause", "undo", "40"];
            console.script(keys[rng.random_range(0..keys.len())]);
            if let Some(saved) = console.take_changed_saves() {
                stored = saved.clone();
            }
            assert_eq!(&stored, console.saved(), "{game} at step {step}");
        }
    }
    let mut paused = playing("connect4", "b=human", 1);
    paused.script("a 100 pause");
    assert!(paused.take_changed_saves().is_some());
    paused.script("600");
    assert_eq!(paused.take_changed_saves(), None);
}

#[test]
fn a_world_that_has_long_been_paused_still_follows_the_view_and_the_panel() {
    let paused = || {
        let mut console = playing("schelling", "rows=256 cols=256 count-a=9000 count-b=9000", 1);
        console.script("100 pause");
        console
    };
    let after = |console: &mut Console, script: &str| -> [String; 8] {
        console.script(script);
        console.picture()
    };
    let mut console = paused();
    let overview = after(&mut console, "300");
    let close_up = after(&mut console, "view 300");
    assert_ne!(close_up, overview);
    assert_ne!(after(&mut console, "right 300"), close_up);
    assert_eq!(after(&mut console, "view 300"), overview);

    let (mut fresh, panel) = (paused(), "16x16".parse().unwrap());
    for console in [&mut console, &mut fresh] {
        console.set_panel(panel);
        console.script("300");
    }
    assert_ne!(console.frame(), Frame::default());
    assert_eq!(console.canvas().pixels(), fresh.canvas().pixels());
}

#[test]
fn a_paused_sea_stops_blinking_unless_its_panel_has_no_levels() {
    for (panel, goes_on) in [("8x8", false), ("8x8-onoff", true)] {
        let mut console = playing("wator", "rows=8 cols=8 fish=12 sharks=4 starve=9", 1);
        console.set_panel(panel.parse().unwrap());
        let mut blinks = |script| console.script(script).windows(2).any(|two| two[0] != two[1]);
        blinks("20 pause 30");
        assert!(blinks("60"), "{panel}");
        blinks("180");
        assert_eq!(blinks("120"), goes_on, "{panel}");
    }
}
