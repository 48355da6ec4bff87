//! The scan thread's clock on Linux.
//!
//! A sleep always ends some tens of microseconds late, so the clock learns by how much, and asks to
//! be woken that much sooner. It busy-waits only when a wait is too short to sleep.
//!
//! The kernel programs its hardware timer after every alarm, and again whenever a new alarm is the
//! earliest. Setting each alarm one wait ahead avoids the second time, which can be a third of the
//! cost of a wake-up.

use dot64_boards::{Clock, MICROSECOND, MILLISECOND, Nanos, SECOND};
use nix::sys::time::{TimeSpec, TimeValLike};
use nix::sys::timerfd::{self, Expiration, TimerFd, TimerFlags, TimerSetTimeFlags};
use nix::time::ClockId;

/// The most lateness that the clock compensates for, which is also its longest busy-wait.
const MAX_LATENESS: Nanos = 60 * MICROSECOND;

/// The estimate of lateness moves this far towards each sample. A fixed step converges on the
/// median, so outliers do not disturb it.
const LATENESS_STEP: Nanos = 250;

/// The kernel stops a real-time thread that never sleeps for 50 ms. So busy-waits may take at most
/// the elapsed time divided by this, and at most `MAX_SPIN_SAVED` in a burst.
const SPIN_SHARE: Nanos = 3;
const MAX_SPIN_SAVED: Nanos = MILLISECOND;

/// Sleeping in place of a busy-wait this short would multiply a faint LED's light. So longer
/// busy-waits must leave half of the budget for these.
const SHORT_SPIN: Nanos = 10 * MICROSECOND;

/// The monotonic time.
pub(crate) fn now() -> Nanos {
    read(ClockId::CLOCK_MONOTONIC)
}

pub(super) fn read(clock: ClockId) -> Nanos {
    let time = clock.now().expect("Linux has the standard clocks");
    Nanos::from(time.tv_sec()) * SECOND + Nanos::from(time.tv_nsec())
}

struct Alarm {
    timer: TimerFd,
    set_for: Option<Nanos>,
}

impl Alarm {
    fn new() -> nix::Result<Self> {
        let timer = TimerFd::new(timerfd::ClockId::CLOCK_MONOTONIC, TimerFlags::TFD_CLOEXEC)?;
        Ok(Self { timer, set_for: None })
    }

    fn set(&mut self, time: Nanos) {
        let once = Expiration::OneShot(TimeSpec::nanoseconds(time));
        self.set_for =
            self.timer.set(once, TimerSetTimeFlags::TFD_TIMER_ABSTIME).ok().map(|()| time);
    }

    /// Sleeps until the alarm goes off, and returns how late the wake-up was. If the kernel
    /// refuses, the wait is merely cut short, which callers allow for.
    fn wait(&mut self) -> Option<Nanos> {
        let time = self.set_for.take()?;
        self.timer.wait().ok().map(|()| now() - time)
    }
}

pub(super) struct SystemClock {
    /// The alarm for the coming wait, and the alarm for the wait after it.
    alarms: [Alarm; 2],
    lateness: Nanos,
    /// The moment by which enough time will have passed to pay for all the busy-waiting so far.
    spin_paid_at: Nanos,
}

impl SystemClock {
    pub(super) fn new() -> nix::Result<Self> {
        Ok(Self { alarms: [Alarm::new()?, Alarm::new()?], lateness: 0, spin_paid_at: 0 })
    }

    /// Charges a busy-wait that begins at `start` to the budget. Returns false if it does not fit.
    fn may_spin(&mut self, start: Nanos, length: Nanos) -> bool {
        const SAVED: Nanos = MAX_SPIN_SAVED * SPIN_SHARE;
        let paid_at = self.spin_paid_at.max(start - SAVED) + length * SPIN_SHARE;
        let reserve = if length > SHORT_SPIN { SAVED / 2 } else { 0 };
        let affordable = paid_at + reserve <= start;
        if affordable {
            self.spin_paid_at = paid_at;
        }
        affordable
    }

    /// Sleeps until `time`, reusing an alarm that is already set within `tolerance` of it. Also
    /// sets the next alarm, for the duration `then` later.
    fn sleep(&mut self, time: Nanos, tolerance: Nanos, then: Option<Nanos>) {
        let [alarm, next] = &mut self.alarms;
        if alarm.set_for.is_none_or(|set_for| (set_for - time).abs() > tolerance) {
            alarm.set(time);
        }
        if let (Some(set_for), Some(then)) = (alarm.set_for, then) {
            next.set(set_for + then);
        }
        if let Some(late) = alarm.wait() {
            let step = (late - self.lateness).signum() * LATENESS_STEP;
            self.lateness = (self.lateness + step).clamp(0, MAX_LATENESS);
        }
        self.alarms.reverse();
    }
}

impl Clock for SystemClock {
    fn now(&mut self) -> Nanos {
        now()
    }

    fn wait_until(&mut self, deadline: Nanos) {
        self.wait_until_with_hint(deadline, None);
    }

    fn wait_until_with_hint(&mut self, deadline: Nanos, next_deadline: Option<Nanos>) {
        let start = now();
        let wait = deadline - start;
        let then = next_deadline.map(|next| next - deadline).filter(|&then| then > self.lateness);
        if wait > self.lateness {
            self.sleep(deadline - self.lateness, (wait / 3).min(MAX_LATENESS), then);
        } else if wait <= 0 || self.may_spin(start, wait) {
            self.spin_until(deadline);
        } else {
            self.sleep(deadline, 0, then);
        }
    }
}
