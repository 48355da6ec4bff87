//! Keeps an account of each LED's light: what its level earns in each refresh, against what it was
//! really given.

use dot64_core::SIDE;

use crate::Nanos;

/// The duty of an LED that is on for the whole dwell, which is the time that its column is lit.
pub(super) const WHOLE: Nanos = 60_000;

/// The duty of each level, at a gamma of 2.2. Level 5 is rounded to a twelfth and level 9 to a
/// third. With a spread of 3, level 9 then takes one whole dwell, which needs no wake-up of its
/// own.
pub(super) const GAMMA: [u16; 16] = [
    0, 155, 713, 1_739, 3_276, 5_000, 7_993, 11_219, 15_050, 20_000, 24_590, 30_326, 36_724,
    43_796, 51_551, 60_000,
];

/// An LED's error is capped at its light in this many refreshes, or at `MAX_DWELLS_REPAID` whole
/// dwells if that is less. Repaying a larger error would be visible as a dark spell.
const MAX_REFRESHES_REPAID: Nanos = 96;
const MAX_DWELLS_REPAID: Nanos = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Led {
    duty: Nanos,
    /// The light that the LED has earned and not yet had. It is negative after a late wake-up.
    owed: Nanos,
}

#[derive(Clone, Copy)]
pub(super) struct Pulse {
    /// The on-time that the LED's level earns.
    earned: Nanos,
    /// The planned on-time: `earned`, corrected to repay some of the error.
    length: Nanos,
    /// The largest error that is remembered.
    limit: Nanos,
}

/// The pulses of one column, indexed by row. They all begin together.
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

    /// Splits the pulses into those that end after `elapsed` and those that go on. A pulse that has
    /// very little left ends too, because owing that light is cheaper than another wake-up.
    pub(super) fn split(&self, elapsed: Nanos) -> Split {
        let ends = |pulse: &Pulse| pulse.length - elapsed <= pulse.earned / 6;
        let part = |ending| Self(self.0.map(|row| row.filter(|pulse| ends(pulse) == ending)));
        Split { ended: part(true), lit: part(false) }
    }

    /// Iterates over the pulses, each with its row.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Pulse)> {
        self.0.iter().enumerate().filter_map(|(row, pulse)| Some((row, (*pulse)?)))
    }
}

impl Led {
    /// Sets the LED's level. `share` scales its light, for brightness and trim.
    pub(super) fn set(&mut self, level: u8, share: f32) {
        let exact = f32::from(GAMMA[usize::from(level)]) * share.min(1.0);
        let duty = if exact > 0.0 { (exact as Nanos).max(1) } else { 0 };
        if duty != self.duty {
            *self = Self { duty, owed: 0 };
        }
    }

    /// Records in the LED's account that a pulse really lasted for the time `given`.
    pub(super) fn settle(&mut self, Pulse { earned, limit, .. }: Pulse, given: Nanos) {
        self.owed = (self.owed + earned - given).clamp(-limit, limit);
    }

    pub(super) fn is_dark(&self) -> bool {
        self.duty == 0
    }

    /// Plans the LED's pulse for this refresh. A dim LED, whose light for `spread` refreshes fits
    /// in one dwell, gets all of that light in the refresh where `dim_turn` is true, and none in
    /// the others.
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
