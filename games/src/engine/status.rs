//! Where a game stands, in the terms that all games share.

use arrayvec::ArrayVec;

use crate::render::light::Light;
use dot64_core::{Pos, Size};

pub(crate) const MAX_SIDES: usize = 6;

/// When a game takes its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// When a player has moved.
    Turns,
    /// Every so many ticks, after a countdown.
    RealTime(u32),
    /// Every so many ticks, for a spectator. It opens on the overview.
    Simulation(u32),
}

impl Pace {
    /// That of a sketch.
    pub(crate) const EVERY_TICK: Self = Self::RealTime(1);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Status {
    /// Of all the cells, `hand_rows` included.
    pub(crate) size: Size,
    /// Rows above the board proper, for a piece in hand. They stay on top of the matrix.
    pub(crate) hand_rows: usize,
    /// Bottom rows that the overlay takes where there is no room for figures. The board stays above.
    pub(crate) footer_rows: usize,
    /// On a larger panel the overlay shows the scores itself, outside [`super::View::beside_gauges`].
    pub(crate) has_gauges: bool,
    /// The size of a picture that the overlay draws in place of the board, on any panel that it fits.
    pub(crate) picture: Option<Size>,
    /// What lies around the board: shown beside one smaller than the panel, and in the countdown.
    pub(crate) outside: Light,
    pub(crate) pace: Pace,
    /// The cell that a person points at. It is followed unless there is a `focus`.
    pub(crate) cursor: Option<Pos>,
    /// What the camera follows. A simulation without one is panned by the directions.
    pub(crate) focus: Option<Pos>,
    pub(crate) scores: ArrayVec<i64, MAX_SIDES>,
    /// False where the scores only say who won.
    pub(crate) has_points: bool,
    /// Where a player has any.
    pub(crate) lives: Option<usize>,
    /// The side to move, where there are two.
    pub(crate) turn: Option<usize>,
    /// Ticks that a person may take over this turn before [`Action::TimeUp`].
    pub(crate) time_limit: Option<u32>,
    /// The console holds a real-time game until its player has pressed a key. A script does not.
    pub(crate) awaits_key: bool,
    pub(crate) outcome: Option<Outcome>,
}

impl Status {
    /// The rest is for struct update syntax.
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
    /// Empty after a loss or a draw.
    pub(crate) winners: ArrayVec<usize, MAX_SIDES>,
    /// A few words, such as "Four in a line".
    pub(crate) reason: &'static str,
}

impl Outcome {
    pub(crate) fn new(winners: impl IntoIterator<Item = usize>, reason: &'static str) -> Self {
        Self { winners: winners.into_iter().take(MAX_SIDES).collect(), reason }
    }
}
