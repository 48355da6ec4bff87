//! What games for two share: the sides, who plays them, and the computer's search.

mod computer;
mod search;

use alloc::vec::Vec;
use core::cmp::Ordering;

use embedded_graphics::pixelcolor::Rgb888;

use crate::engine::settings::{Setting, Settings, TextRule};
use crate::render::cell::{Cell, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;
pub(crate) use computer::{Computer, Levels};
use dot64_core::PanelSpec;
pub(crate) use search::{Position, Search, Strength, WIN};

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

    /// The side with the higher standing, unless they are level.
    pub(crate) fn leader<T: Ord>(standing: impl Fn(Self) -> T) -> Option<Self> {
        match standing(Self::A).cmp(&standing(Self::B)) {
            Ordering::Greater => Some(Self::A),
            Ordering::Less => Some(Self::B),
            Ordering::Equal => None,
        }
    }
}

/// One side is bright and the other dim. A person who plays the computer is the bright one,
/// whichever seat they have; otherwise the first player is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lighting {
    bright: Side,
    /// Of the other side.
    dim_level: Level,
    /// Of B. A is yellow.
    second_colour: Rgb888,
}

impl Lighting {
    pub(crate) fn new(players: [Player; 2]) -> Self {
        let is_second_alone = players.map(|player| player == Player::Human) == [false, true];
        let bright = if is_second_alone { Side::B } else { Side::A };
        Self { bright, dim_level: Level::Dim, second_colour: colours::BLUE }
    }

    pub(crate) fn with_second_colour(self, second_colour: Rgb888) -> Self {
        Self { second_colour, ..self }
    }

    /// In colour no side is dimmed: yellow is far brighter than red or blue as it is.
    pub(crate) fn on(self, view: View) -> Self {
        if view.is_colour { Self { dim_level: Level::Full, ..self } } else { self }
    }

    /// The bright side, then the dim one.
    pub(crate) fn sides(self) -> [Side; 2] {
        [self.bright, self.bright.other()]
    }

    pub(crate) fn level(self, side: Side) -> Level {
        if side == self.bright { Level::Full } else { self.dim_level }
    }

    /// A disc or a stone of this side, with `look` at the side's level.
    pub(crate) fn piece(self, side: Side, look: impl FnOnce(Level) -> Look) -> Cell {
        let look = look(self.level(side));
        match side {
            Side::A => Cell::new('A', Shape::Disc, colours::YELLOW, look),
            Side::B => Cell::new('B', Shape::Ring, self.second_colour, look),
        }
    }

    /// For `Game::side_light`.
    pub(crate) fn side_light(self, side: usize) -> Light {
        self.piece(Side::BOTH[side % Side::BOTH.len()], Look::Steady).light()
    }

    /// For `Game::pieces`.
    pub(crate) fn pieces(self, side: usize) -> Vec<Cell> {
        Side::BOTH.get(side).map(|&side| self.piece(side, Look::Steady)).into_iter().collect()
    }
}

/// How the sides are told apart on a panel of one colour, for a game's legend.
pub(crate) fn sides_in_words(panel: PanelSpec) -> &'static str {
    if panel.is_on_off() {
        "Your pieces are steady and the computer's wink; of two people, the first's are steady."
    } else {
        "You are bright and the computer is dim; of two people, the first is bright."
    }
}

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Human,
    Random,
    Easy,
    Medium,
    Hard,
    /// Only where a game lists it.
    Perfect,
}

impl Player {
    /// In the order of the variants.
    pub(crate) const WORDS: &[&str] = &["human", "random", "easy", "medium", "hard", "perfect"];

    /// The players of A and B.
    pub(crate) fn both(settings: &Settings) -> [Self; 2] {
        let all = [Self::Human, Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];
        [A, B].map(|side| {
            let word = settings.word(&side);
            all[Self::WORDS.iter().position(|known| *known == word).unwrap_or(0)]
        })
    }
}

const UP_TO_HARD: &[&str] = Player::WORDS.split_at(Player::Perfect as usize).0;
pub(crate) const A: Setting = side_a(UP_TO_HARD);
pub(crate) const B: Setting = side_b(UP_TO_HARD);

pub(crate) const fn side_a(players: &'static [&'static str]) -> Setting {
    Setting::choice("a", players, "human", "Who plays A, and moves first").labelled("First player")
}

pub(crate) const fn side_b(players: &'static [&'static str]) -> Setting {
    Setting::choice("b", players, "medium", "Who plays B").labelled("Second player")
}

const NAME: TextRule = TextRule {
    allowed: "1-24 characters",
    accepts: |name| (1..=24).contains(&name.chars().count()),
};
pub(crate) const NAME_A: Setting = Setting::text("name-a", &NAME, &["A"], "The name of A")
    .labelled("First player's name")
    .cosmetic();
pub(crate) const NAME_B: Setting = Setting::text("name-b", &NAME, &["B"], "The name of B")
    .labelled("Second player's name")
    .cosmetic();
