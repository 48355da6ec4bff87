//! The computer player. It follows a way out as soon as the search finds one, and evades the
//! chasers until then.

use alloc::vec::Vec;

use super::rules::{Maze, MazeMove};
use super::search::{EscapeSearch, MAX_NODES, MoveSet, SearchResult};
use crate::engine::Work;

/// After this many turns without a way out, for each row of the maze, the computer runs straight
/// for the exit. A stalemate could otherwise last for ever.
const MAX_EVASIONS_PER_ROW: usize = 4;

pub(super) struct MazeComputer {
    /// The planned moves in reverse order, so that the next one can be popped.
    plan: Vec<MazeMove>,
    is_searching: bool,
    evasions: usize,
}

impl MazeComputer {
    pub(super) fn new() -> Self {
        Self { plan: Vec::with_capacity(MAX_NODES), is_searching: false, evasions: 0 }
    }

    pub(super) fn enter_maze(&mut self) {
        self.evasions = 0;
    }

    /// Returns the next move, or `None` if `work` ran out.
    pub(super) fn think(
        &mut self,
        maze: &Maze,
        search: &mut EscapeSearch,
        work: &mut Work,
    ) -> Option<MazeMove> {
        while self.plan.is_empty() && work.spend(EscapeSearch::probe_cost(maze)) {
            if !core::mem::replace(&mut self.is_searching, true) {
                search.start(maze, MoveSet::All);
            }
            let Some(result) = search.probe() else { continue };
            self.is_searching = false;
            match result {
                SearchResult::WayOut => self.plan.extend(search.best_moves()),
                SearchResult::NoneFound => {
                    self.evasions += 1;
                    let may_evade = self.evasions <= MAX_EVASIONS_PER_ROW * maze.size.rows;
                    let evasion = search.best_moves().last().filter(|_| may_evade);
                    let dash = search.direct_moves(maze).next();
                    self.plan.push(evasion.or(dash).unwrap_or(MazeMove::Wait));
                }
            }
        }
        self.plan.pop()
    }
}
