//! From a sketch's constants to its entry in a catalogue.

use alloc::format;
use alloc::string::{String, ToString};
use core::marker::PhantomData;

use embedded_graphics::geometry;

use super::{Sketch, game};
use crate::builtin::kit::duel::{NAME_A, NAME_B};
use crate::engine::entry::{Entry, HUMAN, PLAYER, PlayerSettings};
use crate::engine::settings::{Preset, Setting, SettingKind, TextRule, Value};
use crate::engine::tutorial::Tutorial;
use crate::render::icon::Icon;
use dot64_core::Error;
use dot64_core::PanelSpec;
use dot64_core::Size;

const MAX_SETTINGS: usize = 16;
/// The players, their names and the size.
const MAX_ADDED: usize = 5;
const LESSON_TICKS: u64 = 400;

/// As a setting, the size goes into the key of a record.
pub(crate) const LEDS: Setting = Setting::text(
    "leds",
    &TextRule {
        allowed: "WxH, with sides of 8, 16, 24 and so on up to 64, and at most 1024 LEDs",
        accepts: |text| text.parse().is_ok_and(|panel: PanelSpec| panel.grey().to_string() == text),
    },
    &["8x8", "16x16", "32x8", "32x32"],
    "The size of panel that the game is made for",
)
.labelled("Size");

const PERSON: Setting = Setting::choice("player", &[HUMAN], HUMAN, "Who plays");
const ANY: &[&str] = &[HUMAN, "auto"];
pub(super) const SKILLED: &[&str] = &[HUMAN, "easy", "medium", "hard"];

const fn side(index: usize, words: &'static [&'static str]) -> Setting {
    match index {
        0 => Setting::choice("a", words, HUMAN, "Who plays A").labelled("First player"),
        _ => Setting::choice("b", words, words[words.len() / 2], "Who plays B")
            .labelled("Second player"),
    }
}

/// The players of a game for two: people only, with one computer, or with three.
const SIDES: [[&Setting; 2]; 3] = [
    [&side(0, &[HUMAN]), &side(1, &[HUMAN])],
    [&side(0, ANY), &side(1, ANY)],
    [&side(0, SKILLED), &side(1, SKILLED)],
];

pub(super) struct Declared<S>(PhantomData<S>);

impl<S: Sketch> Declared<S> {
    pub(super) const PLAYERS: PlayerSettings = match (S::PLAYERS, S::COMPUTER.is_some()) {
        (1, false) => PlayerSettings::One(&PERSON),
        (1, true) => PlayerSettings::One(&PLAYER),
        (2, has_computer) => PlayerSettings::Two {
            players: SIDES[if has_computer { 1 + S::HAS_SKILLS as usize } else { 0 }],
            names: [&NAME_A, &NAME_B],
        },
        _ => panic!("PLAYERS is 1 or 2"),
    };

    /// The sketch's own, and then the console's, with their number.
    const SETTINGS: &'static ([&'static Setting; MAX_SETTINGS + MAX_ADDED], usize) = &{
        assert!(S::SETTINGS.len() <= MAX_SETTINGS, "a game has at most 16 SETTINGS");
        let (mut all, own) = ([const { &LEDS }; MAX_SETTINGS + MAX_ADDED], S::SETTINGS.len());
        let added: &[&Setting] = match (Self::PLAYERS, S::COMPUTER.is_some()) {
            (PlayerSettings::One(player), true) => &[player],
            (PlayerSettings::Two { players: [a, b], names: [c, d] }, true) => &[a, b, c, d],
            (PlayerSettings::Two { names: [a, b], .. }, false) => &[a, b],
            _ => &[],
        };
        let mut index = 0;
        while index < own + added.len() {
            all[index] = if index < own { S::SETTINGS[index] } else { added[index - own] };
            index += 1;
        }
        (all, index + 1)
    };
}

impl Entry {
    pub(crate) const fn of_sketch<S: Sketch>(name: &'static str) -> Self {
        let title = if S::TITLE.is_empty() { name } else { S::TITLE };
        let (settings, count) = Declared::<S>::SETTINGS;
        let steps = if S::COMPUTER.is_some() { LESSON_TICKS } else { 0 };
        Self {
            name,
            title,
            help: S::HELP,
            icon: if let Some(sprite) = S::ICON { Icon::of(sprite) } else { Icon::initial(name) },
            tutorial: Tutorial { steps, ..Tutorial::WATCH },
            players: Declared::<S>::PLAYERS,
            settings: settings.split_at(*count).0,
            preset: preset::<S>,
            start: game::start::<S>,
        }
    }
}

/// What the sketch takes of a panel: at least an LED, and at most all.
pub(super) fn size_on<S: Sketch>(panel: PanelSpec) -> Size {
    let (width, height) = (panel.width() as u32, panel.height() as u32);
    let wanted = S::size(geometry::Size::new(width, height));
    Size::new(wanted.height.clamp(1, height) as usize, wanted.width.clamp(1, width) as usize)
}

/// Panels on which the game has one size share their records.
fn preset<S: Sketch>(panel: PanelSpec) -> Preset {
    let alike = PanelSpec::every_size().filter(|&other| size_on::<S>(other) == size_on::<S>(panel));
    Preset::NONE.with(&LEDS, alike.min_by_key(|other| other.size().area()).unwrap_or(panel.grey()))
}

pub(crate) const PLAIN_NAME: &str =
    "must be 1 to 24 small letters (a-z), digits or hyphens, and begin with a letter";

pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    name.len() <= 24
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_plain)
}

pub(crate) fn entry_of<S: Sketch>(name: &'static str) -> Result<Entry, Error> {
    match mistake::<S>() {
        Some(why) => Err(Error::new(format_args!("{name} cannot be played: {why}"))),
        None => Ok(Entry::of_sketch::<S>(name)),
    }
}

/// The first thing that is wrong with what a sketch declares.
fn mistake<S: Sketch>() -> Option<String> {
    const TAKEN: [&str; 6] = ["leds", "player", "a", "b", "name-a", "name-b"];
    if S::ICON.is_some_and(|sprite| !Icon::can_show(sprite)) {
        return Some("its ICON is up to 8 dots wide and 7 high".into());
    }
    S::SETTINGS.iter().enumerate().find_map(|(index, setting)| {
        let is_twin = S::SETTINGS[..index].iter().any(|other| other.name == setting.name);
        let is_allowed = match (setting.kind, &setting.default) {
            (SettingKind::Number { min, max }, Value::Number(number)) => {
                (min..=max).contains(number)
            }
            (_, default) => setting.words.contains(&default.to_string().as_str()),
        };
        let why = match setting.name {
            name if TAKEN.contains(&name) => "is the console's own",
            name if !is_plain_name(name) => PLAIN_NAME,
            _ if is_twin => "is declared twice",
            _ if !is_allowed => "has a default that it does not allow",
            _ => return None,
        };
        Some(format!("its setting '{}' {why}", setting.name))
    })
}
