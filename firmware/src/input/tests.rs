use dot64_boards::{MILLISECOND, Nanos};
use dot64_core::{Button, Input};
use dot64_games::platform::{Event, Key};
use evdev::{AbsoluteAxisCode, EventSummary, EventType, InputEvent, KeyCode};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::decoder::{Decoded, KeyDecoder};
use super::layout::{LAYOUTS, XkbLayout};
use super::mapping::{Mapping, PadIdentity};
use super::pad::GamePad;

/// Decodes a script in which each word is keys pressed together, named by their places on an
/// American keyboard.
fn decoded(country: &str, script: &str) -> Vec<Decoded> {
    let mut decoder = KeyDecoder::new(XkbLayout::of_country(country));
    let mut decoded = Vec::new();
    for chord in script.split(' ') {
        for value in [1, 0] {
            let codes = chord.split('+').map(|name| format!("KEY_{name}").parse().unwrap());
            decoded.extend(codes.filter_map(|code| decoder.feed(code, value)));
        }
    }
    decoded.retain(|item| !matches!(item, Decoded::Event(Event::KeyRelease(_))));
    decoded
}

fn typed(country: &str, script: &str) -> String {
    let character = |item| match item {
        Decoded::Event(Event::Key(Key::Char(character))) => character,
        other => panic!("{other:?}"),
    };
    decoded(country, script).into_iter().map(character).collect()
}

#[test]
fn names_are_typed_as_the_keys_are_printed() {
    assert_eq!(typed("gb", "LEFTSHIFT+Z O E MINUS 2"), "Zoe-2");
    assert_eq!(typed("fr", "LEFTSHIFT+W O 2 6 RIGHTSHIFT+2"), "Zoé-2");
    assert_eq!(typed("fr", "N O LEFTSHIFT+LEFTBRACE E L LEFTBRACE L"), "noëll");
    assert_eq!(typed("de", "LEFTSHIFT+J SEMICOLON R G SPACE Y EQUAL E"), "Jörg zé");
    assert_eq!(typed("fr", "CAPSLOCK 2 Q LEFTSHIFT+Q CAPSLOCK Q"), "ÉAaa");
}

#[test]
fn commands_follow_the_letters() {
    let [quit, suspend] = [Event::Quit, Event::Suspend].map(Decoded::Event);
    let script = "LEFTCTRL+C RIGHTCTRL+W LEFTCTRL+Z LEFTALT+C LEFTCTRL+LEFTALT+K";
    assert_eq!(decoded("fr", script), [quit, suspend, Decoded::ToggleGrab]);
    assert_eq!(decoded("de", "LEFTCTRL+Y"), [Decoded::Event(Event::Suspend)]);
}

#[test]
fn ctrl_alt_del_lets_go_of_the_keyboard() {
    let script = "DELETE LEFTCTRL+DELETE LEFTCTRL+LEFTALT+DELETE RIGHTCTRL+RIGHTALT+KPDOT";
    assert_eq!(decoded("us", script), [Decoded::Ungrab, Decoded::Ungrab]);
}

#[test]
fn keys_without_letters_have_their_names() {
    let keys = [Key::Function(1), Key::Function(10), Key::Function(12), Key::Up, Key::Enter];
    let expected = keys.map(|key| Decoded::Event(Event::Key(key)));
    assert_eq!(decoded("us", "F1 F10 F12 KP8 KPENTER VOLUMEUP"), expected);
}

#[test]
fn a_key_repeats_and_comes_up_as_what_it_went_down_as() {
    let mut decoder = KeyDecoder::new(XkbLayout::of_country("us"));
    let (shift, equal) = (KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_EQUAL);
    let script = [(shift, 1), (equal, 1), (shift, 0), (equal, 2), (equal, 0), (equal, 1)];
    let mut decoded: Vec<_> =
        script.into_iter().filter_map(|(code, value)| decoder.feed(code, value)).collect();
    decoded.extend(decoder.unplug());
    let [plus, equal] = ['+', '='].map(Key::Char);
    let expected = [
        Event::Key(plus),
        Event::KeyRepeat(plus),
        Event::KeyRelease(plus),
        Event::Key(equal),
        Event::KeyRelease(equal),
    ];
    assert_eq!(decoded, expected.map(Decoded::Event));
}

