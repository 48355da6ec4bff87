//! Smooths the dimming that keeps a WS2812 panel under its current cap.
//!
//! If each picture were dimmed just enough, the whole panel would pulse whenever a large area
//! blinks. So the brightness falls at once, but waits before it rises again, and rises slowly.

use crate::{MILLISECOND, Nanos, SECOND};

/// How long the brightness stays down after a picture needed that. It is longer than any blink.
const HOLD: Nanos = 2 * SECOND;
const RISE_EVERY: Nanos = 100 * MILLISECOND;

pub(super) struct BrightnessLimiter {
    limit: u8,
    rises_at: Nanos,
}

impl BrightnessLimiter {
    pub(super) fn new() -> Self {
        Self { limit: u8::MAX, rises_at: 0 }
    }

    /// Returns the peak to use now, which is never more than the picture `allows`.
    pub(super) fn follow(&mut self, allows: u8, now: Nanos) -> u8 {
        if allows <= self.limit {
            *self = Self { limit: allows, rises_at: now + HOLD };
        } else if now >= self.rises_at {
            *self = Self { limit: self.limit + 1, rises_at: now + RISE_EVERY };
        }
        self.limit
    }
}
