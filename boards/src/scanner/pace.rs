//! Keeping the refresh rate. Refreshes are due on an absolute timetable, so errors do not add
//! up; lost time is made good gently, because a burst of quick refreshes would show as a flash.

use crate::{Clock, MILLISECOND, Nanos, SIDE, Wiring};

const COLUMNS: Nanos = SIDE as Nanos;

/// A longer delay is written off.
const MAX_LAG: Nanos = 25 * MILLISECOND;

/// A refresh that is catching up is shorter by at most one part in this many.
const HASTE: Nanos = 8;

/// Each refresh makes good one part in this many of the lag.
const PATIENCE: Nanos = 8;

pub(super) struct Pace {
    period: Nanos,
    dwell: Nanos,
    /// When the next refresh is due, unless scanning has stopped.
    due: Option<Nanos>,
    began: Nanos,
}

impl Pace {
    pub(super) fn new(wiring: &Wiring) -> Self {
        let period = wiring.refresh.period();
        Self { period, dwell: (period / COLUMNS - wiring.blanking).max(1), due: None, began: 0 }
    }

    /// Starts a refresh, and returns how long an LED at full duty is lit in it, in any column.
    pub(super) fn begin(&mut self, now: Nanos) -> Nanos {
        let due = self.due.unwrap_or(now).max(now - MAX_LAG);
        self.due = Some(due + self.period);
        self.began = now;
        self.dwell - ((now - due) / PATIENCE / COLUMNS).clamp(0, self.dwell / HASTE)
    }

    /// Waits out the rest of the refresh, unless that is too little to be worth a wake-up.
    pub(super) fn rest(&self, clock: &mut impl Clock) {
        let soonest = self.began + self.period - self.period / HASTE;
        let next = self.due.map_or(soonest, |due| due.max(soonest));
        if next - clock.now() > self.dwell / 2 {
            clock.wait_until(next);
        }
    }

    pub(super) fn stop(&mut self) {
        self.due = None;
    }
}
