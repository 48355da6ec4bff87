//! The instruction set: how each is written, and what it costs.

use core::fmt;

use dot64_core::Dir;

/// What a robot does in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Go(Dir, Language),
    Wander,
    Pursue,
    Flee,
    Mine,
    Hide,
    ShootAcross,
    ShootUpOrDown,
}

/// That of a direction, so that a step is shown as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    French,
    English,
}

/// One line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Do(Order),
    Test { near: Order, far: Order },
}

pub(super) const GO: &str = "DD";
pub(super) const TEST: &str = "TT";
pub(super) const TEST_COST: u32 = 4;

/// The orders that are one word, which are those that a test may choose between.
pub(super) const WORDS: [(&str, Order); 7] = [
    ("AL", Order::Wander),
    ("MI", Order::Mine),
    ("IN", Order::Hide),
    ("PS", Order::Pursue),
    ("FT", Order::Flee),
    ("TH", Order::ShootAcross),
    ("TV", Order::ShootUpOrDown),
];

/// English has no letters, since D is for droite and cannot also be for down.
pub(super) const DIRECTIONS: [(&str, Order); 8] = [
    ("UP", Order::Go(Dir::UP, Language::English)),
    ("DOWN", Order::Go(Dir::DOWN, Language::English)),
    ("LEFT", Order::Go(Dir::LEFT, Language::English)),
    ("RIGHT", Order::Go(Dir::RIGHT, Language::English)),
    ("H", Order::Go(Dir::UP, Language::French)),
    ("B", Order::Go(Dir::DOWN, Language::French)),
    ("G", Order::Go(Dir::LEFT, Language::French)),
    ("D", Order::Go(Dir::RIGHT, Language::French)),
];

impl Order {
    pub(super) fn cost(self) -> u32 {
        match self {
            Self::Wander => 1,
            Self::ShootAcross | Self::ShootUpOrDown => 3,
            Self::Pursue | Self::Flee => 4,
            Self::Go(..) => 5,
            Self::Mine => 10,
            Self::Hide => 20,
        }
    }

    /// The two ways that this order may shoot.
    pub(super) fn line_of_fire(self) -> Option<[Dir; 2]> {
        match self {
            Self::ShootAcross => Some([Dir::LEFT, Dir::RIGHT]),
            Self::ShootUpOrDown => Some([Dir::UP, Dir::DOWN]),
            _ => None,
        }
    }
}

fn spelling(table: &[(&'static str, Order)], meaning: &Order) -> &'static str {
    table.iter().find(|(_, known)| known == meaning).map_or("", |&(word, _)| word)
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Go(..) => write!(f, "{GO} {}", spelling(&DIRECTIONS, self)),
            _ => f.write_str(spelling(&WORDS, self)),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Do(order) => order.fmt(f),
            Self::Test { near, far } => write!(f, "{TEST} {near} {far}"),
        }
    }
}
