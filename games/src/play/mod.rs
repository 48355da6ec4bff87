//! Playing a game, on the console or from a script.

pub(crate) mod driver;
pub(crate) mod journal;
pub(crate) mod run;
pub(crate) mod script;
pub(crate) mod seats;
mod stored_move;

/// The pause before a computer's turn, so that a person can follow the game.
pub(crate) const TURN_TICKS: u32 = 18;
