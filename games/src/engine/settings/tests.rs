use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::*;

/// One level a line; "bad" is an error.
const LIST: LevelFormat = LevelFormat {
    noun: "list",
    extension: "txt",
    keeps_tabs: false,
    max_bytes: 20,
    built_in: &[("first", "1"), ("second", "2")],
    reserved: 1,
    numbered: None,
    claims: |_| true,
    typical_lines: |_| 0,
    check: |source| match source.lines(None).find(|(_, line)| *line == "bad") {
        Some((number, _)) => Err(source.error(number, "bad line")),
        None => Ok(source.lines(None).count()),
    },
    warnings: |_| alloc::vec::Vec::new(),
};
const SIZE: Setting = Setting::number("size", 4..=1024, 8, "");
const RATE: Setting = Setting::fraction("rate", 0.3, "");
const EDGES: Setting = Setting::choice("edges", &["wrap", "walls"], "wrap", "");
const ONE: Setting = Setting::level("one", &LIST, &["none"], "first", "");
const TWO: Setting = Setting::level("two", &LIST, &["none"], "second", "");

fn settings() -> Settings {
    Settings::new("toy", const { &[&SIZE, &RATE, &EDGES, &ONE, &TWO] })
}

fn file(path: &str, text: &str) -> (String, String) {
    (path.into(), text.into())
}

#[test]
fn values_are_read_as_people_type_them() {
    let mut settings = settings();
    for (name, text) in [("SIZE", " 12 "), ("rate", "0,25"), ("edges", "Walls"), ("one", "2")] {
        settings.set(name, text).unwrap();
    }
    assert_eq!((settings.number(&SIZE), settings.fraction(&RATE)), (12, 0.25));
    assert_eq!((settings.word(&EDGES), settings.word(&ONE)), ("walls", "second"));
}

#[test]
fn a_refusal_names_what_is_allowed() {
    let error = |name, text| settings().set(name, text).unwrap_err().to_string();
    assert_eq!(error("size", "3"), "size cannot be '3'; it takes 4-1024");
    assert_eq!(error("rate", "NaN"), "rate cannot be 'NaN'; it takes 0-1");
    assert_eq!(error("one", "3"), "one cannot be '3'; it takes first|second|none");
    assert_eq!(error("sise", "9"), "toy has no setting 'sise'; it has size, rate, edges, one, two");
}

#[test]
fn two_buttons_reach_both_ends_of_a_long_range_and_come_back() {
    let mut settings = settings();
    let nudge = |settings: &mut Settings, setting: &Setting, up| {
        settings.set(setting.name, &settings.nudged(setting, up)).unwrap();
    };
    let mut seen = Vec::new();
    for _ in 0..50 {
        nudge(&mut settings, &SIZE, true);
        seen.push(settings.number(&SIZE));
    }
    assert!([9, 20, 25, 100, 150, 1000, 1024].iter().all(|size| seen.contains(size)));
    (0..70).for_each(|_| nudge(&mut settings, &SIZE, false));
    assert_eq!(settings.number(&SIZE), 4);
    nudge(&mut settings, &RATE, true);
    nudge(&mut settings, &EDGES, false);
    assert_eq!((settings.fraction(&RATE), settings.word(&EDGES)), (0.35, "walls"));
}

#[test]
fn loaded_files_fill_their_settings_in_order() {
    let mut settings = settings();
    settings.load(&[file("a/first.txt", "x\ny")]).unwrap();
    assert_eq!((settings.word(&ONE), settings.word(&TWO)), ("first-2", "none"));
    assert_eq!(settings.allowed(&ONE).choices, ["first", "second", "first-2", "first-2:2", "none"]);
    settings.set("two", "2").unwrap();
    assert_eq!(
        settings.level(&TWO).map(|level| (level.source.path, level.index)),
        Some(("a/first.txt", 1))
    );

    let error = settings.load(&vec![file("b", "x"); 3]).unwrap_err();
    assert_eq!(error.to_string(), "b: too many list files; toy takes at most 2");
}

#[test]
fn a_refused_file_changes_nothing() {
    let mut settings = settings();
    settings.load(&[file("mine", "x\ny")]).unwrap();
    settings.set("one", "mine:2").unwrap();
    let mut error = |text: &str| settings.offer("mine", text).unwrap_err().to_string();
    assert_eq!(error("x\nbad"), "mine:2: bad line");
    assert_eq!(error("x"), "mine: 'mine:2' is in use and no longer there");
    assert_eq!(error(&"x".repeat(21)), "mine: too large; the limit for list files is 20 bytes");
    assert_eq!(settings.level(&ONE).unwrap().source.text, "x\ny");
}

#[test]
fn a_users_file_keeps_its_name_when_a_level_of_that_name_is_built_in_later() {
    let mut settings = settings();
    settings.load(&[file("first.txt", "a"), file("second.txt", "b")]).unwrap();
    assert_eq!(settings.allowed(&ONE).choices, ["first", "first-2", "second", "none"]);
    assert_eq!((settings.word(&TWO), settings.level(&TWO).unwrap().source.text), ("second", "b"));
}

/// A record's key holds a hash of this text, so any difference would hide the records of a level.
#[test]
fn a_file_has_the_same_text_in_every_encoding() {
    let text = "Zoé’s\r\n————\r\n";
    let utf16 =
        |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect();
    let forms: [Vec<u8>; 5] = [
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{text}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{text}")),
        b"Zo\xe9\x92s\r\n\x97\x97\x97\x97\r\n".into(),
        [b"Zo\xe9\x92s\r\n", "————\n".as_bytes()].concat(),
    ];
    for bytes in forms {
        let mut settings = settings();
        settings.load(&[("mine".into(), dot64_core::text::decode(&bytes))]).unwrap();
        assert_eq!(settings.level(&ONE).unwrap().source.text, "Zoé’s\n————\n", "{bytes:?}");
    }
}
