//! What a turn-based sketch needs besides: whose turn it is, and which presses an undo stops at.

use embedded_graphics::pixelcolor::IntoStorage;

use super::Play;
use crate::render::canvas::Canvas;

/// The turns of a sketch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turns {
    /// The player to move.
    pub(super) player: usize,
    /// How many times the game has called [`Play::end_turn`].
    ended: u32,
}

impl Play {
    /// The player to move, in a game that [takes turns](super::Sketch::TURNS). Player 0 begins.
    pub fn turn(&self) -> usize {
        self.turns.player
    }

    /// Ends a move that took several presses, such as steering a cursor and placing a piece. The
    /// other player, if there is one, moves next. Undo then goes back to just before this press.
    pub fn end_turn(&mut self) {
        let Turns { player, ended } = self.turns;
        self.turns = Turns { player: (player + 1) % self.players, ended: ended.wrapping_add(1) };
    }

    /// A summary of the game, which differs after a press that an undo should stop at.
    ///
    /// In a game that ends its own turns, that is a press that ends one. In any other game it is a
    /// press with a visible effect, so that walking into a wall does not need an undo of its own.
    pub(super) fn position(&self, canvas: &Canvas) -> Position {
        if self.players > 1 || self.turns.ended > 0 {
            return Position::Turn(self.turns.ended);
        }
        // This is the FNV-1a hash, taken a pixel at a time.
        let mix = |hash: u32, pixel: u32| (hash ^ pixel).wrapping_mul(0x0100_0193);
        let hash = canvas.pixels().iter().map(|pixel| pixel.into_storage()).fold(0x811c_9dc5, mix);
        Position::Picture { hash, score: self.scores[0], is_over: self.outcome.is_some() }
    }
}

/// See [`Play::position`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Turn(u32),
    Picture { hash: u32, score: i64, is_over: bool },
}
