//! The rules of Pac-Man.

use alloc::vec::Vec;

use super::ghost::{Gait, Ghost, Mood};
use super::map::Map;
use crate::builtin::kit::grid::{DistanceMap, Grid, choose};
use crate::engine::Rng;
use dot64_core::{Dir, Pos};

pub(super) const LIVES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// With a dot at every so many steps from the start.
    Arcade {
        spacing: usize,
    },
    Survival,
}

/// What sends everyone back to their starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Death,
    Cleared,
}

pub(super) struct World {
    pub(super) map: Map,
    pub(super) mode: Mode,
    pub(super) pacman: Pos,
    pub(super) facing: Dir,
    pub(super) ghosts: Vec<Ghost>,
    pub(super) gait: Gait,
    /// Always up to date.
    pub(super) to_pacman: DistanceMap,
    pub(super) dots: Grid<bool>,
    pub(super) dots_left: usize,
    /// Dots eaten; in survival, the steps of the longest life.
    pub(super) score: usize,
    pub(super) level: usize,
    pub(super) deaths: usize,
    steps_alive: usize,
    rng: Rng,
}

impl World {
    pub(super) fn new(map: Map, mode: Mode, rng: Rng) -> Self {
        let ghost = |(index, &at)| Ghost { at, mood: Mood::staggered(index, map.ghosts.len()) };
        let mut world = Self {
            mode,
            pacman: map.pacman,
            facing: Dir::RIGHT,
            ghosts: map.ghosts.iter().enumerate().map(ghost).collect(),
            gait: if mode == Mode::Survival { Gait::FULL } else { Gait::HALF },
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

    /// `None` if they are endless.
    pub(super) fn lives(&self) -> Option<usize> {
        (self.mode != Mode::Survival).then(|| LIVES.saturating_sub(self.deaths))
    }

    pub(super) fn ghost_at(&self, at: Pos) -> Option<usize> {
        self.ghosts.iter().position(|ghost| ghost.at == at)
    }

    /// Pac-Man moves, or stands still for `None`, and then the ghosts. He meets a ghost before he
    /// could swap cells with it. An event is to be followed by [`World::restart`].
    pub(super) fn step(&mut self, dir: Option<Dir>) -> Option<Event> {
        self.facing = dir.unwrap_or(self.facing);
        if let Some(to) = dir.and_then(|dir| self.map.step(self.pacman, dir)) {
            self.place_pacman(to);
        }
        if self.ghost_at(self.pacman).is_none() {
            if self.eat() && self.dots_left == 0 {
                return Some(Event::Cleared);
            }
            if self.gait.tick() {
                self.move_ghosts();
            }
        }
        if self.ghost_at(self.pacman).is_some() {
            (self.deaths, self.steps_alive) = (self.deaths + 1, 0);
            return Some(Event::Death);
        }
        if self.mode == Mode::Survival {
            self.steps_alive += 1;
            self.score = self.score.max(self.steps_alive);
        }
        None
    }

    pub(super) fn restart(&mut self, after: Event) {
        self.place_pacman(self.map.pacman);
        for (ghost, &start) in self.ghosts.iter_mut().zip(&self.map.ghosts) {
            ghost.at = start;
        }
        if after == Event::Cleared {
            (self.level, self.gait) = (self.level + 1, self.gait.faster());
            self.lay_dots();
        }
    }

    fn place_pacman(&mut self, at: Pos) {
        self.pacman = at;
        self.to_pacman.fill([at], |cell| self.map.is_open(cell));
    }

    fn lay_dots(&mut self) {
        let Mode::Arcade { spacing } = self.mode else { return };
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

    /// Between equally short paths a ghost draws lots. One with no path to Pac-Man only wanders.
    fn move_ghosts(&mut self) {
        for ghost in &mut self.ghosts {
            let to = if ghost.mood.attacks() && self.to_pacman.get(ghost.at).is_some() {
                choose(self.to_pacman.downhill(ghost.at), &mut self.rng)
            } else {
                choose(self.map.exits(ghost.at).map(|(_, to)| to), &mut self.rng)
            };
            *ghost = Ghost { at: to.unwrap_or(ghost.at), mood: ghost.mood.next() };
        }
    }
}
