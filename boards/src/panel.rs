//! The [`Panel`] trait that every driver implements, and the [`Clock`] that a platform provides.
//!
//! A panel owns no thread and no timer. Its caller lends it a clock, which lets a test measure
//! brightness in virtual time.

use dot64_core::{Image, Nanos, SECOND};

/// How often an unchanged picture is sent again. LEDs that lose power for a moment forget their
/// picture, and the driver cannot detect that.
pub(crate) const RESEND_EVERY: Nanos = SECOND;

/// A monotonic clock that can be waited on.
pub trait Clock {
    /// The time since some fixed moment in the past.
    fn now(&mut self) -> Nanos;

    /// Waits until about `deadline`, using as little processor time as it can. It may return a
    /// little early or very late, so callers measure the time that has really passed.
    fn wait_until(&mut self, deadline: Nanos);

    /// Like [`wait_until`](Self::wait_until), with a hint of the deadline that the next wait will
    /// probably have. A clock can use the hint to set both timers at once, if that is cheaper.
    fn wait_until_with_hint(&mut self, deadline: Nanos, next_deadline: Option<Nanos>) {
        let _ = next_deadline;
        self.wait_until(deadline);
    }

    /// Busy-waits until `deadline`, and never returns early. It is for waits of microseconds.
    fn spin_until(&mut self, deadline: Nanos) {
        while self.now() < deadline {
            core::hint::spin_loop();
        }
    }
}

/// What a panel needs after a refresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The panel must be refreshed again at once.
    Busy,
    /// The LEDs keep the picture by themselves. The next refresh can wait until the picture
    /// changes, or for about a second.
    Idle,
}

/// A driver that can keep a picture on LEDs.
pub trait Panel {
    /// The error of the panel's pins or bus.
    type Error;

    /// Sets the picture that the next refreshes show, with `brightness` in percent. It touches no
    /// hardware and allocates nothing. An image of another size is shown from the top left.
    fn load(&mut self, image: &Image, brightness: u8);

    /// Shows the picture, which takes a few milliseconds at most. It never allocates, and may be
    /// called again after an error.
    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, Self::Error>;

    /// Turns every LED off, whatever state the hardware was left in. The next refresh lights them
    /// again.
    fn off(&mut self) -> Result<(), Self::Error>;
}
