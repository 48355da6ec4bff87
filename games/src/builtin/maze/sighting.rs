//! A position of the search in twenty bytes: where everyone stands, and the obstacles next to them.
//!
//! A turn changes only obstacles that are next to somebody afterwards. So these changes, from one
//! position to the next, are enough to make any position's maze again.

use super::rules::{MAX_CHASERS, Maze, Walker};
use dot64_core::Pos;

/// Of the player, and then of each chaser.
#[derive(Clone, Copy, Default)]
pub(super) struct Sighting([Spot; 1 + MAX_CHASERS]);

#[derive(Clone, Copy, Default)]
struct Spot {
    row: u8,
    col: u8,
    stuck: u8,
    /// A bit for each neighbour, the first highest: in the low half whether it is an obstacle, and
    /// in the high half whether the last turn changed that.
    around: u8,
}

const HALF: u32 = 4;

impl Spot {
    fn at(self) -> Pos {
        Pos::new(self.row.into(), self.col.into())
    }

    fn blocked(self) -> u8 {
        self.around & ((1 << HALF) - 1)
    }
}

fn walkers(maze: &Maze) -> impl Iterator<Item = &Walker> {
    [&maze.player].into_iter().chain(&maze.chasers)
}

fn bits_around(maze: &Maze, at: Pos, mut is_set: impl FnMut(Pos) -> bool) -> u8 {
    maze.topology().neighbours(at).fold(0, |bits, at| bits << 1 | u8::from(is_set(at)))
}

impl Sighting {
    /// With no changes.
    pub(super) fn of(maze: &Maze) -> Self {
        let mut sighting = Self::default();
        for (spot, &Walker { at, stuck, .. }) in sighting.0.iter_mut().zip(walkers(maze)) {
            let around = bits_around(maze, at, |at| maze.is_obstacle(at));
            *spot = Spot { row: at.row as u8, col: at.col as u8, stuck: stuck as u8, around };
        }
        sighting
    }

    /// Whether they differ at most in distant obstacles.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let facts = |spot: &Spot| (spot.row, spot.col, spot.stuck, spot.blocked());
        self.0.iter().map(facts).eq(other.0.iter().map(facts))
    }

    /// The same for all that are alike.
    pub(super) fn fingerprint(&self, maze: &Maze) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, fact: usize| {
            (hash.rotate_left(23) ^ fact as u64).wrapping_mul(GOLDEN_RATIO)
        };
        let [player, chasers @ ..] = &self.0;
        chasers[..maze.chasers.len()].iter().chain([player]).fold(GOLDEN_RATIO, |hash, spot| {
            let facts = [maze.size.index(spot.at()), spot.stuck.into(), spot.blocked().into()];
            facts.into_iter().fold(hash, mix)
        })
    }

    /// Notes how the obstacles of `after`, which this is of, differ from those a turn `before`.
    pub(super) fn note_changes(&mut self, before: &Maze, after: &Maze) {
        for (index, walker) in walkers(after).enumerate() {
            // An obstacle next to two walkers is noted for the first.
            let is_noted = |at| {
                walkers(after).take(index).any(|other| after.topology().distance(other.at, at) == 1)
            };
            let is_changed = |at| before.is_obstacle(at) != after.is_obstacle(at) && !is_noted(at);
            self.0[index].around |= bits_around(after, walker.at, is_changed) << HALF;
        }
    }

    /// Makes the changes, or undoes them.
    pub(super) fn flip_changes(&self, maze: &mut Maze) {
        for spot in self.0.iter().filter(|spot| spot.around >> HALF != 0) {
            let neighbours = maze.topology().neighbours(spot.at());
            for (bit, at) in (0..neighbours.clone().count()).rev().zip(neighbours) {
                if spot.around >> HALF >> bit & 1 == 1 {
                    maze.obstacles.flip(at);
                }
            }
        }
    }

    /// Which way they face has no bearing on a turn.
    pub(super) fn place_walkers(&self, maze: &mut Maze) {
        let walkers = [&mut maze.player].into_iter().chain(&mut maze.chasers);
        for (walker, spot) in walkers.zip(self.0) {
            (walker.at, walker.stuck) = (spot.at(), spot.stuck.into());
        }
    }
}
