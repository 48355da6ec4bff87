//! The computer as Pac-Man: it takes the move it likes best among those that it can prove safe.
//!
//! It knows the ghosts' habits but not their draws, so it plays ahead against phantoms: one on
//! every cell where a ghost could be by then. A route that meets no phantom is safe whatever is
//! drawn. If no route lasts to the horizon, the longest is taken, since most phantoms prove false.

use alloc::vec::Vec;
use core::cmp::Reverse;

use arrayvec::ArrayVec;

use super::atlas::{Atlas, CellIndex};
use super::ghost::{Gait, Ghost, Mood};
use super::map::MAX_GHOSTS;
use super::rules::{Mode, World};
use super::survey::Survey;
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::{Limits, Work};
use dot64_core::Dir;

const SURVIVAL_HORIZON: u16 = 40;
const ARCADE_HORIZON: u16 = 24;
/// Each time this many steps pass without a dot, it looks one step less far and so dares more.
const STEPS_PER_PANG: usize = 12;
const MIN_HORIZON: u16 = 4;
/// Beyond this many, those of the furthest ghosts are left out.
const MAX_PHANTOMS: usize = 48;

/// Four openings fit in the twelve ticks of a step.
const WORK_PER_OPENING: u32 = 5 * Work::SEARCH_BUDGET / 2;
const WORK_PER_SCENE: u32 = 6;
const WORK_PER_PHANTOM: u32 = 2;
const WORK_PER_MEASURED_CELL: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Phantom {
    at: CellIndex,
    mood: Mood,
}

/// An imagined moment, after Pac-Man's move and before the ghosts'.
#[derive(Clone)]
struct Scene {
    pacman: CellIndex,
    came_from: CellIndex,
    may_turn_back: bool,
    steps: u16,
    gait: Gait,
    phantoms: ArrayVec<Phantom, MAX_PHANTOMS>,
}

/// A first move, and for how many steps it is known to be safe.
#[derive(Clone, Copy)]
struct Opening {
    dir: Dir,
    to: CellIndex,
    safe_for: u16,
    spent: u32,
}

pub(super) struct Auto {
    atlas: Atlas,
    work_per_opening: u32,
    to_dots: DistanceMap,
    horizon: u16,
    /// The best liked first; empty between steps.
    openings: ArrayVec<Opening, 4>,
    current: usize,
    /// The depth-first search of the current opening.
    scenes: Vec<Scene>,
    last_score: usize,
    hunger: usize,
}

impl Auto {
    pub(super) fn new(world: &World, limits: Limits) -> Self {
        Self {
            atlas: Atlas::new(world, limits),
            work_per_opening: limits.in_real_time(WORK_PER_OPENING),
            to_dots: DistanceMap::new(world.map.topology()),
            horizon: 0,
            openings: ArrayVec::new(),
            current: 0,
            scenes: Vec::with_capacity(Dir::FOUR.len() * usize::from(SURVIVAL_HORIZON)),
            last_score: 0,
            hunger: 0,
        }
    }

    /// `None` if the work ran out.
    pub(super) fn think(&mut self, world: &World, survey: &Survey, work: &mut Work) -> Option<Dir> {
        if self.openings.is_empty() {
            work.spend(WORK_PER_MEASURED_CELL * world.to_pacman.reached().len() as u32);
            self.look_around(world, survey);
            self.open(0, world);
        }
        while let Some(opening) = self.openings.get_mut(self.current)
            && opening.safe_for < self.horizon
        {
            let Some(scene) = self.scenes.last().filter(|_| opening.spent < self.work_per_opening)
            else {
                self.open(self.current + 1, world);
                continue;
            };
            let cost = WORK_PER_SCENE
                + WORK_PER_PHANTOM * scene.phantoms.len() as u32
                + WORK_PER_MEASURED_CELL * self.atlas.unmeasured(scene.pacman) as u32;
            if !work.spend(cost) {
                return None;
            }
            opening.spent += cost;
            self.explore(world);
        }
        let best = self.openings.drain(..).min_by_key(|opening| Reverse(opening.safe_for));
        Some(best.map_or(world.facing, |opening| opening.dir))
    }

