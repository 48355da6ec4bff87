//! How much computing and memory a machine can afford.

use super::Work;
use crate::TICKS_PER_SECOND;

/// The longest time that a microcontroller spends on a computer's move.
const MAX_THINKING_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// How much computing and memory the machine can afford. The default suits a Pi or a PC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    slice: u32,
    is_small: bool,
}

impl Limits {
    /// The limits of a microcontroller with about 230 KB of heap and a panel of up to 256 LEDs. A
    /// tick does `slice` units of work; a Pi 3 does 50,000 in half a tick.
    ///
    /// Settings that need more memory are not offered, and computer players search less. The rules
    /// of the games stay the same.
    pub const fn microcontroller(slice: u32) -> Self {
        Self { slice: if slice == 0 { 1 } else { slice }, is_small: true }
    }

    pub(crate) fn is_small(self) -> bool {
        self.is_small
    }

    /// The work of one tick.
    pub(crate) fn slice(self) -> Work {
        Work::new(self.slice)
    }

    /// Caps the `work` for a computer's move, so that a person does not wait too long for it.
    pub(crate) fn for_a_turn(self, work: u32) -> u32 {
        if self.is_small { work.min(self.slice.saturating_mul(MAX_THINKING_TICKS)) } else { work }
    }

    /// Scales an `amount` of work down, so that this machine needs as many ticks for it as a Pi 3
    /// needs for the whole.
    pub(crate) fn in_real_time(self, amount: u32) -> u32 {
        let share = u64::from(self.slice.min(Work::SLICE));
        (u64::from(amount) * share).div_ceil(Work::SLICE.into()) as u32
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { slice: Work::SLICE, is_small: false }
    }
}
