//! Keeps the refresh rate steady.
//!
//! Refreshes are due at absolute times, so errors do not add up. Lost time is made up gradually,
//! because a burst of quick refreshes would be visible as a flash.

use dot64_core::SIDE;

use crate::{Clock, MILLISECOND, Nanos, Wiring};

const COLUMNS: Nanos = SIDE as Nanos;

/// The longest delay that is made up. Any time lost beyond it is dropped.
const MAX_LAG: Nanos = 25 * MILLISECOND;

/// A refresh that is catching up is shortened by at most its length divided by this.
const SPEED_UP_DIVISOR: Nanos = 8;

/// Each refresh makes up the remaining delay divided by this.
const CATCH_UP_DIVISOR: Nanos = 8;

pub(super) struct RefreshSchedule {
    period: Nanos,
    dwell: Nanos,
    /// The time at which the next refresh is due, or `None` while scanning is stopped.
    due: Option<Nanos>,
    began: Nanos,
}

impl RefreshSchedule {
    pub(super) fn new(wiring: &Wiring) -> Self {
        let period = wiring.refresh.period();
        Self { period, dwell: (period / COLUMNS - wiring.blanking).max(1), due: None, began: 0 }
    }

    /// Starts a refresh and returns its dwell: the time for which an LED at full duty is lit.
    pub(super) fn begin(&mut self, now: Nanos) -> Nanos {
        let due = self.due.unwrap_or(now).max(now - MAX_LAG);
        self.due = Some(due + self.period);
        self.began = now;
        self.dwell
            - ((now - due) / CATCH_UP_DIVISOR / COLUMNS).clamp(0, self.dwell / SPEED_UP_DIVISOR)
    }

    /// Waits for the next refresh, unless the wait is too short to be worth a wake-up.
    pub(super) fn rest(&self, clock: &mut impl Clock) {
        let soonest = self.began + self.period - self.period / SPEED_UP_DIVISOR;
        let next = self.due.map_or(soonest, |due| due.max(soonest));
        if next - clock.now() > self.dwell / 2 {
            clock.wait_until(next);
        }
    }

    pub(super) fn stop(&mut self) {
        self.due = None;
    }
}
