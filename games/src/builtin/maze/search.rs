//! Looks for a way out by playing ahead, the most promising position first.
//!
//! Chasers are predictable, so a line that escapes in the search escapes in the game. Positions
//! that differ only in distant obstacles count as one, or digging would flood the search.
//! A position holds only what its turn changed, so a search takes the same memory on any board.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use arrayvec::ArrayVec;

use super::chase::Chase;
use super::rules::{End, Maze, Move};
use super::sighting::Sighting;
use crate::builtin::kit::grid::{DistanceMap, Topology};
use crate::engine::{Limits, Work};
use dot64_core::{Pos, Size};

pub(super) const MAX_POSITIONS: usize = 2048;
const MAX_WORK: u32 = 60 * Work::SEARCH_BUDGET;
const SEEN_BITS: u32 = 13;
const UNSEEN: u16 = u16::MAX;
/// A turn still to go weighs this much more than one gone: a way out soon beats the best one late.
const HEURISTIC_WEIGHT: usize = 2;
/// Destroying an obstacle, then stepping there.
const TURNS_PER_DUG_CELL: usize = 2;

const WORK_PER_TURN: u32 = 20;
const WORK_PER_CHASER: u32 = 15;
const FLOODED_CELLS_PER_WORK: u32 = 5;

/// The moves that a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Only straight for an exit, as if there were no chasers.
    Heedless,
    Cunning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    WayOut,
    NoneFound,
}

struct Position {
    sighting: Sighting,
    turns: u16,
    /// The position before, and the move from there. The first has none.
    before: u16,
    chosen: Move,
}

pub(super) struct Search {
    style: Style,
    positions: Vec<Position>,
    frontier: BinaryHeap<Reverse<(u16, u16)>>,
    /// Positions, each in the slot that its fingerprint names. A clash only repeats some work.
    seen: Vec<u16>,
    /// Whether the last position is the way out.
    has_escaped: bool,
    /// The position in hand, its maze, and its moves still to try.
    current: u16,
    maze: Maze,
    untried: ArrayVec<Move, 7>,
    spent: u32,
    /// On foot, in the maze as it was at the start.
    to_exit: DistanceMap,
}

impl Search {
    pub(super) fn new(size: Size, limits: Limits) -> Self {
        // A small machine has no room for two whole searches, and a lesson's needs little.
        let room = if limits.is_small() { 0 } else { MAX_POSITIONS };
        Self {
            style: Style::Cunning,
            positions: Vec::with_capacity(room),
            frontier: BinaryHeap::with_capacity(room),
            seen: vec![UNSEEN; 1 << SEEN_BITS],
            has_escaped: false,
            current: 0,
            maze: Maze::new(size, Pos::default(), Chase::Greedy, 0),
            untried: ArrayVec::new(),
            spent: 0,
            to_exit: DistanceMap::new(Topology::bounded(size)),
        }
    }

    pub(super) fn start(&mut self, maze: &Maze, style: Style) {
        self.to_exit.fill(maze.exits.iter().copied(), |at| !maze.is_obstacle(at));
        self.positions.clear();
        self.frontier.clear();
        self.seen.fill(UNSEEN);
        self.untried.clear();
        (self.style, self.spent, self.has_escaped, self.current) = (style, 0, false, 0);
        self.maze.clone_from(maze);
        let sighting = Sighting::of(maze);
        self.keep(Position { sighting, turns: 0, before: 0, chosen: Move::Wait }, maze);
    }

    /// Steps to an exit without digging, in the maze that was last given to [`Search::start`].
    pub(super) fn walk(&self, from: Pos) -> Option<usize> {
        self.to_exit.get(from)
    }

    /// The work of one [`Search::probe`] in this maze.
    pub(super) fn probe_cost(maze: &Maze) -> u32 {
        let flooded = if maze.chase == Chase::Astar { maze.size.area() as u32 } else { 0 };
        let per_chaser = WORK_PER_CHASER + flooded / FLOODED_CELLS_PER_WORK;
        WORK_PER_TURN + per_chaser * maze.chasers.len() as u32
    }

