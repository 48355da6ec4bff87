//! Time as drivers and game pads measure it.

/// A time or a duration in nanoseconds. It is signed, because the scanner also uses it for errors.
pub type Nanos = i64;

/// One microsecond.
pub const MICROSECOND: Nanos = 1_000;
/// One millisecond.
pub const MILLISECOND: Nanos = 1_000 * MICROSECOND;
/// One second.
pub const SECOND: Nanos = 1_000 * MILLISECOND;
