use dot64_core::{Button, Input, MILLISECOND, Nanos};
use evdev::{AbsoluteAxisCode, EventSummary, EventType, InputEvent, KeyCode};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::mapping::{Mapping, PadIdentity};
use super::pad::PadDecoder;
use crate::pads::buttons::PadButtons;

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
    let travels = vec![(AbsoluteAxisCode::ABS_X, 0..=255)];
    let decoder = PadDecoder { mapping: Mapping::of(pad), travels };
    let mut buttons = PadButtons::new(pad.has_pause());
    let (mut script, mut seen) = (script.into_iter().peekable(), vec![]);
    for time in 0..2000 {
        if let Some((_, event)) = script.next_if(|(due, _)| *due == time) {
            buttons.feed(decoder.decode(event).unwrap());
        }
        buttons.update(time * MILLISECOND, |input| seen.push((time, input)));
    }
    buttons.release_all(|input| seen.push((2000, input)));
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
fn a_sense_hats_stick_presses_once_for_each_push_and_a_long_press_pauses() {
    let arrows = [Button::Left, Button::Up, Button::Right, Button::Down];
    let decoder = PadDecoder { mapping: Mapping::Arrows(arrows), travels: Vec::new() };
    let presses = |keys: &str, held: Nanos| {
        let (mut buttons, mut pressed) = (PadButtons::new(false), Vec::new());
        for (number, name) in (0..).zip(keys.split(' ')) {
            let code: KeyCode = format!("KEY_{name}").parse().unwrap();
            // The value 2 is Linux's own repeat, which comes while the key is held.
            for (value, after) in [(1, 0), (2, held), (0, held)] {
                buttons.feed(decoder.decode(key(code, value)).unwrap());
                buttons.update(number * held + after, |input| {
                    if let Input::Press(button) = input {
                        pressed.push(button.name());
                    }
                });
            }
        }
        pressed.join(" ")
    };
    assert_eq!(presses("UP RIGHT DOWN LEFT ENTER", 50 * MILLISECOND), "left up right down a");
    assert_eq!(presses("ENTER", 700 * MILLISECOND), "pause");
}

#[test]
fn no_pad_can_cause_a_panic_or_leave_a_button_held() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let travels =
        vec![(AbsoluteAxisCode::ABS_X, i32::MIN..=i32::MAX), (AbsoluteAxisCode::ABS_Y, 0..=0)];
    let decoder = PadDecoder { mapping: Mapping::of(&numbered(KeyCode::BTN_SOUTH, 4)), travels };
    let (mut buttons, mut held) = (PadButtons::new(true), Vec::new());
    let mut follow = |input| match input {
        Input::Press(button) => held.push(button),
        Input::Release(button) => held.retain(|&other| other != button),
        _ => {}
    };
    for _ in 0..80_000 {
        let (code, value) = (rng.random_range(0..0x300), rng.random_range(-1..4));
        let events =
            [key(KeyCode(code), value), event(EventType::ABSOLUTE, code % 3, rng.random())];
        for motion in events.into_iter().filter_map(|event| decoder.decode(event)) {
            buttons.feed(motion);
        }
        buttons.update(0, &mut follow);
    }
    buttons.release_all(follow);
    assert_eq!(held, []);
}

/// The bitmaps in these tests are written in words of 64 bits.
#[cfg(target_pointer_width = "64")]
mod finding {
    use std::fs;
    use std::path::Path;

    use super::super::finder::{Finder, TRIES_BEFORE_WARNING};
    use super::super::{DeviceKind, HotplugEvent, list_devices};

    /// These are the keys that an Xbox Elite Series 2 declares.
    const KEYS: &str =
        "7fff000000000000 1000000000000 8000000000 e080ffdf01cfffff fffffffffffffffe";
    const PAD_AXES: &str = "30627";

    /// Adds a device to the system under `root`. Its node is a plain file, which evdev refuses.
    fn plug(root: &Path, number: u32, axes: &str, leds: &str) {
        let device = root.join(format!("sys/class/input/event{number}/device"));
        fs::create_dir_all(device.join("capabilities")).unwrap();
        fs::write(device.join("name"), format!("Device {number}\n")).unwrap();
        for (file, bits) in [("key", KEYS), ("abs", axes), ("led", leds)] {
            fs::write(device.join("capabilities").join(file), bits).unwrap();
        }
        fs::create_dir_all(root.join("dev/input")).unwrap();
        fs::write(root.join(format!("dev/input/event{number}")), "").unwrap();
    }

    #[test]
    fn a_bluetooth_pad_that_claims_a_keyboard_is_a_pad() {
        let root = tempfile::tempdir().unwrap();
        for (number, axes, leds) in [(3, PAD_AXES, "0"), (4, "0", "0"), (10, PAD_AXES, "1f")] {
            plug(root.path(), number, axes, leds);
        }
        let kinds: Vec<_> = list_devices(root.path()).iter().map(|entry| entry.kind).collect();
        assert_eq!(kinds, [DeviceKind::Pad, DeviceKind::Keyboard, DeviceKind::Keyboard]);
    }

    #[test]
    fn a_search_for_pads_tries_those_that_come_later_and_never_a_keyboard() {
        let root = tempfile::tempdir().unwrap();
        let mut finder = Finder::new(root.path().into(), &[DeviceKind::Pad]);
        // Every attempt to open a device fails here, so the warnings show which ones were tried.
        let mut tried = || -> Vec<_> {
            let name = |news| match news {
                HotplugEvent::Warning(text) => text.split(':').next().unwrap().to_owned(),
                HotplugEvent::Open(entry, _) => panic!("{entry} is no real device"),
            };
            (0..2 * TRIES_BEFORE_WARNING).flat_map(|_| finder.scan()).map(name).collect()
        };
        assert_eq!(tried(), [""; 0]);
        plug(root.path(), 0, "0", "1f");
        plug(root.path(), 1, PAD_AXES, "0");
        assert_eq!(tried(), ["cannot read pad \"Device 1\""]);
        plug(root.path(), 2, PAD_AXES, "0");
        assert_eq!(tried(), ["cannot read pad \"Device 2\""]);
    }
}