    /// Tries one more move. Not to be called again after a verdict.
    pub(super) fn probe(&mut self) -> Option<Verdict> {
        let has_room = self.positions.len() < MAX_POSITIONS && self.spent < MAX_WORK;
        let Some(chosen) = self.next_move().filter(|_| has_room) else {
            return Some(Verdict::NoneFound);
        };
        let mut maze = self.maze.clone();
        maze.turn(chosen);
        self.spent += Self::probe_cost(&maze);
        let end = maze.end();
        if end == Some(End::Caught) {
            return None;
        }
        let (before, turns) = (self.current, self.position(self.current).turns + 1);
        let next = Position { sighting: Sighting::of(&maze), turns, before, chosen };
        self.has_escaped = end.is_some();
        if self.has_escaped {
            self.positions.push(next);
        } else {
            self.keep(next, &maze);
        }
        self.has_escaped.then_some(Verdict::WayOut)
    }

    /// The moves of the way out, or else of the longest life found; the last move comes first.
    pub(super) fn line(&self) -> impl Iterator<Item = Move> {
        let escape = self.positions.last().filter(|_| self.has_escaped);
        let end = escape.or_else(|| self.positions.iter().max_by_key(|position| position.turns));
        let line = core::iter::successors(end, |position| Some(self.position(position.before)));
        line.take_while(|position| position.turns > 0).map(|position| position.chosen)
    }

    fn position(&self, index: u16) -> &Position {
        &self.positions[usize::from(index)]
    }

    /// Takes another position in hand, by undoing and making the changes on the way there.
    fn go_to(&mut self, target: u16) {
        let mut ends = [self.current, target];
        while ends[0] != ends[1] {
            // A position comes later in the list than all that lead to it.
            let later = usize::from(ends[1] > ends[0]);
            let position = &self.positions[usize::from(ends[later])];
            position.sighting.flip_changes(&mut self.maze);
            ends[later] = position.before;
        }
        self.positions[usize::from(target)].sighting.place_walkers(&mut self.maze);
        self.current = target;
    }

    /// The moves that lead straight to an exit: on foot if there is a path, otherwise by digging.
    pub(super) fn heedless_moves(&self, maze: &Maze) -> impl Iterator<Item = Move> {
        let from = maze.player.at;
        let is_nearer = move |to| match self.walk(from) {
            Some(_) => self.to_exit.downhill(from).any(|nearer| nearer == to),
            None => maze.beeline(to) < maze.beeline(from),
        };
        (maze.topology().exits(from).filter(move |&(_, to)| is_nearer(to)))
            .map(|(dir, to)| if maze.is_obstacle(to) { Move::Destroy } else { Move::Step(dir) })
    }

    fn next_move(&mut self) -> Option<Move> {
        while self.untried.is_empty() {
            let Reverse((_, best)) = self.frontier.pop()?;
            self.go_to(best);
            let maze = &self.maze;
            self.untried = match self.style {
                Style::Heedless => self.heedless_moves(maze).collect(),
                Style::Cunning => {
                    let open = maze.topology().exits(maze.player.at);
                    let steps = open.filter(|&(_, to)| !maze.is_obstacle(to));
                    let others = [Move::Wait, Move::Destroy, Move::Build];
                    steps.map(|(dir, _)| Move::Step(dir)).chain(others).collect()
                }
            };
        }
        self.untried.pop_at(0)
    }

    /// Unless it is like one that has been seen. `maze` is one turn on from that in hand.
    fn keep(&mut self, mut position: Position, maze: &Maze) {
        let slot = (position.sighting.fingerprint(maze) >> (u64::BITS - SEEN_BITS)) as usize;
        let seen = self.positions.get(usize::from(self.seen[slot]));
        if seen.is_some_and(|seen| seen.sighting.is_like(&position.sighting)) {
            return;
        }
        position.sighting.note_changes(&self.maze, maze);
        let by_digging = TURNS_PER_DUG_CELL * maze.beeline(maze.player.at);
        let to_go = self.walk(maze.player.at).map_or(by_digging, |walk| walk.min(by_digging));
        self.seen[slot] = self.positions.len() as u16;
        self.frontier
            .push(Reverse((position.turns + (HEURISTIC_WEIGHT * to_go) as u16, self.seen[slot])));
        self.positions.push(position);
    }
}
