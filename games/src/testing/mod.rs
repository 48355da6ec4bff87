//! What the tests of all games share.

mod apart;
mod colour;
#[path = "../../../boards/tests/panels/mocks.rs"]
mod mocks;
mod offered;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use apart::{assert_symbols_told_apart, assert_told_apart};
use dot64_core::text::decode;
use embedded_graphics::pixelcolor::Gray4;
pub(crate) use offered::{cues_heard, offered_on};
use rand::{RngExt, SeedableRng};

use crate::engine::Rng;
use crate::platform::{Canvas, Entry, Error, Frame, PanelSpec, Run, Settings};
use crate::render::look::Level;

/// Red and colour panels of each usual shape.
pub(crate) fn every_panel() -> [PanelSpec; 6] {
    ["8x8", "8x8-rgb", "16x16", "16x16-rgb", "32x8", "32x32-rgb"]
        .map(|panel| panel.parse().unwrap())
}

/// On/off panels: one module, a row of four, and a square of four.
pub(crate) fn on_off_panels() -> [PanelSpec; 3] {
    ["8x8-onoff", "32x8-onoff", "16x16-onoff"].map(|panel| panel.parse().unwrap())
}

pub(crate) fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A frame as rows of `.` off, `,` faint, `-` dim, `+` medium and `#` full.
pub(crate) fn sketch(frame: &Frame) -> [String; 8] {
    frame.levels().map(|row| row.into_iter().map(sign).collect())
}

fn sign(level: u8) -> char {
    Level::of(Gray4::new(level)).sign()
}

fn in_rows(canvas: &Canvas, signs: impl Iterator<Item = char>) -> Vec<String> {
    let signs: Vec<_> = signs.collect();
    signs.chunks(canvas.panel().width()).map(String::from_iter).collect()
}

/// A canvas as rows of the same characters as in [`sketch`].
pub(crate) fn rows(canvas: &Canvas) -> Vec<String> {
    in_rows(canvas, canvas.levels().map(sign))
}

/// A canvas as the initials of its colours: Red, Orange, Yellow, Lime, Green, Cyan, Blue, Violet,
/// Pink and White. They are small for faint and dim LEDs.
pub(crate) fn hues(canvas: &Canvas) -> Vec<String> {
    use embedded_graphics::pixelcolor::RgbColor as _;

    use crate::render::cell::colours::*;
    let named = [RED, ORANGE, YELLOW, LIME, GREEN, CYAN, BLUE, PURPLE, PINK, WHITE];
    let channels = |colour| {
        let pure = crate::render::light::for_leds(colour);
        [pure.r(), pure.g(), pure.b()].map(i32::from)
    };
    let initial = |(&pixel, level)| {
        let pairs = |colour| channels(colour).into_iter().zip(channels(pixel));
        let distance = |colour| pairs(colour).map(|(a, b)| (a - b).pow(2)).sum::<i32>();
        let nearest = named.into_iter().zip("ROYLGCBVPW".chars()).min_by_key(|&(c, _)| distance(c));
        match level {
            0 => '.',
            1..7 => nearest.unwrap().1.to_ascii_lowercase(),
            _ => nearest.unwrap().1,
        }
    };
    in_rows(canvas, canvas.pixels().iter().zip(canvas.levels()).map(initial))
}

/// A game's settings, changed by `NAME=VALUE` words.
pub(crate) fn settings(entry: &Entry, changes: &str) -> Settings {
    let mut settings = entry.settings();
    for (name, value) in changes.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        settings.set(name, value).unwrap();
    }
    settings
}

/// Starts a game, and plays this script.
pub(crate) fn played(entry: &Entry, changes: &str, seed: u64, script: &str) -> Run {
    let mut run = Run::new(entry, &settings(entry, changes), seed).unwrap();
    run.play(Some(&script.parse().unwrap()), None, &mut |_, _| {});
    run
}

/// Starts a game, and lets it run without input for up to this many steps.
pub(crate) fn stepped(entry: &Entry, settings: &Settings, seed: u64, steps: u64) -> Run {
    let mut run = Run::new(entry, settings, seed).unwrap();
    run.play(None, Some(steps), &mut |_, _| {});
    run
}

/// A game's settings with one file loaded.
pub(crate) fn loaded(entry: &Entry, path: &str, bytes: &[u8]) -> Result<Settings, Error> {
    let mut settings = entry.settings();
    settings.load(&[(path.into(), decode(bytes))]).map(|()| settings)
}

/// A file of the corpus that `DOT64_CORPUS` names.
pub(crate) fn corpus(path: &str) -> Vec<u8> {
    let folder = std::env::var("DOT64_CORPUS").expect("DOT64_CORPUS names the corpus");
    std::fs::read(format!("{folder}/{path}")).unwrap()
}

/// A clean file as various editors and hands would save it, each form with its name.
pub(crate) fn saved_forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{clean}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    alloc::vec![
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 without a mark", utf16(clean, u16::to_le_bytes)),
        ("Latin-1", clean.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("trailing spaces", clean.replace('\n', "  \n").into()),
        ("tabs", clean.replace(' ', "\t").into()),
        ("no-break spaces", clean.replace(' ', "\u{a0}").into()),
        ("blank lines around", format!("\n\n{clean}\n\n").into()),
        ("blank lines inside", clean.replace('\n', "\n\n").into()),
        ("no final newline", clean.trim_end_matches('\n').into()),
    ]
}

/// A file with a few bytes changed, removed or repeated.
pub(crate) fn mutated(clean: &str, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::from(clean);
    for _ in 0..rng.random_range(1..5) {
        let [at, from] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
        let some = at..(at + rng.random_range(1..40)).min(bytes.len());
        match rng.random_range(0..5) {
            0 => bytes[at] = rng.random(),
            1 => bytes[at] = bytes[from],
            2 => bytes.insert(at, b"09-:,. \n"[from % 8]),
            3 if some.len() < bytes.len() => drop(bytes.drain(some)),
            _ => drop(bytes.splice(from..from, bytes[some].to_vec())),
        }
    }
    bytes
}
