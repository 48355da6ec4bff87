//! What Help shows on the matrix: a position, its parts pointed out, and a few moves.

use alloc::vec::Vec;

use crate::engine::settings::{Setting, Settings};
use crate::render::icon::Icon;
use crate::render::look::Look;
use dot64_core::PanelSpec;

/// It is played by the game itself, so it cannot go out of date.
#[derive(Debug)]
pub(crate) struct Tutorial {
    /// Changes to the settings that are offered on the bare matrix.
    pub(crate) settings: &'static [(&'static Setting, &'static str)],
    pub(crate) seed: u64,
    /// A script that leads to the position, unseen.
    pub(crate) opening: &'static str,
    /// What is pointed out in that position, one after the other.
    pub(crate) parts: &'static [Highlight],
    /// Moves that a newcomer would not think of. They are played after the parts.
    pub(crate) scenes: &'static [ButtonDemo],
    /// A script that is then seen being played.
    pub(crate) moves: &'static str,
    /// Steps that the game takes by itself after that.
    pub(crate) steps: u64,
    /// Whether it is played on the whole panel, with the settings that are offered there. That is
    /// for a game whose picture on a large panel is not an enlargement of its small one.
    pub(crate) uses_whole_panel: bool,
    /// Sentences on how to read the game on a panel. They follow the entry's help.
    pub(crate) legend: fn(&Settings, PanelSpec) -> Vec<&'static str>,
}

impl Tutorial {
    /// Nothing but the start of the game. It is for struct update syntax.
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

    /// Whether it is left to the computer: there is nothing to point out, and no script.
    pub(crate) fn is_unscripted(&self) -> bool {
        self.parts.is_empty() && self.opening.is_empty() && self.moves.is_empty()
    }
}

/// A picture of what something is, and then its LEDs flashing.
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

/// A picture of a button, and then what that button does.
#[derive(Debug)]
pub(crate) struct ButtonDemo {
    pub(crate) icon: Icon,
    /// A script.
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
