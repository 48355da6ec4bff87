//! The rules of Lines.

use dot64_core::{Dir, Pos, Size};
use rand::RngExt;

use crate::builtin::kit::grid::{Grid, Topology, choose_cell};
use crate::engine::Rng;

/// The colour of a ball, numbered from 1.
pub(super) type BallColour = u8;
pub(super) type BallGrid = Grid<Option<BallColour>>;

pub(super) const MAX_COLOURS: usize = 7;
pub(super) const LINE_LENGTH: usize = 5;
pub(super) const ARRIVALS: usize = 3;
const STARTING_BALLS: usize = 5;

pub(super) struct LinesBoard {
    pub(super) balls: BallGrid,
    /// The balls that are about to vanish.
    marked: Grid<bool>,
    colours: BallColour,
    score: usize,
}

impl LinesBoard {
    pub(super) fn empty(size: Size, colours: BallColour) -> Self {
        Self { balls: Grid::new(size, None), marked: Grid::new(size, false), colours, score: 0 }
    }

    /// Creates a board with its starting balls, which never form a line.
    pub(super) fn dealt(size: Size, colours: BallColour, rng: &mut Rng) -> Self {
        loop {
            let mut board = Self::empty(size, colours);
            let mut makes_line = |_| board.add_ball(rng).is_some_and(|at| board.mark_lines(at));
            if !(0..STARTING_BALLS).any(&mut makes_line) {
                return board;
            }
        }
    }

    /// Returns how cells are connected for a moving ball, which can also move diagonally.
    pub(super) fn topology(&self) -> Topology {
        Topology::bounded(self.balls.size()).with_diagonals()
    }

    /// Adds a ball of a random colour on a random free cell. Returns that cell, or `None` if the
    /// board is full.
    pub(super) fn add_ball(&mut self, rng: &mut Rng) -> Option<Pos> {
        let at = choose_cell(self.balls.size(), rng, |at| self.is_free(at))?;
        self.balls[at] = Some(rng.random_range(1..=self.colours));
        Some(at)
    }

    pub(super) fn shift(&mut self, from: Pos, to: Pos) {
        self.balls[to] = self.balls[from].take();
    }

    /// Marks every line of five or more through the ball at `at`. Returns whether there is one.
    pub(super) fn mark_lines(&mut self, at: Pos) -> bool {
        for axis in Dir::AXES {
            let run = self.balls.size().run(at, axis, |cell| self.balls[cell] == self.balls[at]);
            if run.len() >= LINE_LENGTH {
                run.for_each(|cell| self.marked[cell] = true);
            }
        }
        self.marked[at]
    }

    pub(super) fn clear_marked(&mut self) {
        for at in self.balls.size().positions() {
            if core::mem::take(&mut self.marked[at]) {
                self.balls[at] = None;
                self.score += 1;
            }
        }
    }

    pub(super) fn is_marked(&self, at: Pos) -> bool {
        self.marked[at]
    }

    pub(super) fn is_free(&self, at: Pos) -> bool {
        self.balls[at].is_none()
    }

    pub(super) fn is_full(&self) -> bool {
        self.balls.iter().all(|(_, ball)| ball.is_some())
    }

    pub(super) fn score(&self) -> usize {
        self.score
    }
}
