//! The state of a game, in the terms that all games share.

use arrayvec::ArrayVec;
use dot64_core::{Pos, Size};

use crate::render::light::Light;

pub(crate) const MAX_SIDES: usize = 6;

/// When a game takes its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// The game steps when a player has moved.
    Turns,
    /// The game steps once in this many ticks. A countdown comes first.
    RealTime(u32),
    /// The game steps once in this many ticks, and people only watch. It opens in the overview.
    Simulation(u32),
}

impl Pace {
    /// The pace of every sketch.
    pub(crate) const EVERY_TICK: Self = Self::RealTime(1);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Status {
    /// The size of the board, including the `hand_rows`.
    pub(crate) size: Size,
    /// Rows above the board itself, for a piece that is about to be dropped. They never scroll out
    /// of view.
    pub(crate) hand_rows: usize,
    /// Rows at the bottom of the panel that the game's overlay needs when there is no room for the
    /// score in digits. The board stays above them.
    pub(crate) footer_rows: usize,
    /// Whether the game's overlay draws the scores itself on a panel larger than 8x8. The board
    /// then gets only [`super::View::beside_gauges`].
    pub(crate) has_gauges: bool,
    /// The size of a picture that the overlay draws in place of the board, on any panel that it fits.
    pub(crate) picture: Option<Size>,
    /// The light around the board. It shows beside a board that is smaller than the panel, and
    /// frames the countdown.
    pub(crate) outside: Light,
    pub(crate) pace: Pace,
    /// The cell that a person points at. The camera follows it unless there is a `focus`.
    pub(crate) cursor: Option<Pos>,
    /// The cell that the camera follows. In a simulation without one, the direction buttons pan the
    /// camera.
    pub(crate) focus: Option<Pos>,
    /// Whether the close-up keeps the focus in its middle, and has no markers for goals and threats
    /// that are out of view. A sketch asks for this, since it decides itself what should be seen.
    pub(crate) has_plain_camera: bool,
    pub(crate) scores: ArrayVec<i64, MAX_SIDES>,
    /// Whether the scores are points. If not, they only say who won.
    pub(crate) has_points: bool,
    /// The player's remaining lives, in a game that has lives.
    pub(crate) lives: Option<usize>,
    /// The side to move, in a turn-based game for two.
    pub(crate) turn: Option<usize>,
    /// How many ticks a person may take for this turn, before the game gets `Action::TimeUp`.
    pub(crate) time_limit: Option<u32>,
    /// Whether the console should hold a real-time game still until its player presses a key.
    /// Scripts ignore this.
    pub(crate) awaits_key: bool,
    pub(crate) outcome: Option<Outcome>,
}

impl Status {
    /// A status with every other field at its default. Use it as the base in struct update syntax.
    pub(crate) fn new(size: Size, pace: Pace, scores: impl IntoIterator<Item = i64>) -> Self {
        Self {
            size,
            hand_rows: 0,
            footer_rows: 0,
            has_gauges: false,
            picture: None,
            outside: Light::OFF,
            pace,
            cursor: None,
            focus: None,
            has_plain_camera: false,
            scores: scores.into_iter().take(MAX_SIDES).collect(),
            has_points: true,
            lives: None,
            turn: None,
            time_limit: None,
            awaits_key: false,
            outcome: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// The sides that won. It is empty after a loss or a draw.
    pub(crate) winners: ArrayVec<usize, MAX_SIDES>,
    /// Why the game ended, in a few words such as "Four in a line".
    pub(crate) reason: &'static str,
}

impl Outcome {
    pub(crate) fn new(winners: impl IntoIterator<Item = usize>, reason: &'static str) -> Self {
        Self { winners: winners.into_iter().take(MAX_SIDES).collect(), reason }
    }
}
