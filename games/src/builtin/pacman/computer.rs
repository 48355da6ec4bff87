//! The `auto` player. It sorts its moves by preference, and takes the first that a depth-first
//! search proves safe.
//!
//! It knows how the ghosts behave but not their random choices, so the search tracks every cell
//! where a ghost could be. A route that avoids all these possible ghosts is safe whatever the real
//! ones do. If no route is safe all the way to the search's horizon, it takes the one that is safe
//! for longest, because most possible ghosts never appear.

use alloc::vec::Vec;
use core::cmp::Reverse;

use arrayvec::ArrayVec;
use dot64_core::Dir;

use super::distances::GhostDistances;
use super::ghost::{AttackPhase, Ghost, GhostSpeed};
use super::graph::{MazeGraph, NodeId};
use super::map::MAX_GHOSTS;
use super::rules::{PacmanMode, PacmanWorld};
use crate::builtin::kit::grid::DistanceMap;
use crate::engine::sort::sort_by_key;
use crate::engine::{Limits, Work};

const SURVIVAL_HORIZON: u16 = 40;
const ARCADE_HORIZON: u16 = 24;
/// Each time this many steps pass without a dot, the horizon shrinks by one step, so the player
/// takes more risks.
const STEPS_PER_SHORTENING: usize = 12;
const MIN_HORIZON: u16 = 4;
/// The search tracks at most this many possible ghosts, and drops those of the farthest real
/// ghosts.
const MAX_POSSIBLE_GHOSTS: usize = 48;

/// The searches of all four first moves fit into the twelve ticks of a step.
const WORK_PER_FIRST_MOVE: u32 = 5 * Work::SEARCH_BUDGET / 2;
const WORK_PER_STATE: u32 = 6;
const WORK_PER_POSSIBLE_GHOST: u32 = 2;
const WORK_PER_MEASURED_CELL: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
struct PossibleGhost {
    at: NodeId,
    phase: AttackPhase,
}

/// A position in the search, after Pac-Man has moved and before the ghosts do.
#[derive(Clone)]
struct SearchState {
    pacman: NodeId,
    came_from: NodeId,
    may_turn_back: bool,
    steps: u16,
    ghost_speed: GhostSpeed,
    possible_ghosts: ArrayVec<PossibleGhost, MAX_POSSIBLE_GHOSTS>,
}

/// A first move, and the number of steps for which it is known to be safe.
#[derive(Clone, Copy)]
struct FirstMove {
    dir: Dir,
    to: NodeId,
    safe_for: u16,
    spent: u32,
}

pub(super) struct PacmanComputer {
    graph: MazeGraph,
    work_per_first_move: u32,
    to_dots: DistanceMap,
    horizon: u16,
    /// The first moves in order of preference. The list is empty between steps.
    first_moves: ArrayVec<FirstMove, 4>,
    current: usize,
    /// The stack of the depth-first search of the current first move.
    stack: Vec<SearchState>,
    last_score: usize,
    steps_without_dot: usize,
}

impl PacmanComputer {
    pub(super) fn new(world: &PacmanWorld, limits: Limits) -> Self {
        Self {
            graph: MazeGraph::new(world, limits),
            work_per_first_move: limits.in_real_time(WORK_PER_FIRST_MOVE),
            to_dots: DistanceMap::new(world.map.topology()),
            horizon: 0,
            first_moves: ArrayVec::new(),
            current: 0,
            stack: Vec::with_capacity(Dir::FOUR.len() * usize::from(SURVIVAL_HORIZON)),
            last_score: 0,
            steps_without_dot: 0,
        }
    }

    /// Returns the next direction, or `None` if `work` ran out.
    pub(super) fn think(
        &mut self,
        world: &PacmanWorld,
        ghost_distances: &GhostDistances,
        work: &mut Work,
    ) -> Option<Dir> {
        if self.first_moves.is_empty() {
            work.spend(WORK_PER_MEASURED_CELL * world.to_pacman.reached().len() as u32);
            self.list_first_moves(world, ghost_distances);
            self.start_search(0, world);
        }
        while let Some(first_move) = self.first_moves.get_mut(self.current)
            && first_move.safe_for < self.horizon
        {
            let Some(state) =
                self.stack.last().filter(|_| first_move.spent < self.work_per_first_move)
            else {
                self.start_search(self.current + 1, world);
                continue;
            };
            let cost = WORK_PER_STATE
                + WORK_PER_POSSIBLE_GHOST * state.possible_ghosts.len() as u32
                + WORK_PER_MEASURED_CELL * self.graph.unmeasured(state.pacman) as u32;
            if !work.spend(cost) {
                return None;
            }
            first_move.spent += cost;
            self.explore(world);
        }
        let best = self.first_moves.drain(..).min_by_key(|first_move| Reverse(first_move.safe_for));
        Some(best.map_or(world.facing, |first_move| first_move.dir))
    }

