//! What two-player games share: the two sides, who plays each, how each is lit, and the computer's
//! alpha-beta search.

mod computer;
mod search;

use alloc::vec::Vec;
use core::cmp::Ordering;

use embedded_graphics::pixelcolor::Rgb888;

pub(crate) use crate::engine::entry::{NAME_A, NAME_B};
use crate::engine::settings::{Setting, Settings};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;
pub(crate) use computer::{DuelComputer, Skills};
use dot64_core::PanelSpec;
pub(crate) use search::{AlphaBeta, SearchPosition, Strength, WIN};

/// One of the two sides. A moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::A, Self::B];

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// Returns the side for which `standing` is higher, or `None` for a tie.
    pub(crate) fn leader<T: Ord>(standing: impl Fn(Self) -> T) -> Option<Self> {
        match standing(Self::A).cmp(&standing(Self::B)) {
            Ordering::Greater => Some(Self::A),
            Ordering::Less => Some(Self::B),
            Ordering::Equal => None,
        }
    }
}

/// The brightness and colour of each side's pieces.
///
/// One side is bright and the other is dim. A person who plays against the computer is always the
/// bright side. In any other game, A is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lighting {
    bright: Side,
    /// The brightness of the side that is not `bright`.
    dim_level: Level,
    /// The colour of side B. Side A is always yellow.
    second_colour: Rgb888,
}

impl Lighting {
    pub(crate) fn new(players: [PlayerKind; 2]) -> Self {
        let is_second_alone = players.map(|player| player == PlayerKind::Human) == [false, true];
        let bright = if is_second_alone { Side::B } else { Side::A };
        Self { bright, dim_level: Level::Dim, second_colour: colours::BLUE }
    }

    pub(crate) fn with_second_colour(self, second_colour: Rgb888) -> Self {
        Self { second_colour, ..self }
    }

    /// Adapts the lighting to a panel. On a colour panel neither side is dimmed, because yellow
    /// LEDs already look much brighter than red or blue ones.
    pub(crate) fn on(self, view: View) -> Self {
        if view.is_colour { Self { dim_level: Level::Full, ..self } } else { self }
    }

    /// Returns the bright side, then the dim one.
    pub(crate) fn sides(self) -> [Side; 2] {
        [self.bright, self.bright.other()]
    }

    pub(crate) fn level(self, side: Side) -> Level {
        if side == self.bright { Level::Full } else { self.dim_level }
    }

    /// Returns the cell for a piece of `side`. `look` is given that side's brightness.
    pub(crate) fn piece(self, side: Side, look: impl FnOnce(Level) -> Look) -> Cell {
        let look = look(self.level(side));
        match side {
            Side::A => Cell::new('A', Shape::Disc, colours::YELLOW, look),
            Side::B => Cell::new('B', Shape::Ring, self.second_colour, look),
        }
    }

    /// Implements `Game::side_light`, where sides are numbered from 0.
    pub(crate) fn side_light(self, side: usize) -> Light {
        self.piece(Side::BOTH[side % Side::BOTH.len()], Look::Steady).light()
    }

    /// Implements `Game::pieces`, where sides are numbered from 0.
    pub(crate) fn pieces(self, side: usize) -> Vec<Cell> {
        Side::BOTH.get(side).map(|&side| self.piece(side, Look::Steady)).into_iter().collect()
    }
}

/// Returns the sentence of a game's help that explains how to tell the sides apart on a
/// single-colour panel.
pub(crate) fn sides_in_words(panel: PanelSpec) -> &'static str {
    if panel.is_on_off() {
        "Your pieces are steady and the computer's wink; of two people, the first's are steady."
    } else {
        "You are bright and the computer is dim; of two people, the first is bright."
    }
}

/// Who plays a side: a person, or the computer at some skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerKind {
    Human,
    Random,
    Easy,
    Medium,
    Hard,
    /// Only offered by games that can be solved.
    Perfect,
}

impl PlayerKind {
    /// The values of the player settings, in the order of the variants.
    pub(crate) const WORDS: &[&str] = &["human", "random", "easy", "medium", "hard", "perfect"];

    /// Reads the players of A and B from the settings.
    pub(crate) fn both(settings: &Settings) -> [Self; 2] {
        let all = [Self::Human, Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];
        [A, B].map(|side| {
            let word = settings.word(&side);
            all[Self::WORDS.iter().position(|known| *known == word).unwrap_or(0)]
        })
    }
}

const UP_TO_HARD: &[&str] = PlayerKind::WORDS.split_at(PlayerKind::Perfect as usize).0;
pub(crate) const A: Setting = side_a(UP_TO_HARD);
pub(crate) const B: Setting = side_b(UP_TO_HARD);

pub(crate) const fn side_a(players: &'static [&'static str]) -> Setting {
    Setting::choice("a", players, "human", "Who plays A, and moves first").labelled("First player")
}

pub(crate) const fn side_b(players: &'static [&'static str]) -> Setting {
    Setting::choice("b", players, "medium", "Who plays B").labelled("Second player")
}
