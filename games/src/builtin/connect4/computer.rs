//! The computer player at its five skills. Each skill finds a set of acceptable moves, and the
//! seeded random generator picks one.

use alloc::boxed::Box;
use core::task::Poll;

use rand::RngExt;

use super::bitboard::{self, Bitboard};
use super::heuristic::HeuristicPosition;
use super::perfect::{Advice, Perfect};
use super::rules::Position;
use crate::builtin::kit::duel::{AlphaBeta, PlayerKind, Strength};
use crate::builtin::kit::grid::choose;
use crate::engine::{Limits, Rng, Work};

const MEDIUM: Strength = Strength { depth: 3, work: Work::SEARCH_BUDGET, noise: 24 };
const HARD: Strength = Strength { depth: 24, work: 100 * Work::SEARCH_BUDGET, noise: 6 };

/// The probability, as a ratio, that the easy player notices a threat.
const EASY_BLOCK_CHANCE: (u32, u32) = (3, 4);

pub(super) struct Connect4Computer {
    strategy: Strategy,
    search: AlphaBeta<HeuristicPosition>,
    is_searching: bool,
}

enum Strategy {
    Random,
    Easy,
    Searching,
    Perfect(Box<Perfect>),
}

impl Connect4Computer {
    /// Creates a player for one side of one game. Returns `None` if `player` is a person.
    pub(super) fn new(player: PlayerKind, limits: Limits) -> Option<Self> {
        let strategy = match player {
            PlayerKind::Human => return None,
            PlayerKind::Random => Strategy::Random,
            PlayerKind::Easy => Strategy::Easy,
            PlayerKind::Medium | PlayerKind::Hard => Strategy::Searching,
            PlayerKind::Perfect => Strategy::Perfect(Box::new(Perfect::new())),
        };
        let strength = if player == PlayerKind::Medium { MEDIUM } else { HARD };
        let search = AlphaBeta::new(strength, limits);
        Some(Self { strategy, search, is_searching: false })
    }

    /// Returns the chosen move, or `None` if `work` ran out. In that case, call it again with the
    /// same position.
    pub(super) fn think(
        &mut self,
        position: Position,
        work: &mut Work,
        rng: &mut Rng,
    ) -> Option<Bitboard> {
        if !self.is_searching {
            match self.advise(position, work, rng) {
                Poll::Pending => return None,
                Poll::Ready(Advice::AnyOf(moves)) => return choose(bitboard::each(moves), rng),
                Poll::Ready(Advice::SearchAmong(among)) => {
                    self.search.begin(HeuristicPosition { position, among }, rng);
                }
            }
        }
        let chosen = self.search.advance(work);
        self.is_searching = chosen.is_none();
        chosen
    }

    fn advise(&mut self, position: Position, work: &mut Work, rng: &mut Rng) -> Poll<Advice> {
        Poll::Ready(match &mut self.strategy {
            Strategy::Random => Advice::AnyOf(position.moves()),
            Strategy::Easy => Advice::AnyOf(beginner_moves(position, rng)),
            Strategy::Searching => Advice::SearchAmong(position.moves()),
            Strategy::Perfect(perfect) => return perfect.advise(position, work),
        })
    }
}

/// Returns the easy player's choices. It wins if it can, usually blocks a threat, and otherwise
/// plays next to one of its own discs. It never looks ahead.
fn beginner_moves(position: Position, rng: &mut Rng) -> Bitboard {
    let is_attentive = rng.random_ratio(EASY_BLOCK_CHANCE.0, EASY_BLOCK_CHANCE.1);
    let noticed = if is_attentive { position.threats() } else { 0 };
    let preferences = [position.winning_moves(), noticed, bitboard::around(position.mover())];
    let mut possible = preferences.into_iter().map(|cells| cells & position.moves());
    possible.find(|&moves| moves != 0).unwrap_or(position.moves())
}