    /// Sets the horizon, and lists the first moves in order of preference.
    fn list_first_moves(&mut self, world: &PacmanWorld, ghost_distances: &GhostDistances) {
        let is_open = |at| world.map.is_open(at);
        let mut exits: ArrayVec<_, 4> = world.map.exits(world.pacman).collect();
        let turns_back = |dir: Dir| dir == world.facing.reversed();
        if world.mode != PacmanMode::Survival {
            let has_eaten = core::mem::replace(&mut self.last_score, world.score) != world.score;
            self.steps_without_dot = if has_eaten { 0 } else { self.steps_without_dot + 1 };
            let shortening = (self.steps_without_dot / STEPS_PER_SHORTENING)
                .min((ARCADE_HORIZON - MIN_HORIZON).into());
            self.horizon = ARCADE_HORIZON - shortening as u16;
            self.to_dots.fill(world.dots.iter().filter_map(|(at, dot)| dot.then_some(at)), is_open);
            sort_by_key(&mut exits, |&(dir, to)| (self.to_dots.get(to), turns_back(dir), to));
        } else {
            self.horizon = SURVIVAL_HORIZON;
            sort_by_key(&mut exits, |&(dir, to)| {
                (turns_back(dir), Reverse(ghost_distances.to_ghosts.get(to)), to)
            });
        }
        let first_move =
            |(dir, to)| Some(FirstMove { dir, to: self.graph.cell(to)?, safe_for: 0, spent: 0 });
        self.first_moves = exits.into_iter().filter_map(first_move).collect();
    }

    /// Starts the search of the first move with this index, if there is one.
    fn start_search(&mut self, number: usize, world: &PacmanWorld) {
        self.current = number;
        self.stack.clear();
        let (Some(first_move), Some(came_from)) =
            (self.first_moves.get(number), self.graph.cell(world.pacman))
        else {
            return;
        };
        let mut ghosts: ArrayVec<_, MAX_GHOSTS> = world.ghosts.iter().collect();
        sort_by_key(&mut ghosts, |ghost| (world.to_pacman.get(ghost.at), ghost.at, ghost.phase));
        let possible = |ghost: &Ghost| {
            Some(PossibleGhost { at: self.graph.cell(ghost.at)?, phase: ghost.phase })
        };
        self.stack.push(SearchState {
            pacman: first_move.to,
            came_from,
            may_turn_back: true,
            steps: 1,
            ghost_speed: world.ghost_speed,
            possible_ghosts: ghosts
                .into_iter()
                .filter_map(possible)
                .take(MAX_POSSIBLE_GHOSTS)
                .collect(),
        });
    }

    /// Pops a position and moves its ghosts. If Pac-Man survives, pushes the positions after each
    /// of his moves.
    fn explore(&mut self, world: &PacmanWorld) {
        let Some(mut state) = self.stack.pop() else { return };
        self.graph.measure(state.pacman, &world.map);
        let distances = self.graph.distances(state.pacman);
        let ghosts_move = state.ghost_speed.tick();
        let gaps = state.possible_ghosts.iter().map(|possible| distances[usize::from(possible.at)]);
        let gap = gaps.min().unwrap_or(u16::MAX);
        if gap <= u16::from(ghosts_move) {
            return;
        }
        let is_out_of_reach = gap > 2 * (self.horizon - state.steps) + 1;
        let safe_for = &mut self.first_moves[self.current].safe_for;
        *safe_for = if is_out_of_reach { self.horizon } else { state.steps.max(*safe_for) };
        if ghosts_move {
            state.possible_ghosts =
                move_possible_ghosts(&state.possible_ghosts, &self.graph, distances);
        }
        let (from, back) = (state.pacman, state.came_from);
        let ways = self.graph.neighbours(from);
        let next = SearchState { came_from: from, steps: state.steps + 1, ..state };
        // A route may turn back only once. That allows a feint, but stops the search from going
        // back and forth on the spot.
        if next.may_turn_back || ways.len() == 1 {
            self.stack.push(SearchState { pacman: back, may_turn_back: false, ..next.clone() });
        }
        let onward = ways.iter().filter(|&&to| to != back);
        self.stack.extend(onward.map(|&pacman| SearchState { pacman, ..next.clone() }));
    }
}

/// Returns every cell where the ghosts could be after their next step. `distances` are measured
/// from Pac-Man.
fn move_possible_ghosts(
    possible_ghosts: &[PossibleGhost],
    graph: &MazeGraph,
    distances: &[u16],
) -> ArrayVec<PossibleGhost, MAX_POSSIBLE_GHOSTS> {
    let mut next = ArrayVec::new();
    for &PossibleGhost { at: from, phase } in possible_ghosts {
        for &at in graph.neighbours(from) {
            let is_nearer = distances[usize::from(at)] < distances[usize::from(from)];
            let possible = PossibleGhost { at, phase: phase.next() };
            if (is_nearer || !phase.attacks()) && !next.contains(&possible) {
                next.try_push(possible).ok();
            }
        }
    }
    next
}
