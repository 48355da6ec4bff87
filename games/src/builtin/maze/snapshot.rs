//! A position of the search in twenty bytes: where the player and the chasers stand, and which
//! obstacles are next to them.
//!
//! A turn only changes obstacles that are next to a walker when it ends. So each snapshot can also
//! record what its turn changed, and those changes are enough to rebuild the maze of any position.

use dot64_core::Pos;

use super::rules::{MAX_CHASERS, Maze, Walker};

/// The state of the player, followed by that of each chaser.
#[derive(Clone, Copy, Default)]
pub(super) struct MazeSnapshot([WalkerState; 1 + MAX_CHASERS]);

#[derive(Clone, Copy, Default)]
struct WalkerState {
    row: u8,
    col: u8,
    stuck: u8,
    /// Two bits for each neighbouring cell, with the first neighbour in the highest position. The
    /// low four bits say which neighbours are obstacles, and the high four say which of them the
    /// last turn changed.
    around: u8,
}

const HALF: u32 = 4;

impl WalkerState {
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

impl MazeSnapshot {
    /// Takes a snapshot of `maze`, with no changes recorded.
    pub(super) fn of(maze: &Maze) -> Self {
        let mut snapshot = Self::default();
        for (state, &Walker { at, stuck, .. }) in snapshot.0.iter_mut().zip(walkers(maze)) {
            let around = bits_around(maze, at, |at| maze.is_obstacle(at));
            *state =
                WalkerState { row: at.row as u8, col: at.col as u8, stuck: stuck as u8, around };
        }
        snapshot
    }

    /// Whether two positions are the same, apart from obstacles that are not next to a walker.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let facts = |state: &WalkerState| (state.row, state.col, state.stuck, state.blocked());
        self.0.iter().map(facts).eq(other.0.iter().map(facts))
    }

    /// Returns a hash that is the same for all positions that [`Self::is_like`] treats as equal.
    pub(super) fn key_hash(&self, maze: &Maze) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, fact: usize| {
            (hash.rotate_left(23) ^ fact as u64).wrapping_mul(GOLDEN_RATIO)
        };
        let [player, chasers @ ..] = &self.0;
        chasers[..maze.chasers.len()].iter().chain([player]).fold(GOLDEN_RATIO, |hash, state| {
            let facts = [maze.size.index(state.at()), state.stuck.into(), state.blocked().into()];
            facts.into_iter().fold(hash, mix)
        })
    }

    /// Records how the obstacles changed in the turn from `before` to `after`. This must be a
    /// snapshot of `after`.
    pub(super) fn note_changes(&mut self, before: &Maze, after: &Maze) {
        for (index, walker) in walkers(after).enumerate() {
            // A change next to two walkers is recorded only for the first, or it would be flipped
            // twice.
            let is_noted = |at| {
                walkers(after).take(index).any(|other| after.topology().distance(other.at, at) == 1)
            };
            let is_changed = |at| before.is_obstacle(at) != after.is_obstacle(at) && !is_noted(at);
            self.0[index].around |= bits_around(after, walker.at, is_changed) << HALF;
        }
    }

    /// Applies the recorded changes to `maze`, or undoes them if they are already applied.
    pub(super) fn flip_changes(&self, maze: &mut Maze) {
        for state in self.0.iter().filter(|state| state.around >> HALF != 0) {
            let neighbours = maze.topology().neighbours(state.at());
            for (bit, at) in (0..neighbours.clone().count()).rev().zip(neighbours) {
                if state.around >> HALF >> bit & 1 == 1 {
                    maze.obstacles.flip(at);
                }
            }
        }
    }

    /// Moves the player and the chasers to their recorded cells. The direction that they face is
    /// not restored, because it does not affect play.
    pub(super) fn place_walkers(&self, maze: &mut Maze) {
        let walkers = [&mut maze.player].into_iter().chain(&mut maze.chasers);
        for (walker, state) in walkers.zip(self.0) {
            (walker.at, walker.stuck) = (state.at(), state.stuck.into());
        }
    }
}
