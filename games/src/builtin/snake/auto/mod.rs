//! The computer as the snake. It always knows a tour of the whole board, so it cannot lose.

mod cells;
mod planner;
mod small;
mod streets;
mod tour;

use alloc::boxed::Box;

use super::rules::Snake;
use crate::engine::{Limits, Work};
use dot64_core::Dir;
use dot64_core::Error;
use small::Small;
use streets::Streets;

/// A search among all tours is the stronger player, but only a small board has few enough.
pub(super) struct Auto(Player);

enum Player {
    Small(Box<Small>),
    Large(Streets),
}

impl Auto {
    pub(super) fn new(snake: &Snake, limits: Limits) -> Result<Self, Error> {
        match snake.topology().size {
            small::BOARD => Ok(Self(Player::Small(Box::new(Small::new(snake, limits))))),
            size if size.rows.is_multiple_of(2) && size.cols.is_multiple_of(2) => {
                Ok(Self(Player::Large(Streets::new(snake.topology()))))
            }
            _ => Err(Error::new("player=auto needs even numbers of rows and cols")),
        }
    }

    /// `None` if the work ran out.
    pub(super) fn think(&mut self, snake: &Snake, work: &mut Work) -> Option<Dir> {
        match &mut self.0 {
            Player::Small(player) => player.think(snake, work),
            Player::Large(player) => player.think(snake, work),
        }
    }
}
