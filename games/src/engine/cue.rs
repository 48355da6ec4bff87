//! Game events that have a sound. The console chooses the notes, so that all games sound alike.

use super::tune::Tune;

/// An event that makes a sound. If two happen in one tick, the later one in this list is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cue {
    /// A piece has come to rest, or a ball has bounced.
    Place,
    /// A shot was fired.
    Shot,
    /// A score has grown. The console adds this cue itself, as it does all from `Refusal` on.
    Point,
    /// A single note that the game has chosen.
    #[non_exhaustive]
    Beep {
        /// The pitch of the note.
        hertz: u16,
        /// The length of the note, in sixtieths of a second.
        ticks: u32,
    },
    /// Pieces vanish or merge, or something is hit.
    Clear,
    /// The player has lost a life or a round.
    Hurt,
    /// A level is done.
    LevelUp,
    /// A tune that the game has written. Other sounds are heard over it, and do not end it.
    Tune(Tune),
    /// A move was against the rules.
    Refusal,
    /// The countdown shows its next digit.
    Count,
    /// The countdown is over.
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
