//! The rules of Pac-Man.

use alloc::vec::Vec;

use dot64_core::{Dir, Pos};

use super::ghost::{AttackPhase, Ghost, GhostSpeed};
use super::map::PacmanMap;
use crate::builtin::kit::grid::{DistanceMap, Grid, choose};
use crate::engine::Rng;

pub(super) const LIVES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PacmanMode {
    /// Eat all the dots. They lie `spacing` steps apart, measured from the start.
    Arcade {
        spacing: usize,
    },
    Survival,
}

/// An event that sends everyone back to their starting cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoundEnd {
    Death,
    Cleared,
}

pub(super) struct PacmanWorld {
    pub(super) map: PacmanMap,
    pub(super) mode: PacmanMode,
    pub(super) pacman: Pos,
    pub(super) facing: Dir,
    pub(super) ghosts: Vec<Ghost>,
    pub(super) ghost_speed: GhostSpeed,
    /// The distance from every cell to Pac-Man. It is updated whenever he moves.
    pub(super) to_pacman: DistanceMap,
    pub(super) dots: Grid<bool>,
    pub(super) dots_left: usize,
    /// The number of dots eaten or, in survival mode, the number of steps of the longest life.
    pub(super) score: usize,
    pub(super) level: usize,
    pub(super) deaths: usize,
    steps_alive: usize,
    rng: Rng,
}

impl PacmanWorld {
    pub(super) fn new(map: PacmanMap, mode: PacmanMode, rng: Rng) -> Self {
        let ghost =
            |(index, &at)| Ghost { at, phase: AttackPhase::staggered(index, map.ghosts.len()) };
        let mut world = Self {
            mode,
            pacman: map.pacman,
            facing: Dir::RIGHT,
            ghosts: map.ghosts.iter().enumerate().map(ghost).collect(),
            ghost_speed: if mode == PacmanMode::Survival {
                GhostSpeed::FULL
            } else {
                GhostSpeed::HALF
            },
            to_pacman: DistanceMap::new(map.topology()),
            dots: Grid::new(map.size(), false),
            dots_left: 0,
            score: 0,
            level: 1,
            deaths: 0,
            steps_alive: 0,
            map,
            rng,
        };
        world.place_pacman(world.pacman);
        world.lay_dots();
        world
    }

    /// Returns the remaining lives, or `None` if they are unlimited.
    pub(super) fn lives(&self) -> Option<usize> {
        (self.mode != PacmanMode::Survival).then(|| LIVES.saturating_sub(self.deaths))
    }

    pub(super) fn ghost_at(&self, at: Pos) -> Option<usize> {
        self.ghosts.iter().position(|ghost| ghost.at == at)
    }

    /// Moves Pac-Man, unless `dir` is `None`, and then the ghosts. Collisions are checked after
    /// each, so he cannot swap cells with a ghost. If this returns an event, the caller must call
    /// [`PacmanWorld::restart`].
    pub(super) fn step(&mut self, dir: Option<Dir>) -> Option<RoundEnd> {
        self.facing = dir.unwrap_or(self.facing);
        if let Some(to) = dir.and_then(|dir| self.map.step(self.pacman, dir)) {
            self.place_pacman(to);
        }
        if self.ghost_at(self.pacman).is_none() {
            if self.eat() && self.dots_left == 0 {
                return Some(RoundEnd::Cleared);
            }
            if self.ghost_speed.tick() {
                self.move_ghosts();
            }
        }
        if self.ghost_at(self.pacman).is_some() {
            (self.deaths, self.steps_alive) = (self.deaths + 1, 0);
            return Some(RoundEnd::Death);
        }
        if self.mode == PacmanMode::Survival {
            self.steps_alive += 1;
            self.score = self.score.max(self.steps_alive);
        }
        None
    }

    pub(super) fn restart(&mut self, after: RoundEnd) {
        self.place_pacman(self.map.pacman);
        for (ghost, &start) in self.ghosts.iter_mut().zip(&self.map.ghosts) {
            ghost.at = start;
        }
        if after == RoundEnd::Cleared {
            (self.level, self.ghost_speed) = (self.level + 1, self.ghost_speed.faster());
            self.lay_dots();
        }
    }

    fn place_pacman(&mut self, at: Pos) {
        self.pacman = at;
        self.to_pacman.fill([at], |cell| self.map.is_open(cell));
    }

    fn lay_dots(&mut self) {
        let PacmanMode::Arcade { spacing } = self.mode else { return };
        for &at in &self.to_pacman.reached()[1..] {
            self.dots[at] =
                self.to_pacman.get(at).is_some_and(|steps| steps % spacing == spacing / 2);
            self.dots_left += usize::from(self.dots[at]);
        }
    }

    fn eat(&mut self) -> bool {
        let has_dot = core::mem::take(&mut self.dots[self.pacman]);
        self.dots_left -= usize::from(has_dot);
        self.score += usize::from(has_dot);
        has_dot
    }

    /// An attacking ghost follows a shortest path, and breaks ties at random. A resting ghost, or
    /// one with no path to Pac-Man, moves at random.
    fn move_ghosts(&mut self) {
        for ghost in &mut self.ghosts {
            let to = if ghost.phase.attacks() && self.to_pacman.get(ghost.at).is_some() {
                choose(self.to_pacman.downhill(ghost.at), &mut self.rng)
            } else {
                choose(self.map.exits(ghost.at).map(|(_, to)| to), &mut self.rng)
            };
            *ghost = Ghost { at: to.unwrap_or(ghost.at), phase: ghost.phase.next() };
        }
    }
}
