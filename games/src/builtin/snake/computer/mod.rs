//! The computer player, which cannot lose.
//!
//! It always keeps a *tour*: a Hamiltonian cycle, which runs along the snake and through every free
//! cell. Following a tour is always safe, but slow, so the computer takes a short cut whenever it
//! would still have a tour afterwards.
//!
//! - `small_board.rs` plays on 8x8. It uses `planner.rs` to choose routes and `tour.rs` to find
//!   tours, both on the sets of cells in `bitboard.rs`.
//! - `large_board.rs` plays on every other size.

mod bitboard;
mod large_board;
mod planner;
mod small_board;
mod tour;

use alloc::boxed::Box;

use dot64_core::{Dir, Error};
use large_board::LargeBoardPlayer;
use small_board::SmallBoardPlayer;

use super::rules::Snake;
use crate::engine::{Limits, Work};

/// Searching among all tours finds shorter routes, but is only affordable on the 8x8 board. Larger
/// boards use a restricted family of tours.
pub(super) enum SnakeComputer {
    SmallBoard(Box<SmallBoardPlayer>),
    LargeBoard(LargeBoardPlayer),
}

impl SnakeComputer {
    pub(super) fn new(snake: &Snake, limits: Limits) -> Result<Self, Error> {
        match snake.topology().size {
            small_board::BOARD => {
                Ok(Self::SmallBoard(Box::new(SmallBoardPlayer::new(snake, limits))))
            }
            size if size.rows.is_multiple_of(2) && size.cols.is_multiple_of(2) => {
                Ok(Self::LargeBoard(LargeBoardPlayer::new(snake.topology())))
            }
            _ => Err(Error::new("player=auto needs even numbers of rows and cols")),
        }
    }

    /// Returns the next direction, or `None` if `work` ran out.
    pub(super) fn think(&mut self, snake: &Snake, work: &mut Work) -> Option<Dir> {
        match self {
            Self::SmallBoard(player) => player.think(snake, work),
            Self::LargeBoard(player) => player.think(snake, work),
        }
    }
}
