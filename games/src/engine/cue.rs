//! What has just happened, for the ear. Only `console/sound.rs` knows the notes.

/// Something that has happened, for the ear. Of two at once, the later in this list is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cue {
    /// A piece has come to rest, or a ball has bounced.
    Place,
    /// A shot was fired.
    Shot,
    /// A score has grown. The console derives this, and all from `Refusal` on.
    Point,
    /// A note of the game's own choosing.
    #[non_exhaustive]
    Beep {
        /// Its pitch.
        hertz: u16,
        /// Its length.
        ticks: u32,
    },
    /// Pieces vanish or merge, or something is hit.
    Clear,
    /// The player has lost a life or a round.
    Hurt,
    /// A level is done.
    LevelUp,
    /// A move was against the rules.
    Refusal,
    /// A digit of the countdown.
    Count,
    /// Its end.
    Go,
    /// Nobody has won.
    Draw,
    /// The player has lost.
    Loss,
    /// The player has won.
    Win,
    /// The player has set a record.
    Record,
}
