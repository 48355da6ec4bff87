//! A turn-based sketch: whose turn it is, its update for each press, and where an undo stops.

use embedded_graphics::pixelcolor::IntoStorage;

use super::game::{SketchGame, UPDATE_WORK};
use super::{Play, Sketch};
use crate::engine::action::{Action, Buttons};
use crate::engine::{Progress, Work};

/// The work that is charged for each cell of a person's move. It is far less than for an update in
/// real time, because an undo replays every move.
const MOVE_WORK_PER_CELL: u32 = 2;
/// How long a move is seen before a text covers it.
const TICKS_BEFORE_WORDS: u32 = 15;

impl Play {
    /// The player to move, in a game that [takes turns](Sketch::TURNS). Player 0 begins.
    pub fn turn(&self) -> usize {
        self.turns_ended as usize % self.players
    }

    /// Ends a move, which may have taken several presses, such as steering a cursor and placing a
    /// piece. The other player, if there is one, moves next. Undo goes back to just before this
    /// press.
    pub fn end_turn(&mut self) {
        self.turns_ended = self.turns_ended.wrapping_add(1);
    }
}

/// A summary of a game. An undo stops at each press that changes it.
#[derive(PartialEq, Eq)]
struct Position {
    turns_ended: u32,
    is_over: bool,
    /// A hash of the picture, and the score. A game that ends its own turns has neither here, so
    /// that undo skips the presses within a turn. In any other game, undo skips only presses with no
    /// visible effect, such as walking into a wall.
    visible: Option<(u32, i64)>,
}

impl<S: Sketch> SketchGame<S> {
    /// Makes the update of one press of a turn-based game.
    ///
    /// A computer's press is not part of [`Game::last_move`]. A replay asks the computer again,
    /// because choosing may draw random numbers or change the game.
    pub(super) fn take_turn(&mut self, work: &mut Work) -> Progress {
        let side = self.play.turn();
        let computer = S::COMPUTER.filter(|_| self.play.pads[side].skill().is_some());
        if computer.is_none() && self.next_move.is_none() {
            return Progress::NeedsInput;
        }
        let move_work = MOVE_WORK_PER_CELL * self.play.size.area() as u32;
        if !work.spend(if computer.is_some() { UPDATE_WORK } else { move_work }) {
            return Progress::Working;
        }
        self.play.ticks = self.play.ticks.wrapping_add(1);
        self.last_move = self.next_move.take();
        let button = match computer {
            Some(computer) => computer(&mut self.sketch, &mut self.play, side),
            None => self.last_move.and_then(Action::button),
        };
        let mut pressed = [Buttons::NONE; 2];
        pressed[side] = button.map_or(Buttons::NONE, Buttons::of);
        let before = self.position();
        self.update([0, 1].map(|side| self.play.pads[side].next(pressed[side], Buttons::NONE)));
        self.is_undo_point = self.position() != before;

        let Play { heart_ticks, words, ref outcome, .. } = self.play;
        self.is_mid_move = outcome.is_none() && (heart_ticks > 0 || words.is_some());
        match self.is_mid_move {
            true => Progress::Animating(heart_ticks.max(TICKS_BEFORE_WORDS)),
            false => Progress::Stepped,
        }
    }

    fn position(&self) -> Position {
        let Play { turns_ended, scores: [score, _], ref outcome, .. } = self.play;
        // This is the FNV-1a hash, taken a pixel at a time.
        let mix = |hash: u32, pixel: u32| (hash ^ pixel).wrapping_mul(0x0100_0193);
        let hash =
            || self.canvas.pixels().iter().map(|it| it.into_storage()).fold(0x811c_9dc5, mix);
        let visible = (S::PLAYERS == 1 && turns_ended == 0).then(|| (hash(), score));
        Position { turns_ended, is_over: outcome.is_some(), visible }
    }
}
