//! What the help screen shows on the panel: a position, highlights of the things in it, and a few
//! moves.

use alloc::vec::Vec;

use dot64_core::PanelSpec;

use crate::engine::settings::{Setting, Settings};
use crate::render::icon::Icon;
use crate::render::look::Look;

/// A script for the help screen. The real game plays it, so the pictures cannot go out of date.
#[derive(Debug)]
pub(crate) struct Tutorial {
    /// Changes to the settings that are offered on the bare matrix.
    pub(crate) settings: &'static [(&'static Setting, &'static str)],
    pub(crate) seed: u64,
    /// A script that leads to the position. It is played before anything is shown.
    pub(crate) opening: &'static str,
    /// The things that are highlighted in that position, one after the other.
    pub(crate) parts: &'static [Highlight],
    /// Demonstrations of buttons that a newcomer would not think of. They follow the highlights.
    pub(crate) scenes: &'static [ButtonDemo],
    /// A script that is played in view after the demonstrations.
    pub(crate) moves: &'static str,
    /// How many steps the game takes by itself after that script.
    pub(crate) steps: u64,
    /// Whether the tutorial uses the whole panel and that panel's settings, instead of an enlarged
    /// 8x8 game. A game needs this if it looks quite different on a large panel.
    pub(crate) uses_whole_panel: bool,
    /// Returns sentences that explain the game's lights on a panel. They follow the entry's help
    /// text.
    pub(crate) legend: fn(&Settings, PanelSpec) -> Vec<&'static str>,
}

impl Tutorial {
    /// A tutorial that shows only the start of the game. Use it as the base in struct update
    /// syntax.
    pub(crate) const WATCH: Self = Self {
        settings: &[],
        seed: 1,
        opening: "",
        parts: &[],
        scenes: &[],
        moves: "",
        steps: 0,
        uses_whole_panel: false,
        legend: |_, _| Vec::new(),
    };

    /// Whether the tutorial has no highlights and no script, so that the computer plays it.
    pub(crate) fn is_unscripted(&self) -> bool {
        self.parts.is_empty() && self.opening.is_empty() && self.moves.is_empty()
    }
}

/// Shows an icon, such as a skull, and then flashes the LEDs that have one of these looks.
#[derive(Debug)]
pub(crate) struct Highlight {
    pub(crate) icon: Icon,
    pub(crate) looks: &'static [Look],
}

impl Highlight {
    pub(crate) const fn you(looks: &'static [Look]) -> Self {
        Self { icon: PERSON, looks }
    }

    pub(crate) const fn goal(looks: &'static [Look]) -> Self {
        Self { icon: FLAG, looks }
    }

    pub(crate) const fn threat(looks: &'static [Look]) -> Self {
        Self { icon: SKULL, looks }
    }

    pub(crate) const fn barred(looks: &'static [Look]) -> Self {
        Self { icon: NO_ENTRY, looks }
    }
}

/// Shows the icon of a button, and then what that button does.
#[derive(Debug)]
pub(crate) struct ButtonDemo {
    pub(crate) icon: Icon,
    /// The script that presses the button.
    pub(crate) moves: &'static str,
}

impl ButtonDemo {
    pub(crate) const BUTTON_A: Self = Self { icon: Icon::initial("A"), moves: "a" };
    pub(crate) const BUTTON_B: Self = Self { icon: Icon::initial("B"), moves: "b" };
}

#[rustfmt::skip]
const PERSON: Icon = Icon::new([
    "...##...",
    "...##...",
    "........",
    ".######.",
    "#..##..#",
    "...##...",
    "..#..#..",
    "..#..#..",
]);

#[rustfmt::skip]
const FLAG: Icon = Icon::new([
    ".+##....",
    ".+####..",
    ".+######",
    ".+####..",
    ".+##....",
    ".+......",
    ".+......",
    "+++.....",
]);

#[rustfmt::skip]
const SKULL: Icon = Icon::new([
    ".######.",
    "########",
    "#..##..#",
    "#..##..#",
    "########",
    ".##..##.",
    ".######.",
    ".#.##.#.",
]);

#[rustfmt::skip]
const NO_ENTRY: Icon = Icon::new([
    "..####..",
    ".##...#.",
    "####...#",
    "#.###..#",
    "#..###.#",
    "#...####",
    ".#...##.",
    "..####..",
]);
