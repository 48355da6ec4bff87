//! The computer as the player: it follows a way out once it sees one, and stays alive until then.

use alloc::vec::Vec;

use super::rules::{Maze, Move};
use super::search::{MAX_POSITIONS, Search, Style, Verdict};
use crate::engine::Work;

/// Turns without a way out, for each cell of the maze's side, before it runs for the exit anyway.
/// A stand-off could otherwise last for ever.
const PATIENCE: usize = 4;

pub(super) struct Auto {
    /// The next move is the last.
    plan: Vec<Move>,
    is_searching: bool,
    turns_at_a_loss: usize,
}

impl Auto {
    pub(super) fn new() -> Self {
        Self { plan: Vec::with_capacity(MAX_POSITIONS), is_searching: false, turns_at_a_loss: 0 }
    }

    pub(super) fn enter_maze(&mut self) {
        self.turns_at_a_loss = 0;
    }

    /// `None` if the work ran out.
    pub(super) fn think(
        &mut self,
        maze: &Maze,
        search: &mut Search,
        work: &mut Work,
    ) -> Option<Move> {
        while self.plan.is_empty() && work.spend(Search::probe_cost(maze)) {
            if !core::mem::replace(&mut self.is_searching, true) {
                search.start(maze, Style::Cunning);
            }
            let Some(verdict) = search.probe() else { continue };
            self.is_searching = false;
            match verdict {
                Verdict::WayOut => self.plan.extend(search.line()),
                Verdict::NoneFound => {
                    self.turns_at_a_loss += 1;
                    let is_patient = self.turns_at_a_loss <= PATIENCE * maze.size.rows;
                    let evasion = search.line().last().filter(|_| is_patient);
                    let dash = search.heedless_moves(maze).next();
                    self.plan.push(evasion.or(dash).unwrap_or(Move::Wait));
                }
            }
        }
        self.plan.pop()
    }
}
