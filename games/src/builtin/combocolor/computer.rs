//! How the computer judges a ComboColor position, and which moves it looks into.

use alloc::vec::Vec;

use super::rules::{Colour, Combo, Rule};
use super::zone::{Worth, ZONES, Zone};
use crate::builtin::kit::duel::{SearchPosition, Skills, Strength};

pub(super) const SKILLS: Skills = Skills {
    easy: Strength { depth: 1, work: 10_000, noise: 600 },
    medium: Strength { depth: 3, work: 100_000, noise: 150 },
    hard: Strength { depth: ZONES, work: 3_000_000, noise: 8 },
};

/// The zones that change a score most come first, and zones of one worth are together.
const BY_WEIGHT: &str = "WXUVSTLMQRIJKNOPEFGHABCD";

/// Values are in these parts of a point.
const PARTS: i64 = 4;
/// Above any margin, yet not a `WIN`: a side that has lost still plays for the narrowest loss,
/// which is its best chance of a mistake.
const VICTORY: i32 = 1 << 20;

#[derive(Clone)]
pub(super) struct Outlook {
    pub(super) combo: Combo,
    pub(super) lists_every_move: bool,
}

impl Outlook {
    /// In [`PARTS`], what the colour that plays after `wait` turns will score if the free
    /// multipliers go first, one a turn, and the other zones are then shared out evenly.
    fn expected(&self, wait: usize, multipliers_left: usize) -> i64 {
        let (combo, left) = (&self.combo, self.combo.turns_left());
        let (tally, unclaimed) = (combo.tally(combo.turn().later(wait)), combo.unclaimed());
        let multiplying = i32::from(wait < multipliers_left);
        let adding = left.saturating_sub(wait).div_ceil(Colour::ALL.len()) as i32 - multiplying;
        let [factors, terms] = [multipliers_left, left - multipliers_left].map(|n| n.max(1) as i32);
        let additions = tally.additions * terms + unclaimed.additions * adding;
        let multipliers = tally.multipliers * factors + unclaimed.multipliers * multiplying;
        (additions * multipliers * PARTS as i32 / (terms * factors)).into()
    }
}

impl SearchPosition for Outlook {
    type Move = Zone;

    const MAX_MOVES: usize = ZONES;
    const VALUE_COST: u32 = 6;
    const MOVES_COST: u32 = 7;

    fn moves(&self, into: &mut Vec<Zone>) {
        // Where place does not matter, one zone stands for all of its worth.
        let skips_twins = self.combo.rule == Rule::Free && !self.lists_every_move;
        let mut last = None;
        for zone in BY_WEIGHT.chars().filter_map(Zone::named) {
            if self.combo.is_legal(zone) && !(skips_twins && last == Some(zone.worth())) {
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
        let products = (own * own_later - enemy * enemy_later) / PARTS;
        let sums = (own + own_later - enemy - enemy_later) / PARTS;
        let result = match self.combo.turns_left() {
            0 => self.combo.leader(),
            _ => None,
        };
        let mover = self.combo.turn().side();
        let victory = result.map_or(0, |winner| if winner == mover { VICTORY } else { -VICTORY });
        victory + (products + sums) as i32
    }
}
