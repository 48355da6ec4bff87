//! The settings that the console adds to those of a sketch: the level, who plays, and the size of
//! the panel.

use alloc::string::ToString;
use core::marker::PhantomData;

use dot64_core::{PanelSpec, Size};
use embedded_graphics::geometry;

use super::Sketch;
use super::levels::SketchLevels;
use crate::engine::entry::{HUMAN, NAME_A, NAME_B, PLAYER, PlayerSettings};
use crate::engine::settings::{Setting, TextRule};

const MAX_SETTINGS: usize = 16;
/// The console adds at most the level, two players, their two names, and the size.
const MAX_ADDED: usize = 6;

/// The size of the panel. It is a setting so that it becomes part of the key of a record.
pub(super) const LEDS: Setting = Setting::text(
    "leds",
    &TextRule {
        allowed: "WxH, with sides of 8, 16, 24 and so on up to 64, and at most 1024 LEDs",
        accepts: |text| text.parse().is_ok_and(|panel: PanelSpec| panel.grey().to_string() == text),
    },
    &["8x8", "16x16", "32x8", "32x32"],
    "The size of panel that the game is made for",
)
.labelled("Size");

/// In a game with levels, the level decides the difficulty, so all panels share its records.
const LEDS_WITH_LEVELS: Setting = LEDS.cosmetic();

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

/// The two players' settings, for a game with no computer, a computer of one skill, or a computer
/// of three skills.
const SIDES: [[&Setting; 2]; 3] = [
    [&side(0, &[HUMAN]), &side(1, &[HUMAN])],
    [&side(0, ANY), &side(1, ANY)],
    [&side(0, SKILLED), &side(1, SKILLED)],
];

pub(super) struct SketchSettings<S>(PhantomData<S>);

impl<S: Sketch> SketchSettings<S> {
    pub(super) const PLAYERS: PlayerSettings = match (S::PLAYERS, S::COMPUTER.is_some()) {
        (1, false) => PlayerSettings::One(&PERSON),
        (1, true) => PlayerSettings::One(&PLAYER),
        (2, has_computer) => PlayerSettings::Two {
            players: SIDES[if has_computer { 1 + S::HAS_SKILLS as usize } else { 0 }],
            names: [&NAME_A, &NAME_B],
        },
        _ => panic!("PLAYERS is 1 or 2"),
    };

    /// The level, the sketch's own settings and the console's, and how many there are. The array
    /// starts filled with `LEDS`, so that is always the last one.
    pub(super) const SETTINGS: &'static ([&'static Setting; MAX_SETTINGS + MAX_ADDED], usize) = &{
        assert!(S::SETTINGS.len() <= MAX_SETTINGS, "a game has at most 16 SETTINGS");
        let leds = if S::LEVELS.is_empty() { const { &LEDS } } else { const { &LEDS_WITH_LEVELS } };
        let (mut all, own) = ([leds; MAX_SETTINGS + MAX_ADDED], S::SETTINGS.len());
        let added: &[&Setting] = match (Self::PLAYERS, S::COMPUTER.is_some()) {
            (PlayerSettings::One(player), true) => &[player],
            (PlayerSettings::Two { players: [a, b], names: [c, d] }, true) => &[a, b, c, d],
            (PlayerSettings::Two { names: [a, b], .. }, false) => &[a, b],
            _ => &[],
        };
        let mut first = 0;
        if let Some(level) = SketchLevels::<S>::SETTING {
            (all[0], first) = (level, 1);
        }
        let mut index = 0;
        while index < own + added.len() {
            all[first + index] = if index < own { S::SETTINGS[index] } else { added[index - own] };
            index += 1;
        }
        (all, first + index + 1)
    };
}

/// The size that the sketch asks for on this panel, clamped between one LED and the whole panel.
pub(super) fn size_on<S: Sketch>(panel: PanelSpec) -> Size {
    let (width, height) = (panel.width() as u32, panel.height() as u32);
    let wanted = S::size(geometry::Size::new(width, height));
    Size::new(wanted.height.clamp(1, height) as usize, wanted.width.clamp(1, width) as usize)
}
