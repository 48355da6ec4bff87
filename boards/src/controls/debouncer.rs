//! Debounces one contact.

use crate::{MILLISECOND, Nanos};

const BOUNCE: Nanos = 20 * MILLISECOND;

/// Accepts a change once two samples in a row agree, which is quick but ignores a spike. It then
/// ignores the contact until the bouncing is over.
#[derive(Default)]
pub(super) struct Debouncer {
    down: bool,
    last_sample: bool,
    ignore_until: Nanos,
}

impl Debouncer {
    pub(super) fn update(&mut self, sample: bool, now: Nanos) -> bool {
        if sample == self.last_sample && sample != self.down && now >= self.ignore_until {
            self.down = sample;
            self.ignore_until = now + BOUNCE;
        }
        self.last_sample = sample;
        self.down
    }
}
