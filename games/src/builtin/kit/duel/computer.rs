//! The computer player of a game whose skills are all the same search, with different limits.

use super::player::PlayerKind;
use super::search::{AlphaBeta, SearchPosition, Strength};
use crate::engine::{Limits, Rng, Work};

/// With no work to spend, the search returns the first of its shuffled moves, which is a random
/// one.
const RANDOM: Strength = Strength { depth: 1, work: 0, noise: 0 };

/// The strength of a game's search at each skill.
pub(crate) struct Skills {
    pub(crate) easy: Strength,
    pub(crate) medium: Strength,
    pub(crate) hard: Strength,
}

pub(crate) struct DuelComputer<P: SearchPosition> {
    search: AlphaBeta<P>,
    is_random: bool,
    is_thinking: bool,
}

impl<P: SearchPosition> DuelComputer<P> {
    /// Returns `None` if `player` is a person.
    pub(crate) fn for_player(player: PlayerKind, skills: &Skills, limits: Limits) -> Option<Self> {
        let strength = match player {
            PlayerKind::Human => return None,
            PlayerKind::Random => RANDOM,
            PlayerKind::Easy => skills.easy,
            PlayerKind::Medium => skills.medium,
            PlayerKind::Hard | PlayerKind::Perfect => skills.hard,
        };
        let is_random = player == PlayerKind::Random;
        Some(Self { search: AlphaBeta::new(strength, limits), is_random, is_thinking: false })
    }

    /// Whether this computer plays at random. Its positions must then list every legal move, not
    /// only the promising ones.
    pub(crate) fn is_random(&self) -> bool {
        self.is_random
    }

    /// Returns the chosen move, or `None` if `work` ran out. In that case, call it again with the
    /// same position.
    pub(crate) fn think(&mut self, position: P, rng: &mut Rng, work: &mut Work) -> Option<P::Move> {
        if !self.is_thinking {
            self.search.begin(position, rng);
        }
        let chosen = self.search.advance(work);
        self.is_thinking = chosen.is_none();
        chosen
    }
}