    /// Sets the horizon, and puts the openings in order of liking.
    fn look_around(&mut self, world: &World, survey: &Survey) {
        let is_open = |at| world.map.is_open(at);
        let mut exits: ArrayVec<_, 4> = world.map.exits(world.pacman).collect();
        let turns_back = |dir: Dir| dir == world.facing.reversed();
        if world.mode != Mode::Survival {
            let has_eaten = core::mem::replace(&mut self.last_score, world.score) != world.score;
            self.hunger = if has_eaten { 0 } else { self.hunger + 1 };
            let pangs = (self.hunger / STEPS_PER_PANG).min((ARCADE_HORIZON - MIN_HORIZON).into());
            self.horizon = ARCADE_HORIZON - pangs as u16;
            self.to_dots.fill(world.dots.iter().filter_map(|(at, dot)| dot.then_some(at)), is_open);
            exits.sort_unstable_by_key(|&(dir, to)| (self.to_dots.get(to), turns_back(dir), to));
        } else {
            self.horizon = SURVIVAL_HORIZON;
            exits.sort_unstable_by_key(|&(dir, to)| {
                (turns_back(dir), Reverse(survey.to_ghosts.get(to)), to)
            });
        }
        let opening =
            |(dir, to)| Some(Opening { dir, to: self.atlas.cell(to)?, safe_for: 0, spent: 0 });
        self.openings = exits.into_iter().filter_map(opening).collect();
    }

    /// Starts the search of an opening, if there is one of this number.
    fn open(&mut self, number: usize, world: &World) {
        self.current = number;
        self.scenes.clear();
        let (Some(opening), Some(came_from)) =
            (self.openings.get(number), self.atlas.cell(world.pacman))
        else {
            return;
        };
        let mut ghosts: ArrayVec<_, MAX_GHOSTS> = world.ghosts.iter().collect();
        ghosts.sort_unstable_by_key(|ghost| (world.to_pacman.get(ghost.at), ghost.at, ghost.mood));
        let phantom =
            |ghost: &Ghost| Some(Phantom { at: self.atlas.cell(ghost.at)?, mood: ghost.mood });
        self.scenes.push(Scene {
            pacman: opening.to,
            came_from,
            may_turn_back: true,
            steps: 1,
            gait: world.gait,
            phantoms: ghosts.into_iter().filter_map(phantom).take(MAX_PHANTOMS).collect(),
        });
    }

    /// Plays the latest scene out and, if Pac-Man lives, adds those that follow from it.
    fn explore(&mut self, world: &World) {
        let Some(mut scene) = self.scenes.pop() else { return };
        self.atlas.measure(scene.pacman, &world.map);
        let distances = self.atlas.distances(scene.pacman);
        let ghosts_move = scene.gait.tick();
        let gaps = scene.phantoms.iter().map(|phantom| distances[usize::from(phantom.at)]);
        let gap = gaps.min().unwrap_or(u16::MAX);
        if gap <= u16::from(ghosts_move) {
            return;
        }
        let is_out_of_reach = gap > 2 * (self.horizon - scene.steps) + 1;
        let safe_for = &mut self.openings[self.current].safe_for;
        *safe_for = if is_out_of_reach { self.horizon } else { scene.steps.max(*safe_for) };
        if ghosts_move {
            scene.phantoms = spread(&scene.phantoms, &self.atlas, distances);
        }
        let (from, back) = (scene.pacman, scene.came_from);
        let ways = self.atlas.neighbours(from);
        let next = Scene { came_from: from, steps: scene.steps + 1, ..scene };
        // A route may turn back once: enough to feint, without the search dithering on the spot.
        if next.may_turn_back || ways.len() == 1 {
            self.scenes.push(Scene { pacman: back, may_turn_back: false, ..next.clone() });
        }
        let onward = ways.iter().filter(|&&to| to != back);
        self.scenes.extend(onward.map(|&pacman| Scene { pacman, ..next.clone() }));
    }
}

/// Every cell where the ghosts could be after their next step, given its distance from Pac-Man.
fn spread(
    phantoms: &[Phantom],
    atlas: &Atlas,
    distances: &[u16],
) -> ArrayVec<Phantom, MAX_PHANTOMS> {
    let mut next = ArrayVec::new();
    for &Phantom { at: from, mood } in phantoms {
        for &at in atlas.neighbours(from) {
            let is_nearer = distances[usize::from(at)] < distances[usize::from(from)];
            let phantom = Phantom { at, mood: mood.next() };
            if (is_nearer || !mood.attacks()) && !next.contains(&phantom) {
                next.try_push(phantom).ok();
            }
        }
    }
    next
}
