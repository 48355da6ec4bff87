//! The rules of ComboColor.

use core::array::from_fn;

use super::tiling::Tiling;
use super::zone::{Worth, ZONES, Zone, ZoneSet};
use crate::builtin::kit::duel::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Free,
    /// A zone must touch the centre or a coloured zone.
    Adjacent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
}

impl Colour {
    /// In the order of play.
    pub(super) const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];

    pub(super) fn of(side: Side) -> [Self; 2] {
        match side {
            Side::A => [Self::Red, Self::Blue],
            Side::B => [Self::Green, Self::Yellow],
        }
    }

    pub(super) fn side(self) -> Side {
        Side::BOTH[self as usize % 2]
    }

    /// The colour that plays so many turns after this one.
    pub(super) fn later(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns) % Self::ALL.len()]
    }
}

/// The sums of some zones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) additions: i32,
    pub(super) multipliers: i32,
}

impl Tally {
    fn count(&mut self, zone: Zone, times: i32) {
        match zone.worth() {
            Worth::Add(points) => self.additions += points * times,
            Worth::Multiply(factor) => self.multipliers += factor * times,
        }
    }

    pub(super) fn score(self) -> i32 {
        self.additions * self.multipliers
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Combo {
    pub(super) rule: Rule,
    touching: [ZoneSet; ZONES],
    free: ZoneSet,
    reached: ZoneSet,
    tallies: [Tally; 4],
    unclaimed: Tally,
    played: usize,
}

impl Combo {
    pub(super) fn new(tiling: &Tiling, rule: Rule) -> Self {
        let (mut zones, mut unclaimed) = (Zone::all(), Tally::default());
        Zone::all().for_each(|zone| unclaimed.count(zone, 1));
        Self {
            rule,
            touching: from_fn(|_| tiling.touching(zones.next())),
            free: ZoneSet::ALL,
            reached: if rule == Rule::Free { ZoneSet::ALL } else { tiling.touching(None) },
            tallies: [Tally::default(); 4],
            unclaimed,
            played: 0,
        }
    }

    /// Gives a legal zone the colour whose turn it is.
    pub(super) fn colour(&mut self, zone: Zone) {
        self.tallies[self.turn() as usize].count(zone, 1);
        self.unclaimed.count(zone, -1);
        self.free = self.free.without(zone);
        self.reached = self.reached.union(self.touching[zone.index()]);
        self.played += 1;
    }

    pub(super) fn turn(&self) -> Colour {
        Colour::Red.later(self.played)
    }

    pub(super) fn turns_left(&self) -> usize {
        ZONES - self.played
    }

    pub(super) fn is_free(&self, zone: Zone) -> bool {
        self.free.contains(zone)
    }

    /// The board is all of a piece, so some free zone always is.
    pub(super) fn is_legal(&self, zone: Zone) -> bool {
        self.is_free(zone) && self.reached.contains(zone)
    }

    /// Whether `zone` may be coloured, and that would make `other` legal for the first time.
    pub(super) fn opens(&self, zone: Zone, other: Zone) -> bool {
        self.is_legal(zone)
            && !self.reached.contains(other)
            && self.touching[zone.index()].contains(other)
    }

    pub(super) fn tally(&self, colour: Colour) -> Tally {
        self.tallies[colour as usize]
    }

    /// The sums of the free zones.
    pub(super) fn unclaimed(&self) -> Tally {
        self.unclaimed
    }

    /// The product of a side's two colours.
    pub(super) fn score(&self, side: Side) -> i32 {
        Colour::of(side).map(|colour| self.tally(colour).score()).iter().product()
    }

    /// The sum of a side's two colours, which breaks a tie.
    pub(super) fn sum(&self, side: Side) -> i32 {
        Colour::of(side).map(|colour| self.tally(colour).score()).iter().sum()
    }

    /// Whether the game has ended with equal scores.
    pub(super) fn is_tied(&self) -> bool {
        self.turns_left() == 0 && self.score(Side::A) == self.score(Side::B)
    }

    /// By score, then by sum.
    pub(super) fn leader(&self) -> Option<Side> {
        Side::leader(|side| (self.score(side), self.sum(side)))
    }
}
