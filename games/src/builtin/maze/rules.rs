//! The rules of one maze. Nothing in them is left to chance, so a player can plan.

use arrayvec::ArrayVec;

use super::chase::Chase;
use super::rows::Rows;
use crate::builtin::kit::grid::Topology;
use dot64_core::{Dir, Pos, Size};

pub(super) const MAX_EXITS: usize = 4;
pub(super) const MAX_CHASERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Step(Dir),
    Wait,
    Destroy,
    Build,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Escaped,
    Caught,
}

/// The player or a chaser.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    pub(super) at: Pos,
    pub(super) facing: Dir,
    /// Turns that a chaser has counted towards breaking out.
    pub(super) stuck: usize,
}

impl Walker {
    pub(super) const fn new(at: Pos) -> Self {
        Self { at, facing: Dir::UP, stuck: 0 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Maze {
    pub(super) size: Size,
    pub(super) obstacles: Rows,
    pub(super) exits: ArrayVec<Pos, MAX_EXITS>,
    pub(super) player: Walker,
    pub(super) chasers: ArrayVec<Walker, MAX_CHASERS>,
    pub(super) chase: Chase,
    /// 0 is never.
    pub(super) breakout: usize,
}

impl Maze {
    /// Empty but for the player.
    pub(super) fn new(size: Size, player: Pos, chase: Chase, breakout: usize) -> Self {
        Self {
            size,
            obstacles: Rows::EMPTY,
            exits: ArrayVec::new(),
            player: Walker::new(player),
            chasers: ArrayVec::new(),
            chase,
            breakout,
        }
    }

    pub(super) fn topology(&self) -> Topology {
        Topology::bounded(self.size)
    }

    pub(super) fn is_obstacle(&self, at: Pos) -> bool {
        self.obstacles.contains(at)
    }

    pub(super) fn chaser_at(&self, at: Pos) -> Option<&Walker> {
        self.chasers.iter().find(|chaser| chaser.at == at)
    }

    /// Whether a chaser could stand here, were no other in the way.
    pub(super) fn is_floor(&self, at: Pos) -> bool {
        !self.is_obstacle(at) && !self.exits.contains(&at)
    }

    pub(super) fn is_free(&self, at: Pos) -> bool {
        self.is_floor(at) && at != self.player.at && self.chaser_at(at).is_none()
    }

    /// Steps to the nearest exit if nothing were in the way.
    pub(super) fn beeline(&self, from: Pos) -> usize {
        self.exits.iter().map(|&exit| self.topology().distance(from, exit)).min().unwrap_or(0)
    }

    pub(super) fn end(&self) -> Option<End> {
        if self.exits.contains(&self.player.at) {
            Some(End::Escaped)
        } else {
            self.chaser_at(self.player.at).map(|_| End::Caught)
        }
    }

    /// Whether the player's move would destroy an obstacle on this cell, or build one.
    pub(super) fn would_change(&self, chosen: Move, at: Pos) -> bool {
        let is_beside_player = self.topology().distance(self.player.at, at) == 1;
        match chosen {
            Move::Destroy => is_beside_player && self.is_obstacle(at),
            Move::Build => is_beside_player && self.is_free(at),
            Move::Step(_) | Move::Wait => false,
        }
    }

    /// The player's move, then each chaser's.
    pub(super) fn turn(&mut self, chosen: Move) {
        self.act(chosen);
        for index in 0..self.chasers.len() {
            if self.end().is_none() {
                self.pursue(index);
            }
        }
    }

    fn act(&mut self, chosen: Move) {
        let from = self.player.at;
        match chosen {
            Move::Step(dir) => {
                let is_open = |&to: &Pos| !self.is_obstacle(to) && self.chaser_at(to).is_none();
                self.player.at = self.size.step(from, dir).filter(is_open).unwrap_or(from);
                self.player.facing = dir;
            }
            Move::Wait => {}
            Move::Destroy => self.clear_around(from),
            Move::Build => {
                for at in self.topology().neighbours(from) {
                    if self.is_free(at) {
                        self.obstacles.insert(at);
                    }
                }
            }
        }
    }

    fn pursue(&mut self, index: usize) {
        let Walker { at, stuck, .. } = self.chasers[index];
        if let Some((facing, at)) = self.chase.step(self, at) {
            self.chasers[index] = Walker { at, facing, stuck: 0 };
        } else if stuck + 1 < self.breakout {
            self.chasers[index].stuck += 1;
        } else if self.breakout > 0 {
            self.chasers[index].stuck = 0;
            self.clear_around(at);
        }
    }

    fn clear_around(&mut self, centre: Pos) {
        for at in self.topology().neighbours(centre) {
            self.obstacles.remove(at);
        }
    }
}