#[test]
fn every_layout_has_every_key_of_the_console() {
    for layout in &LAYOUTS {
        let all = |shift| (0..256).filter_map(move |code| layout.character(KeyCode(code), shift));
        assert_eq!([all(false).count(), all(true).count()], [47; 2], "{}", layout.name);
        let all: String = all(false).chain(all(true)).collect();
        let wanted = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain("+-.".chars());
        assert_eq!(wanted.filter(|&c| !all.contains(c)).collect::<String>(), "", "{}", layout.name);
    }
}

fn event(kind: EventType, code: u16, value: i32) -> EventSummary {
    InputEvent::new(kind.0, code, value).destructure()
}

fn key(code: KeyCode, value: i32) -> EventSummary {
    event(EventType::KEY, code.0, value)
}

fn stick(value: i32) -> EventSummary {
    event(EventType::ABSOLUTE, AbsoluteAxisCode::ABS_X.0, value)
}

/// A pad that the kernel has no driver for.
fn numbered(first: KeyCode, count: u16) -> PadIdentity {
    PadIdentity {
        keys: (first.0..first.0 + count).map(KeyCode).collect(),
        ..PadIdentity::default()
    }
}

/// Plays events at their times in milliseconds, and returns each input with its time.
fn play(pad: &PadIdentity, script: Vec<(Nanos, EventSummary)>) -> Vec<(Nanos, Input)> {
    let mut pad = GamePad::new(pad, [(AbsoluteAxisCode::ABS_X, 0..=255)]);
    let (mut script, mut seen) = (script.into_iter().peekable(), vec![]);
    for time in 0..2000 {
        if let Some((_, event)) = script.next_if(|(due, _)| *due == time) {
            pad.feed(event);
        }
        pad.update(time * MILLISECOND, |input| seen.push((time, input)));
    }
    pad.unplug(2000 * MILLISECOND, |input| seen.push((2000, input)));
    seen
}

fn presses(pad: &PadIdentity, script: Vec<(Nanos, EventSummary)>) -> Vec<(Nanos, Button)> {
    let press =
        |(time, input)| if let Input::Press(button) = input { Some((time, button)) } else { None };
    play(pad, script).into_iter().filter_map(press).collect()
}

#[test]
fn a_trembling_stick_presses_once() {
    let script = (0..).zip([140, 200, 210, 190, 215, 128, 20, 255, 128].map(stick)).collect();
    let expected = [(2, Button::Right), (6, Button::Left), (7, Button::Right)];
    assert_eq!(presses(&PadIdentity::default(), script), expected);
}

#[test]
fn a_held_direction_repeats_until_let_go_or_unplugged() {
    let script = vec![(0, stick(0)), (500, stick(127)), (1900, stick(0))];
    let [press, repeat, release] =
        [Input::Press, Input::Repeat, Input::Release].map(|input| input(Button::Left));
    let expected =
        [(0, press), (350, repeat), (470, repeat), (500, release), (1900, press), (2000, release)];
    assert_eq!(play(&PadIdentity::default(), script), expected);
}

#[test]
fn a_long_press_pauses_only_where_there_is_no_start() {
    let script =
        || [(0, 1), (100, 0), (200, 1), (1000, 0)].map(|(at, v)| (at, key(KeyCode::BTN_SOUTH, v)));
    let with = |buttons| presses(&numbered(KeyCode::BTN_SOUTH, buttons), script().into());
    assert_eq!(with(4), [(100, Button::A), (800, Button::Pause)]);
    assert_eq!(with(10), [(0, Button::A), (200, Button::A)]);
}

