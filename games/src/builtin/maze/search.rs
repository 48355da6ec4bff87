//! Searches for a way out of a maze by playing ahead, with a weighted A* search.
//!
//! Chasers are deterministic, so moves that escape in the search also escape in the game. Positions
//! that differ only in distant obstacles are treated as the same, because destroying and building
//! would otherwise create too many. A node stores only what its turn changed, so it has the same
//! size on any board.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use arrayvec::ArrayVec;
use dot64_core::{Pos, Size};

use super::chase::Chase;
use super::rules::{Maze, MazeEnd, MazeMove};
use super::snapshot::MazeSnapshot;
use crate::builtin::kit::grid::{DistanceMap, Topology};
use crate::engine::{Limits, Work};

pub(super) const MAX_NODES: usize = 2048;
const MAX_WORK: u32 = 60 * Work::SEARCH_BUDGET;
const SEEN_BITS: u32 = 13;
const UNSEEN: u16 = u16::MAX;
/// The weight of the estimated remaining turns, relative to the turns already taken. Finding some
/// way out quickly matters more than finding the shortest.
const HEURISTIC_WEIGHT: usize = 2;
/// Passing an obstacle takes one turn to destroy it and one to step onto its cell.
const TURNS_PER_DUG_CELL: usize = 2;

const WORK_PER_TURN: u32 = 20;
const WORK_PER_CHASER: u32 = 15;
const FLOODED_CELLS_PER_WORK: u32 = 5;

/// The moves that a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveSet {
    /// Only moves straight towards an exit, as if there were no chasers.
    Direct,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchResult {
    WayOut,
    NoneFound,
}

struct SearchNode {
    snapshot: MazeSnapshot,
    turns: u16,
    /// The index of the parent node. `chosen` is the move that leads here from it. Neither means
    /// anything in the root.
    parent: u16,
    chosen: MazeMove,
}

pub(super) struct EscapeSearch {
    move_set: MoveSet,
    nodes: Vec<SearchNode>,
    frontier: BinaryHeap<Reverse<(u16, u16)>>,
    /// The transposition table: a hash table of node indices. A collision replaces the older entry,
    /// which only causes some repeated work.
    seen: Vec<u16>,
    /// Whether the last node is an escape.
    has_escaped: bool,
    /// The index of the node that is being expanded. `maze` is its position, and `untried` its
    /// remaining moves.
    current: u16,
    maze: Maze,
    untried: ArrayVec<MazeMove, 7>,
    spent: u32,
    /// The walking distance from each cell to an exit, in the maze as it was when the search
    /// started.
    to_exit: DistanceMap,
}

