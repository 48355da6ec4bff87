//! A computer in one of the two seats, for games whose levels are all one search.

use super::{Player, Position, Search, Strength};
use crate::engine::{Limits, Rng, Work};

/// With no work to spend, the search gives the first of its shuffled moves.
const RANDOM: Strength = Strength { depth: 1, work: 0, noise: 0 };

/// How a game's levels search.
pub(crate) struct Levels {
    pub(crate) easy: Strength,
    pub(crate) medium: Strength,
    pub(crate) hard: Strength,
}

pub(crate) struct Computer<P: Position> {
    search: Search<P>,
    is_random: bool,
    is_thinking: bool,
}

impl<P: Position> Computer<P> {
    /// `None` where a person plays.
    pub(crate) fn seated(player: Player, levels: &Levels, limits: Limits) -> Option<Self> {
        let strength = match player {
            Player::Human => return None,
            Player::Random => RANDOM,
            Player::Easy => levels.easy,
            Player::Medium => levels.medium,
            Player::Hard | Player::Perfect => levels.hard,
        };
        let is_random = player == Player::Random;
        Some(Self { search: Search::new(strength, limits), is_random, is_thinking: false })
    }

    /// Whether its positions must list every legal move, not only those worth trying.
    pub(crate) fn is_random(&self) -> bool {
        self.is_random
    }

    /// The move, or `None` if `work` ran out: then ask again with the same position.
    pub(crate) fn think(&mut self, position: P, rng: &mut Rng, work: &mut Work) -> Option<P::Move> {
        if !self.is_thinking {
            self.search.begin(position, rng);
        }
        let chosen = self.search.advance(work);
        self.is_thinking = chosen.is_none();
        chosen
    }
}