/// What the pad's buttons do, in the order of their codes.
fn meanings(pad: &PadIdentity) -> String {
    let name = |&code| Mapping::of(pad).button(code).map_or("-", Button::name);
    pad.keys.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_generic_pad_is_the_same_whether_it_says_joystick_or_game_pad() {
    for first in [KeyCode::BTN_TRIGGER, KeyCode::BTN_SOUTH] {
        for axes in [vec![], vec![AbsoluteAxisCode::ABS_GAS]] {
            let pad = PadIdentity { axes, ..numbered(first, 10) };
            assert_eq!(meanings(&pad), "a a b view slower faster - - back pause");
        }
    }
}

#[test]
fn view_is_the_left_button_and_help_the_top_one() {
    let keys = ["SOUTH", "EAST", "NORTH", "WEST", "TL", "TR", "SELECT", "START"];
    let keys = keys.map(|name| format!("BTN_{name}").parse().unwrap());
    let pad = |vendor, driver: &str| PadIdentity {
        vendor,
        driver: driver.into(),
        keys: keys.into(),
        ..PadIdentity::default()
    };
    assert_eq!(meanings(&pad(0x054c, "playstation")), "a b help view slower faster back pause");

    let xbox = "a b view help slower faster back pause";
    assert_eq!(meanings(&pad(0x045e, "xpadneo")), xbox);
    assert_eq!(meanings(&pad(0x046d, "xpad")), xbox);
    let early = PadIdentity { vendor: 0x045e, product: 0x02e0, ..numbered(KeyCode::BTN_SOUTH, 10) };
    assert_eq!(meanings(&early), format!("{xbox} - -"));

    let axes = vec![AbsoluteAxisCode::ABS_GAS];
    let bluetooth = PadIdentity { axes, ..numbered(KeyCode::BTN_SOUTH, 15) };
    assert_eq!(meanings(&bluetooth), "a b - view help - slower faster - - back pause - - -");
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_bluetooth_pad_that_claims_a_keyboard_is_a_pad() {
    use std::fs;

    use super::device_list::{DeviceKind, list_devices};

    // These are the keys that an Xbox Elite Series 2 declares.
    let keys = "7fff000000000000 1000000000000 8000000000 e080ffdf01cfffff fffffffffffffffe";
    let kind = |axes: &str, leds: &str| {
        let root = tempfile::tempdir().unwrap();
        let device = root.path().join("sys/class/input/event3/device");
        fs::create_dir_all(device.join("capabilities")).unwrap();
        fs::write(device.join("name"), "Some device\n").unwrap();
        for (file, bits) in [("key", keys), ("abs", axes), ("led", leds)] {
            fs::write(device.join("capabilities").join(file), bits).unwrap();
        }
        list_devices(root.path())[0].kind
    };
    assert_eq!(kind("30627", "0"), DeviceKind::Pad);
    assert_eq!([kind("0", "0"), kind("30627", "1f")], [DeviceKind::Keyboard; 2]);
}

#[test]
fn no_device_can_cause_a_panic_or_type_a_control_code() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for layout in &LAYOUTS {
        let mut decoder = KeyDecoder::new(layout);
        let travels = [i32::MIN..=i32::MAX, 0..=0];
        let axes = [AbsoluteAxisCode::ABS_X, AbsoluteAxisCode::ABS_Y].into_iter().zip(travels);
        let mut pad = GamePad::new(&numbered(KeyCode::BTN_SOUTH, 4), axes);
        for _ in 0..20_000 {
            let (code, value) = (rng.random_range(0..0x300), rng.random_range(-1..4));
            pad.feed(key(KeyCode(code), value));
            pad.feed(event(EventType::ABSOLUTE, code % 3, rng.random()));
            pad.update(0, |_| {});
            let item = decoder.feed(KeyCode(code % 128), value % 3);
            assert!(
                !matches!(item, Some(Decoded::Event(Event::Key(Key::Char(c)))) if c.is_control())
            );
        }
    }
}

#[test]
fn a_sense_hats_stick_turns_with_the_picture_and_a_long_press_pauses() {
    use dot64_boards::{Orientation, Rotation};
    let presses = |orientation, keys: &str, held: Nanos| {
        let (mut stick, mut pressed) = (GamePad::stick(orientation), Vec::new());
        for (number, key) in (0..).zip(keys.split(' ')) {
            let code: KeyCode = format!("KEY_{key}").parse().unwrap();
            // The value 2 is Linux's own repeat, which comes while the key is held.
            for (value, after) in [(1, 0), (2, held), (0, held)] {
                stick.feed(InputEvent::new(EventType::KEY.0, code.0, value).destructure());
                stick.update(number * held + after, |input| {
                    if let Input::Press(button) = input {
                        pressed.push(button.name());
                    }
                });
            }
        }
        pressed.join(" ")
    };
    let tapped = |mirror, rotate| {
        let orientation = Orientation { mirror, rotate, transpose: false };
        presses(orientation, "UP RIGHT DOWN LEFT ENTER", 50 * MILLISECOND)
    };
    assert_eq!(tapped(false, Rotation::None), "up right down left a");
    assert_eq!(tapped(false, Rotation::Quarter), "left up right down a");
    assert_eq!(tapped(false, Rotation::Half), "down left up right a");
    assert_eq!(tapped(true, Rotation::None), "up left down right a");
    assert_eq!(presses(Orientation::default(), "ENTER", 700 * MILLISECOND), "pause");
}
