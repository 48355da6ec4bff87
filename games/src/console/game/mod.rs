//! The game in play.
//!
//! A [`Session`](session::Session) adds the countdown, pause menu, ending and high score to a game.
//! Its [`Playfield`](playfield::Playfield) paces and draws the game, and attract mode uses one by
//! itself. The playfield calls the game through the engine's `GameRunner`, as batch runs do.
//! `input.rs` takes a session's keys, `frozen.rs` holds it still, and `rewind.rs` shows its earlier
//! steps.

mod celebration;
mod countdown;
mod ending;
mod frozen;
mod initials;
pub(super) mod input;
mod level_progress;
mod memory;
mod pacer;
pub(super) mod page;
mod pause;
pub(super) mod playfield;
#[cfg(test)]
mod replay_tests;
mod result;
mod rewind;
mod score_display;
pub(super) mod session;
mod starting;
mod thinking_dot;
