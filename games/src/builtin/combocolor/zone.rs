//! The 24 zones and their worths, which are the same on every board.

use core::fmt;

pub(super) const ZONES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Worth {
    Add(i32),
    Multiply(i32),
}

impl Worth {
    /// Returns the sign as a picture of 3x3 dots, and the digit that follows it.
    pub(super) fn sign_and_digit(self) -> ([&'static str; 3], i32) {
        match self {
            Self::Add(points @ ..0) => (["...", "###", "..."], -points),
            Self::Add(points) => ([".#.", "###", ".#."], points),
            Self::Multiply(factor) => (["#.#", ".#.", "#.#"], factor),
        }
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(points) => write!(f, "{points:+}"),
            Self::Multiply(factor) => write!(f, "x{factor}"),
        }
    }
}

/// A zone, which is named by a letter from `A` to `X`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Zone(u8);

impl Zone {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..ZONES as u8).map(Self)
    }

    /// Returns the zone with this capital letter.
    pub(super) const fn named(letter: char) -> Option<Self> {
        if matches!(letter, 'A'..='X') { Some(Self(letter as u8 - b'A')) } else { None }
    }

    pub(super) const fn letter(self) -> char {
        (b'A' + self.0) as char
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn worth(self) -> Worth {
        match self.letter() {
            'A'..='D' => Worth::Add(1),
            'E'..='H' => Worth::Add(2),
            'I'..='K' => Worth::Add(3),
            'L' | 'M' => Worth::Add(4),
            'N'..='P' => Worth::Add(-2),
            'Q' | 'R' => Worth::Add(-4),
            'S' | 'T' => Worth::Add(-6),
            'U' | 'V' => Worth::Multiply(2),
            _ => Worth::Multiply(3),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ZoneSet(u32);

impl ZoneSet {
    pub(super) const ALL: Self = Self((1 << ZONES) - 1);

    pub(super) fn contains(self, zone: Zone) -> bool {
        self.0 >> zone.0 & 1 == 1
    }

    pub(super) fn with(self, zone: Zone) -> Self {
        Self(self.0 | 1 << zone.0)
    }

    pub(super) fn without(self, zone: Zone) -> Self {
        Self(self.0 & !(1 << zone.0))
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
