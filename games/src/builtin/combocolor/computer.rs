//! ComboColor for the alpha-beta search of the duel kit: the order of moves, and the evaluation of
//! a position.

use alloc::vec::Vec;

use super::rules::{ComboState, PlacementRule, ZoneColour};
use super::zone::{Worth, ZONES, Zone};
use crate::builtin::kit::duel::{SearchPosition, Skills, Strength};

pub(super) const SKILLS: Skills = Skills {
    easy: Strength { depth: 1, work: 10_000, noise: 600 },
    medium: Strength { depth: 3, work: 100_000, noise: 150 },
    hard: Strength { depth: ZONES, work: 3_000_000, noise: 8 },
};

/// The order in which moves are tried. The zones that change a score most come first, and zones of
/// equal worth are next to each other.
const MOVE_ORDER: &str = "WXUVSTLMQRIJKNOPEFGHABCD";

/// Evaluations are fixed-point numbers, with this many units to a point.
const UNITS_PER_POINT: i64 = 4;
/// The bonus for winning. It exceeds any margin of points, but is less than `WIN`, so a losing side
/// still plays for the narrowest loss. That gives it the best chance if the opponent makes a
/// mistake.
const WIN_BONUS: i32 = 1 << 20;

#[derive(Clone)]
pub(super) struct ComboPosition {
    pub(super) combo: ComboState,
    pub(super) lists_every_move: bool,
}

impl ComboPosition {
    /// Estimates the final score of the colour that plays `wait` turns from now, in fixed-point
    /// units. It assumes that the free multipliers are taken first, one each turn, and that the
    /// other zones are then shared out evenly.
    fn expected(&self, wait: usize, multipliers_left: usize) -> i64 {
        let (combo, left) = (&self.combo, self.combo.turns_left());
        let (sums, unclaimed) = (combo.sums(combo.turn().later(wait)), combo.unclaimed());
        let multiplying = i32::from(wait < multipliers_left);
        let adding = left.saturating_sub(wait).div_ceil(ZoneColour::ALL.len()) as i32 - multiplying;
        let [factors, terms] = [multipliers_left, left - multipliers_left].map(|n| n.max(1) as i32);
        let additions = sums.additions * terms + unclaimed.additions * adding;
        let multipliers = sums.multipliers * factors + unclaimed.multipliers * multiplying;
        (additions * multipliers * UNITS_PER_POINT as i32 / (terms * factors)).into()
    }
}

impl SearchPosition for ComboPosition {
    type Move = Zone;

    const MAX_MOVES: usize = ZONES;
    const VALUE_COST: u32 = 6;
    const MOVES_COST: u32 = 7;

    fn moves(&self, into: &mut Vec<Zone>) {
        // Under the free rule a zone's position does not matter, so only one zone of each worth is
        // tried.
        let skips_equal_zones = self.combo.rule == PlacementRule::Free && !self.lists_every_move;
        let mut last = None;
        for zone in MOVE_ORDER.chars().filter_map(Zone::named) {
            if self.combo.is_legal(zone) && !(skips_equal_zones && last == Some(zone.worth())) {
                last = Some(zone.worth());
                into.push(zone);
            }
        }
    }

    fn after(&self, chosen: Zone) -> Self {
        let mut next = self.clone();
        next.combo.colour(chosen);
        next
    }

    fn value(&self) -> i32 {
        let multipliers = Zone::all().filter(|zone| matches!(zone.worth(), Worth::Multiply(_)));
        let left = multipliers.filter(|&zone| self.combo.is_free(zone)).count();
        let [own, enemy, own_later, enemy_later] =
            [0, 1, 2, 3].map(|wait| self.expected(wait, left));
        let products = (own * own_later - enemy * enemy_later) / UNITS_PER_POINT;
        let sums = (own + own_later - enemy - enemy_later) / UNITS_PER_POINT;
        let result = match self.combo.turns_left() {
            0 => self.combo.leader(),
            _ => None,
        };
        let mover = self.combo.turn().side();
        let bonus = result.map_or(0, |winner| if winner == mover { WIN_BONUS } else { -WIN_BONUS });
        bonus + (products + sums) as i32
    }
}
