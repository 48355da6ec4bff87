use dot64_boards::{Orientation, Rotation};
use dot64_core::Button;
use dot64_games::platform::{Event, Key};
use evdev::KeyCode;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::decoder::{Decoded, KeyDecoder};
use super::layout::{LAYOUTS, XkbLayout};
use super::stick;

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

#[test]
fn no_keyboard_can_cause_a_panic_or_type_a_control_code() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for layout in &LAYOUTS {
        let mut decoder = KeyDecoder::new(layout);
        for _ in 0..20_000 {
            let item = decoder.feed(KeyCode(rng.random_range(0..128)), rng.random_range(-1..3));
            assert!(
                !matches!(item, Some(Decoded::Event(Event::Key(Key::Char(c)))) if c.is_control())
            );
        }
    }
}

#[test]
fn a_sense_hats_stick_turns_with_the_picture() {
    let arrows = |mirror, rotate| {
        stick::arrows(Orientation { mirror, rotate, transpose: false }).map(Button::name).join(" ")
    };
    assert_eq!(arrows(false, Rotation::None), "up right down left");
    assert_eq!(arrows(false, Rotation::Quarter), "left up right down");
    assert_eq!(arrows(false, Rotation::Half), "down left up right");
    assert_eq!(arrows(true, Rotation::None), "up left down right");
}
