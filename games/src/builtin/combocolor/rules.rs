//! The rules of ComboColor.

use core::array::from_fn;

use super::tiling::ZoneTiling;
use super::zone::{Worth, ZONES, Zone, ZoneSet};
use crate::builtin::kit::duel::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlacementRule {
    Free,
    /// A zone must touch the centre or a coloured zone.
    Adjacent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ZoneColour {
    Red,
    Green,
    Blue,
    Yellow,
}

impl ZoneColour {
    /// The colours in the order of play.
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

    /// Returns the colour that plays `turns` turns after this one.
    pub(super) fn later(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns) % Self::ALL.len()]
    }
}

/// The sum of the additions and the sum of the multipliers in a set of zones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ZoneSums {
    pub(super) additions: i32,
    pub(super) multipliers: i32,
}

impl ZoneSums {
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
pub(super) struct ComboState {
    pub(super) rule: PlacementRule,
    touching: [ZoneSet; ZONES],
    free: ZoneSet,
    reached: ZoneSet,
    colour_sums: [ZoneSums; 4],
    unclaimed: ZoneSums,
    played: usize,
}

impl ComboState {
    pub(super) fn new(tiling: &ZoneTiling, rule: PlacementRule) -> Self {
        let (mut zones, mut unclaimed) = (Zone::all(), ZoneSums::default());
        Zone::all().for_each(|zone| unclaimed.count(zone, 1));
        Self {
            rule,
            touching: from_fn(|_| tiling.touching(zones.next())),
            free: ZoneSet::ALL,
            reached: if rule == PlacementRule::Free { ZoneSet::ALL } else { tiling.touching(None) },
            colour_sums: [ZoneSums::default(); 4],
            unclaimed,
            played: 0,
        }
    }

    /// Gives a zone the colour whose turn it is. The zone must be legal.
    pub(super) fn colour(&mut self, zone: Zone) {
        self.colour_sums[self.turn() as usize].count(zone, 1);
        self.unclaimed.count(zone, -1);
        self.free = self.free.without(zone);
        self.reached = self.reached.union(self.touching[zone.index()]);
        self.played += 1;
    }

    pub(super) fn turn(&self) -> ZoneColour {
        ZoneColour::Red.later(self.played)
    }

    pub(super) fn turns_left(&self) -> usize {
        ZONES - self.played
    }

    pub(super) fn is_free(&self, zone: Zone) -> bool {
        self.free.contains(zone)
    }

    /// Whether the zone may be coloured now. The board is connected, so some zone is legal as long
    /// as any is free.
    pub(super) fn is_legal(&self, zone: Zone) -> bool {
        self.is_free(zone) && self.reached.contains(zone)
    }

    /// Whether `zone` may be coloured, and that would make `other` legal for the first time.
    pub(super) fn opens(&self, zone: Zone, other: Zone) -> bool {
        self.is_legal(zone)
            && !self.reached.contains(other)
            && self.touching[zone.index()].contains(other)
    }

    pub(super) fn sums(&self, colour: ZoneColour) -> ZoneSums {
        self.colour_sums[colour as usize]
    }

    /// Returns the sums of the free zones.
    pub(super) fn unclaimed(&self) -> ZoneSums {
        self.unclaimed
    }

    /// Returns a side's score, which is the product of its two colours' scores.
    pub(super) fn score(&self, side: Side) -> i32 {
        ZoneColour::of(side).map(|colour| self.sums(colour).score()).iter().product()
    }

    /// Returns the sum of a side's two colours' scores, which breaks a tie.
    pub(super) fn sum(&self, side: Side) -> i32 {
        ZoneColour::of(side).map(|colour| self.sums(colour).score()).iter().sum()
    }

    /// Whether the game has ended with equal scores.
    pub(super) fn is_tied(&self) -> bool {
        self.turns_left() == 0 && self.score(Side::A) == self.score(Side::B)
    }

    /// Returns the side with the higher score or, if those are equal, the higher sum.
    pub(super) fn leader(&self) -> Option<Side> {
        Side::leader(|side| (self.score(side), self.sum(side)))
    }
}
