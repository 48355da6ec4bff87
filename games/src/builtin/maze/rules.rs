//! The rules of a single maze. They involve no chance, so a player can plan ahead.

use arrayvec::ArrayVec;
use dot64_core::{Dir, Pos, Size};

use super::bit_rows::BitRows;
use super::chase::Chase;
use crate::builtin::kit::grid::Topology;

pub(super) const MAX_EXITS: usize = 4;
pub(super) const MAX_CHASERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MazeMove {
    Step(Dir),
    Wait,
    Destroy,
    Build,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MazeEnd {
    Escaped,
    Caught,
}

/// The player or a chaser.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    pub(super) at: Pos,
    pub(super) facing: Dir,
    /// The number of turns for which a chaser has been stuck.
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
    pub(super) obstacles: BitRows,
    pub(super) exits: ArrayVec<Pos, MAX_EXITS>,
    pub(super) player: Walker,
    pub(super) chasers: ArrayVec<Walker, MAX_CHASERS>,
    pub(super) chase: Chase,
    /// The number of turns after which a stuck chaser destroys the obstacles around it, or 0 if it
    /// never does.
    pub(super) breakout: usize,
}

impl Maze {
    /// Creates a maze that holds only the player.
    pub(super) fn new(size: Size, player: Pos, chase: Chase, breakout: usize) -> Self {
        Self {
            size,
            obstacles: BitRows::EMPTY,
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

    /// Whether a chaser may stand on this cell, if no other chaser is on it.
    pub(super) fn is_floor(&self, at: Pos) -> bool {
        !self.is_obstacle(at) && !self.exits.contains(&at)
    }

    pub(super) fn is_free(&self, at: Pos) -> bool {
        self.is_floor(at) && at != self.player.at && self.chaser_at(at).is_none()
    }

    /// Returns the Manhattan distance to the nearest exit, which ignores obstacles.
    pub(super) fn exit_distance(&self, from: Pos) -> usize {
        self.exits.iter().map(|&exit| self.topology().distance(from, exit)).min().unwrap_or(0)
    }

    pub(super) fn end(&self) -> Option<MazeEnd> {
        if self.exits.contains(&self.player.at) {
            Some(MazeEnd::Escaped)
        } else {
            self.chaser_at(self.player.at).map(|_| MazeEnd::Caught)
        }
    }

    /// Whether the player's move would destroy an obstacle on this cell, or build one.
    pub(super) fn would_change(&self, chosen: MazeMove, at: Pos) -> bool {
        let is_beside_player = self.topology().distance(self.player.at, at) == 1;
        match chosen {
            MazeMove::Destroy => is_beside_player && self.is_obstacle(at),
            MazeMove::Build => is_beside_player && self.is_free(at),
            MazeMove::Step(_) | MazeMove::Wait => false,
        }
    }

    /// Plays one turn: the player moves, and then each chaser does.
    pub(super) fn turn(&mut self, chosen: MazeMove) {
        self.act(chosen);
        for index in 0..self.chasers.len() {
            if self.end().is_none() {
                self.pursue(index);
            }
        }
    }

    fn act(&mut self, chosen: MazeMove) {
        let from = self.player.at;
        match chosen {
            MazeMove::Step(dir) => {
                let is_open = |&to: &Pos| !self.is_obstacle(to) && self.chaser_at(to).is_none();
                self.player.at = self.size.step(from, dir).filter(is_open).unwrap_or(from);
                self.player.facing = dir;
            }
            MazeMove::Wait => {}
            MazeMove::Destroy => self.clear_around(from),
            MazeMove::Build => {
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
        if let Some((facing, at)) = self.chaser_step(self.chase, at) {
            self.chasers[index] = Walker { at, facing, stuck: 0 };
        } else if stuck + 1 < self.breakout {
            self.chasers[index].stuck += 1;
        } else if self.breakout > 0 {
            self.chasers[index].stuck = 0;
            self.clear_around(at);
        }
    }

    /// Returns the step that the chaser at `from` takes, or `None` if it stays. Ties go to the
    /// first of up, down, left and right.
    fn chaser_step(&self, chase: Chase, from: Pos) -> Option<(Dir, Pos)> {
        let gap = |at| squared_distance(at, self.player.at);
        let steps = |from| {
            let exits = self.topology().exits(from);
            exits.filter(|&(_, to)| self.is_floor(to) && self.chaser_at(to).is_none())
        };
        match chase {
            Chase::Astar => {
                let mut blocked = self.obstacles.clone();
                self.exits.iter().for_each(|&exit| blocked.insert(exit));
                let Some(nearer) = blocked.nearer_than(from, self.player.at, self.size) else {
                    return self.chaser_step(Chase::Greedy, from);
                };
                steps(from).filter(|&(_, to)| nearer.contains(to)).min_by_key(|&(_, to)| gap(to))
            }
            Chase::Lookahead => {
                let best_after = |at| steps(at).map(|(_, to)| gap(to)).fold(gap(at), usize::min);
                steps(from)
                    .min_by_key(|&(_, to)| (best_after(to), gap(to)))
                    .filter(|&(_, to)| best_after(to) < gap(from))
            }
            Chase::Greedy => {
                steps(from).min_by_key(|&(_, to)| gap(to)).filter(|&(_, to)| gap(to) < gap(from))
            }
        }
    }

    fn clear_around(&mut self, centre: Pos) {
        for at in self.topology().neighbours(centre) {
            self.obstacles.remove(at);
        }
    }
}

pub(super) fn squared_distance(from: Pos, to: Pos) -> usize {
    from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2)
}
