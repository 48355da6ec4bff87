//! One LED's account of light: what its level earns in each refresh, against what it was given.

use crate::{Nanos, SIDE};

/// The duty of an LED that is on for its column's whole dwell.
pub(super) const WHOLE: Nanos = 60_000;

/// The duty of each level: gamma 2.2, with level 5 rounded to a twelfth and level 9 to a third.
/// With a spread of 3, level 9 then takes one whole dwell, which needs no wake-up of its own.
pub(super) const GAMMA: [u16; 16] = [
    0, 155, 713, 1_739, 3_276, 5_000, 7_993, 11_219, 15_050, 20_000, 24_590, 30_326, 36_724,
    43_796, 51_551, 60_000,
];

/// An error is forgiven beyond the light of so many refreshes, or of so many whole dwells if that
/// is less: repaying it would show as a dark spell.
const MAX_REFRESHES_REPAID: Nanos = 96;
const MAX_DWELLS_REPAID: Nanos = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Led {
    duty: Nanos,
    /// Light that it has earned and not had. Negative after a late wake-up.
    owed: Nanos,
}

#[derive(Clone, Copy)]
pub(super) struct Pulse {
    /// What the level earns.
    earned: Nanos,
    /// The same, with some of the error repaid.
    length: Nanos,
    /// The largest error that is remembered.
    limit: Nanos,
}

/// The pulses of one column, by row. They all begin together.
#[derive(Clone, Copy)]
pub(super) struct Pulses(pub(super) [Option<Pulse>; SIDE]);

pub(super) struct Split {
    pub(super) ended: Pulses,
    pub(super) lit: Pulses,
}

impl Pulses {
    pub(super) fn rows(&self) -> [bool; SIDE] {
        self.0.map(|pulse| pulse.is_some())
    }

    pub(super) fn shortest(&self) -> Option<Nanos> {
        self.0.iter().flatten().map(|pulse| pulse.length).min()
    }

    /// Which pulses end after `elapsed`: those with so little left that it is better owed than
    /// waited for.
    pub(super) fn split(&self, elapsed: Nanos) -> Split {
        let ends = |pulse: &Pulse| pulse.length - elapsed <= pulse.earned / 6;
        let part = |ending| Self(self.0.map(|row| row.filter(|pulse| ends(pulse) == ending)));
        Split { ended: part(true), lit: part(false) }
    }

    /// Each pulse with its row.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Pulse)> {
        self.0.iter().enumerate().filter_map(|(row, pulse)| Some((row, (*pulse)?)))
    }
}

impl Led {
    /// Sets the level, of whose light the LED keeps `share`.
    pub(super) fn set(&mut self, level: u8, share: f32) {
        let exact = f32::from(GAMMA[usize::from(level)]) * share.min(1.0);
        let duty = if exact > 0.0 { (exact as Nanos).max(1) } else { 0 };
        if duty != self.duty {
            *self = Self { duty, owed: 0 };
        }
    }

    /// Enters in its account that `pulse` really lasted for `given`.
    pub(super) fn settle(&mut self, Pulse { earned, limit, .. }: Pulse, given: Nanos) {
        self.owed = (self.owed + earned - given).clamp(-limit, limit);
    }

    pub(super) fn is_dark(&self) -> bool {
        self.duty == 0
    }

    /// Its pulse in this refresh. If `spread` refreshes of its light fit in one dwell, it takes
    /// them together on its `dim_turn`.
    pub(super) fn pulse(self, dwell: Nanos, spread: usize, dim_turn: bool) -> Option<Pulse> {
        let gathered = self.duty * spread as Nanos;
        let duty = match gathered {
            0 => None,
            ..=WHOLE => dim_turn.then_some(gathered),
            _ => Some(self.duty),
        }?;
        let earned = dwell * duty / WHOLE;
        let length = (earned + self.owed).clamp(earned / 8, earned * 3 / 2);
        let limit = (self.duty * MAX_REFRESHES_REPAID).min(WHOLE * MAX_DWELLS_REPAID);
        Some(Pulse { earned, length, limit: dwell * limit / WHOLE })
    }
}
