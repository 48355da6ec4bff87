//! The clock and the states that texts and pictures share.

use std::time::Duration;

use dot64_games::TICKS_PER_SECOND;

/// The length of a tick, rounded up so that six ticks are a tenth of a second.
pub(super) const TICK: Duration =
    Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));
/// When stdin has been silent for this long, what it last sent is stale.
pub(super) const STALE_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MessageState {
    Showing,
    /// The message is waiting for stdin, and has nothing to show or only something stale.
    Idle,
    Done,
}
