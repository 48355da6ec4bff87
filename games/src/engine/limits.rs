//! What a machine can afford: the work of a tick, a computer's thinking, and memory.

use super::Work;
use crate::TICKS_PER_SECOND;

/// The longest that a small machine thinks about a move.
const MAX_THINKING_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// What the machine under a [`Console`](crate::platform::Console) can afford. The default suits a Pi or a PC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    slice: u32,
    is_small: bool,
}

impl Limits {
    /// For a microcontroller with about 230 KB of heap and a panel of up to 256 LEDs. A tick does
    /// `slice` units of work, where a Pi 3 does 50,000 in half a tick.
    ///
    /// Settings that need more memory are not offered, and computer players think less. What
    /// people do in a game, and what a world does, stay the same.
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

    /// What a computer may spend on a move that somebody waits for.
    pub(crate) fn for_a_turn(self, work: u32) -> u32 {
        if self.is_small { work.min(self.slice.saturating_mul(MAX_THINKING_TICKS)) } else { work }
    }

    /// What takes this machine as many ticks as `amount` takes a Pi 3.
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
