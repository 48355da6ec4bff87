//! Plays the real window with xdotool, on an X server of its own.
#![expect(clippy::unwrap_used, reason = "the helpers fail a test as the test itself would")]

mod recording;
mod sound;

use std::fs::File;
use std::process::Stdio;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use crate::desktop::{Desktop, HEIGHT, Levels, REDDEST, WIDTH};
use crate::planted::{self, Report};
use crate::simulator;
use crate::waiting::{Running, eventually};

const TIMELINE_Y: usize = 550;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn quick_taps_and_clicks_in_the_real_window_are_all_played() {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    let mut window = desktop.open(state.path(), "");

    // Open Connect-4's settings, type a name, make side b human, and start the game.
    desktop.xdotool("key --delay 1 Down x Up Up Return");
    desktop.xdotool("type --delay 1 Quick-wasd-0123456789");
    desktop.xdotool("key --delay 1 Return Up Up Left Left Left space");
    desktop.xdotool("key --delay 1 space Left Left Left Down Right Return d d d d d s a a space");
    let keys = "a left left left down right a right right right right right down left left a";
    desktop.wait_for_connect4(keys);

    desktop.xdotool("mousemove 565 300 click --repeat 3 --delay 1 1 key F12");
    desktop.wait_for_connect4(&format!("{keys} 0,0 0,0 0,0"));

    desktop.xdotool("key ctrl+c");
    eventually("a clean exit", || {
        window.0.try_wait().unwrap().is_some_and(|status| status.success())
    });
    let settings = std::fs::read_to_string(state.path().join("settings.toml")).unwrap();
    assert!(settings.contains("name-b = \"Quick-wasd-0123456789\""), "{settings}");
    assert!(std::fs::read(state.path().join("dot64-1.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_goes_on_through_a_change_of_panel_by_key_and_by_click() {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    let _window = desktop.open(state.path(), "connect4 --set b=human --panel 32x8");
    let settings =
        || std::fs::read_to_string(state.path().join("settings.toml")).unwrap_or_default();

    // Click the middle column of the board, which is below a wide panel, and then the hint for F2.
    desktop.xdotool("mousemove 477 480 click 1 mousemove 950 32 click 1");
    eventually("the next panel", || settings().contains("panel = \"32x8-rgb\""));
    desktop.xdotool("key --delay 50 F2 F2 F2 F2 Left space");
    desktop.wait_for_connect4("0,3 left a");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_space_plays_once_and_a_key_released_elsewhere_is_not_stuck() {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    let _window = desktop.open(state.path(), "connect4 --set b=human");
    let root = desktop.connection.setup().roots[0].root;

    // The server starts to repeat a key after 0.66 s.
    desktop.xdotool("search --name ^dot64 windowfocus --sync");
    desktop.xdotool("keydown space sleep 1.2 keyup space key Left keydown space");
    desktop.wait_for_connect4("a left a");

    // The pointer is outside the window too, so that the release reaches no window.
    desktop.xdotool("search --name ^dot64 windowmove --sync 9 9 mousemove 0 0");
    desktop.xdotool(&format!("windowfocus --sync {root} keyup space sleep 0.5"));
    desktop.xdotool("search --name ^dot64 windowmove --sync 0 0 windowfocus --sync");
    desktop.xdotool("key space");
    desktop.wait_for_connect4("a left a a");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_still_picture_comes_back_when_the_window_is_uncovered() {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    let _window = desktop.open(state.path(), "connect4 --set b=human");
    desktop.xdotool("key space");
    desktop.wait_for_connect4("a");
    desktop.xdotool("search --name ^dot64 windowunmap --sync");
    assert_eq!(desktop.leds(), None);
    desktop.xdotool("search --name ^dot64 windowmap --sync");
    desktop.wait_for_connect4("a");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_that_was_huge_gives_its_memory_back() {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    let window = desktop.open(state.path(), "connect4 --set b=human");
    let megabytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", window.0.id())).unwrap();
        let resident = status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap();
        resident.parse::<u32>().unwrap() / 1000
    };
    desktop.xdotool("search --name ^dot64 windowsize 6000 6000");
    eventually("a huge window", || megabytes() > 140);
    desktop.xdotool(&format!("search --name ^dot64 windowsize {WIDTH} {HEIGHT}"));
    eventually("the memory back", || megabytes() < 80);
    desktop.xdotool("key space");
    desktop.wait_for_connect4("a");
}

/// Runs `show - --keys` under a layout, and returns the lines that these key strokes print.
fn buttons_under(layout: &str, strokes: &str) -> String {
    let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
    desktop.set_layout(layout);
    let mut command = simulator(&["--state", ".", "show", "-", "--keys"]);
    command.env("DISPLAY", &desktop.display).current_dir(&state);
    let mut window = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let root = desktop.connection.setup().roots[0].root;
    desktop.xdotool("mousemove 5 5");
    eventually("a window under the pointer", || {
        desktop.connection.query_pointer(root).unwrap().reply().unwrap().child != x11rb::NONE
    });
    desktop.xdotool(strokes);
    eventually("the end", || window.0.try_wait().unwrap().is_some());
    let lines = std::io::read_to_string(window.0.stdout.take().unwrap()).unwrap();
    lines.lines().collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_keys_at_wasd_and_x_play_under_any_layout() {
    let taps = ["up", "left", "down", "right", "b"].map(|name| format!("{name} down, {name} up"));
    // Bulgarian has the Russian letters in other places, and French is AZERTY.
    for layout in ["ru", "bg", "gr", "il", "th", "fr", "ru,us"] {
        let printed = buttons_under(layout, "key --delay 100 25 38 39 40 53 Escape");
        assert_eq!(printed, taps.join(", "), "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_cyrillic_key_stays_down_while_it_is_held_and_ctrl_c_quits() {
    let strokes = "keydown 25 sleep 1 key space sleep 0.5 keyup 25 sleep 0.5 key Left 37+54";
    assert_eq!(buttons_under("ru", strokes), "up down, a down, a up, up up, left down, left up");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_name_is_typed_in_the_letters_of_the_layout() {
    for (layout, name) in [("ru", "цфывв"), ("fr", "zqsdd")] {
        let (desktop, state) = (Desktop::new(), tempfile::tempdir().unwrap());
        desktop.set_layout(layout);
        let _window = desktop.open(state.path(), "");
        // The keys at S, X and W open Connect-4's settings and select a name. Those at WASDD type
        // it.
        desktop.xdotool("key --delay 100 39 53 25 25 Return 25 38 39 40 40 Return Escape");
        eventually(name, || {
            let settings = std::fs::read_to_string(state.path().join("settings.toml"));
            settings.is_ok_and(|settings| settings.contains(&format!("name-b = \"{name}\"")))
        });
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_the_mouse_go_back_in_time_and_a_panic_from_there_is_reported() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    let read = |name: &str| std::fs::read_to_string(path(name)).unwrap();
    let mut command = planted::command(&["planted", "--keys", ".*9 right .*2990 right", "--state"]);
    command.arg(folder.path()).env("DISPLAY", &desktop.display);
    command.stdout(File::create(path("out")).unwrap()).stderr(File::create(path("err")).unwrap());
    let mut window = Running(command.spawn().unwrap());
    let wait_for_dot = |column: usize| {
        let is_there = |leds: Levels| leds.iter().any(|row| row[column] == REDDEST);
        eventually(&format!("the dot in column {column}"), || desktop.leds().is_some_and(is_there));
    };
    // The report names the step that is on show.
    let step_after = |input: &str| {
        let before = read("err").len();
        desktop.xdotool(&format!("{input} sleep 0.2 key r"));
        eventually("a report", || read("err")[before..].contains("#[test]"));
        let report = read("err").split_off(before);
        report
            .split("reach step ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    wait_for_dot(2);

    let newest = step_after("mousemove 5 5 key k");
    let printed = read("out");
    assert_eq!(step_after("key --delay 50 j j j"), newest - 3);
    assert_eq!(read("out"), printed, "going back prints nothing again");
    assert_eq!(step_after("key l"), newest - 2);
    eventually("the lines of one step", || {
        read("out").lines().count() == printed.lines().count() + 1
    });
    // The server repeats a key 25 times a second after 0.66 s, so single steps would make 84.
    assert!(step_after("keydown j sleep 4 keyup j") < newest - 130);

    let middle = step_after(&format!("mousemove 650 {TIMELINE_Y} click 1"));
    assert!((newest * 4 / 10..newest * 6 / 10).contains(&middle), "{middle} of {newest}");
    wait_for_dot(1);
    assert_eq!(step_after("mousedown 1 mousemove 400 300 mousemove 5 5 mouseup 1"), 0);
    wait_for_dot(0);

    // The game stands still for a moment after K, and two taps in that time would count as one.
    for (keys, column) in [("k Right", 1), ("Right", 2)] {
        desktop.xdotool(&format!("key --delay 50 {keys}"));
        wait_for_dot(column);
    }
    desktop.xdotool("key x");
    eventually("the panic", || window.0.try_wait().unwrap().is_some());
    Report::of_panic(&read("err")).assert_reproduces("planted in update");
}
