//! What two-player games share: the two sides, who plays each, how each is lit, and the computer's
//! alpha-beta search.

mod computer;
mod lighting;
mod player;
mod search;
mod side;

pub(crate) use computer::{DuelComputer, Skills};
pub(crate) use lighting::{Lighting, sides_in_words};
pub(crate) use player::{A, B, PlayerKind, side_a, side_b};
pub(crate) use search::{AlphaBeta, SearchPosition, Strength, WIN};
pub(crate) use side::Side;

pub(crate) use crate::engine::entry::{NAME_A, NAME_B};