impl EscapeSearch {
    pub(super) fn new(size: Size, limits: Limits) -> Self {
        // A microcontroller has no memory for two full-size searches, and the one that runs in the
        // help needs little. So there the buffers grow on demand.
        let room = if limits.is_small() { 0 } else { MAX_NODES };
        Self {
            move_set: MoveSet::All,
            nodes: Vec::with_capacity(room),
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

    pub(super) fn start(&mut self, maze: &Maze, move_set: MoveSet) {
        self.to_exit.fill(maze.exits.iter().copied(), |at| !maze.is_obstacle(at));
        self.nodes.clear();
        self.frontier.clear();
        self.seen.fill(UNSEEN);
        self.untried.clear();
        (self.move_set, self.spent, self.has_escaped, self.current) = (move_set, 0, false, 0);
        self.maze.clone_from(maze);
        let snapshot = MazeSnapshot::of(maze);
        self.add_node(SearchNode { snapshot, turns: 0, parent: 0, chosen: MazeMove::Wait }, maze);
    }

    /// Returns the number of steps to an exit without destroying anything, in the maze that was
    /// last given to [`EscapeSearch::start`].
    pub(super) fn walking_distance(&self, from: Pos) -> Option<usize> {
        self.to_exit.get(from)
    }

    /// Returns the cost of one call of [`EscapeSearch::probe`] in this maze.
    pub(super) fn probe_cost(maze: &Maze) -> u32 {
        let flooded = if maze.chase == Chase::Astar { maze.size.area() as u32 } else { 0 };
        let per_chaser = WORK_PER_CHASER + flooded / FLOODED_CELLS_PER_WORK;
        WORK_PER_TURN + per_chaser * maze.chasers.len() as u32
    }

    /// Tries one more move, and returns the result if the search has ended. It must not be called
    /// again after that.
    pub(super) fn probe(&mut self) -> Option<SearchResult> {
        let has_room = self.nodes.len() < MAX_NODES && self.spent < MAX_WORK;
        let Some(chosen) = self.next_move().filter(|_| has_room) else {
            return Some(SearchResult::NoneFound);
        };
        let mut maze = self.maze.clone();
        maze.turn(chosen);
        self.spent += Self::probe_cost(&maze);
        let end = maze.end();
        if end == Some(MazeEnd::Caught) {
            return None;
        }
        let (parent, turns) = (self.current, self.node(self.current).turns + 1);
        let next = SearchNode { snapshot: MazeSnapshot::of(&maze), turns, parent, chosen };
        self.has_escaped = end.is_some();
        if self.has_escaped {
            self.nodes.push(next);
        } else {
            self.add_node(next, &maze);
        }
        self.has_escaped.then_some(SearchResult::WayOut)
    }

    /// Returns the moves of the way out or, if none was found, of the longest survival. They come
    /// in reverse order.
    pub(super) fn best_moves(&self) -> impl Iterator<Item = MazeMove> {
        let escape = self.nodes.last().filter(|_| self.has_escaped);
        let end = escape.or_else(|| self.nodes.iter().max_by_key(|node| node.turns));
        let best_moves = core::iter::successors(end, |node| Some(self.node(node.parent)));
        best_moves.take_while(|node| node.turns > 0).map(|node| node.chosen)
    }

    fn node(&self, index: u16) -> &SearchNode {
        &self.nodes[usize::from(index)]
    }

    /// Makes `target` the current node. The maze is updated by flipping the obstacle changes along
    /// the path between the two nodes in the search tree.
    fn go_to(&mut self, target: u16) {
        let mut ends = [self.current, target];
        while ends[0] != ends[1] {
            // A node always has a higher index than its ancestors.
            let later = usize::from(ends[1] > ends[0]);
            let node = &self.nodes[usize::from(ends[later])];
            node.snapshot.flip_changes(&mut self.maze);
            ends[later] = node.parent;
        }
        self.nodes[usize::from(target)].snapshot.place_walkers(&mut self.maze);
        self.current = target;
    }

    /// Returns the moves that lead straight to an exit: along a clear path if there is one, and
    /// otherwise through the obstacles.
    pub(super) fn direct_moves(&self, maze: &Maze) -> impl Iterator<Item = MazeMove> {
        let from = maze.player.at;
        let is_nearer = move |to| match self.walking_distance(from) {
            Some(_) => self.to_exit.downhill(from).any(|nearer| nearer == to),
            None => maze.exit_distance(to) < maze.exit_distance(from),
        };
        (maze.topology().exits(from).filter(move |&(_, to)| is_nearer(to))).map(|(dir, to)| {
            if maze.is_obstacle(to) { MazeMove::Destroy } else { MazeMove::Step(dir) }
        })
    }

    fn next_move(&mut self) -> Option<MazeMove> {
        while self.untried.is_empty() {
            let Reverse((_, best)) = self.frontier.pop()?;
            self.go_to(best);
            let maze = &self.maze;
            self.untried = match self.move_set {
                MoveSet::Direct => self.direct_moves(maze).collect(),
                MoveSet::All => {
                    let open = maze.topology().exits(maze.player.at);
                    let steps = open.filter(|&(_, to)| !maze.is_obstacle(to));
                    let others = [MazeMove::Wait, MazeMove::Destroy, MazeMove::Build];
                    steps.map(|(dir, _)| MazeMove::Step(dir)).chain(others).collect()
                }
            };
        }
        self.untried.pop_at(0)
    }

    /// Adds a node to the search, unless an equivalent one has been seen. `maze` is the node's
    /// position, one turn after the current node's.
    fn add_node(&mut self, mut node: SearchNode, maze: &Maze) {
        let slot = (node.snapshot.key_hash(maze) >> (u64::BITS - SEEN_BITS)) as usize;
        let seen = self.nodes.get(usize::from(self.seen[slot]));
        if seen.is_some_and(|seen| seen.snapshot.is_like(&node.snapshot)) {
            return;
        }
        node.snapshot.note_changes(&self.maze, maze);
        let by_digging = TURNS_PER_DUG_CELL * maze.exit_distance(maze.player.at);
        let to_go =
            self.walking_distance(maze.player.at).map_or(by_digging, |steps| steps.min(by_digging));
        self.seen[slot] = self.nodes.len() as u16;
        self.frontier
            .push(Reverse((node.turns + (HEURISTIC_WEIGHT * to_go) as u16, self.seen[slot])));
        self.nodes.push(node);
    }
}
