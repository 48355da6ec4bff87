//! The computer's five levels. Each finds some moves that it likes, and the seed picks one.

use alloc::boxed::Box;
use core::task::Poll;

use rand::RngExt;

use super::cells::{self, Cells};
use super::guess::Guess;
use super::perfect::{Advice, Perfect};
use super::rules::Position;
use crate::builtin::kit::duel::{Player, Search, Strength};
use crate::builtin::kit::grid::choose;
use crate::engine::{Limits, Rng, Work};

const MEDIUM: Strength = Strength { depth: 3, work: Work::SEARCH_BUDGET, noise: 24 };
const HARD: Strength = Strength { depth: 24, work: 100 * Work::SEARCH_BUDGET, noise: 6 };

/// Easy notices a threat three times in four.
const EASY_ATTENTION: (u32, u32) = (3, 4);

pub(super) struct Computer {
    level: Level,
    search: Search<Guess>,
    is_guessing: bool,
}

enum Level {
    Random,
    Easy,
    Searching,
    Perfect(Box<Perfect>),
}

impl Computer {
    /// A player for one side of one game, unless a person plays it.
    pub(super) fn new(player: Player, limits: Limits) -> Option<Self> {
        let level = match player {
            Player::Human => return None,
            Player::Random => Level::Random,
            Player::Easy => Level::Easy,
            Player::Medium | Player::Hard => Level::Searching,
            Player::Perfect => Level::Perfect(Box::new(Perfect::new())),
        };
        let strength = if player == Player::Medium { MEDIUM } else { HARD };
        let search = Search::new(strength, limits);
        Some(Self { level, search, is_guessing: false })
    }

    /// The move, or `None` if `work` ran out: then call it again with the same position.
    pub(super) fn think(
        &mut self,
        position: Position,
        work: &mut Work,
        rng: &mut Rng,
    ) -> Option<Cells> {
        if !self.is_guessing {
            match self.advise(position, work, rng) {
                Poll::Pending => return None,
                Poll::Ready(Advice::AnyOf(moves)) => return choose(cells::each(moves), rng),
                Poll::Ready(Advice::GuessAmong(among)) => {
                    self.search.begin(Guess { position, among }, rng);
                }
            }
        }
        let chosen = self.search.advance(work);
        self.is_guessing = chosen.is_none();
        chosen
    }

    fn advise(&mut self, position: Position, work: &mut Work, rng: &mut Rng) -> Poll<Advice> {
        Poll::Ready(match &mut self.level {
            Level::Random => Advice::AnyOf(position.moves()),
            Level::Easy => Advice::AnyOf(beginner_moves(position, rng)),
            Level::Searching => Advice::GuessAmong(position.moves()),
            Level::Perfect(perfect) => return perfect.advise(position, work),
        })
    }
}

/// Makes a four, or usually stops one, or else plays next to a disc of its own. It never plans.
fn beginner_moves(position: Position, rng: &mut Rng) -> Cells {
    let is_attentive = rng.random_ratio(EASY_ATTENTION.0, EASY_ATTENTION.1);
    let noticed = if is_attentive { position.threats() } else { 0 };
    let wishes = [position.winning_moves(), noticed, cells::around(position.mover())];
    let mut possible = wishes.into_iter().map(|cells| cells & position.moves());
    possible.find(|&moves| moves != 0).unwrap_or(position.moves())
}
