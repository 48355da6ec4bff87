//! The rules of Snake.

use alloc::collections::VecDeque;

use dot64_core::{Dir, Pos};

use crate::builtin::kit::grid::{Grid, Topology, choose_cell};
use crate::engine::Rng;

/// Further turns are dropped, because a longer queue would lag too far behind the player.
const MAX_QUEUED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SnakeEnd {
    Wall,
    Bite,
    Filled,
}

pub(super) struct Snake {
    topology: Topology,
    /// The cells of the snake, head first. There is always at least one.
    body: VecDeque<Pos>,
    /// The number of cells entered so far. `entered` holds, for each cell, the value that this had
    /// when the head last entered it.
    clock: usize,
    entered: Grid<usize>,
    heading: Dir,
    turns: VecDeque<Dir>,
    apple: Option<Pos>,
    eaten: usize,
    end: Option<SnakeEnd>,
    rng: Rng,
}

impl Snake {
    pub(super) fn new(topology: Topology, length: usize, mut rng: Rng) -> Self {
        let size = topology.size;
        // The snake starts on an even row, because the computer's initial tour leads right on
        // those.
        let start = Pos::new(size.rows / 4 * 2, size.cols / 2 - 1);
        let mut body = VecDeque::with_capacity(size.area());
        body.extend([start].into_iter().chain(size.ray(start, Dir::LEFT)).take(length));
        let mut entered = Grid::new(size, 0);
        (1..).zip(body.iter().rev()).for_each(|(clock, &at)| entered[at] = clock);
        let apple = choose_cell(size, &mut rng, |at| entered[at] == 0);
        let turns = VecDeque::with_capacity(MAX_QUEUED);
        Self {
            topology,
            body,
            clock: length,
            entered,
            heading: Dir::RIGHT,
            turns,
            apple,
            eaten: 0,
            end: None,
            rng,
        }
    }

    /// Queues a turn. It is checked against the last queued turn rather than the current heading,
    /// so that two quick key presses cannot reverse the snake.
    pub(super) fn turn(&mut self, dir: Dir) {
        let last = self.turns.back().copied().unwrap_or(self.heading);
        if dir != last && dir != last.reversed() && self.turns.len() < MAX_QUEUED {
            self.turns.push_back(dir);
        }
    }

    pub(super) fn step(&mut self) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        match self.topology.step(self.head(), self.heading) {
            None => self.end = Some(SnakeEnd::Wall),
            Some(to) if self.covers(to) && self.body.back() != Some(&to) => {
                self.end = Some(SnakeEnd::Bite)
            }
            Some(to) => self.enter(to),
        }
    }

    fn enter(&mut self, to: Pos) {
        let eats = self.apple == Some(to);
        if !eats {
            self.body.pop_back();
        }
        self.body.push_front(to);
        self.clock += 1;
        self.entered[to] = self.clock;
        if eats {
            self.eaten += 1;
            let left = self.clock - self.length();
            self.apple =
                choose_cell(self.topology.size, &mut self.rng, |at| self.entered[at] <= left);
            self.end = self.apple.is_none().then_some(SnakeEnd::Filled);
        }
    }

    pub(super) fn head(&self) -> Pos {
        self.body[0]
    }

    /// Iterates over the snake's cells from the tail to the head.
    pub(super) fn body(&self) -> impl Iterator<Item = Pos> {
        self.body.iter().rev().copied()
    }

    pub(super) fn topology(&self) -> Topology {
        self.topology
    }

    pub(super) fn heading(&self) -> Dir {
        self.heading
    }

    pub(super) fn covers(&self, at: Pos) -> bool {
        self.steps_until_free(at) > 0
    }

    /// Returns the number of steps until the snake has left a cell, if it does not eat. That is 1
    /// for the tail and 0 for a free cell.
    pub(super) fn steps_until_free(&self, at: Pos) -> usize {
        self.entered[at].saturating_sub(self.clock - self.length())
    }

    pub(super) fn length(&self) -> usize {
        self.body.len()
    }

    pub(super) fn apple(&self) -> Option<Pos> {
        self.apple
    }

    pub(super) fn eaten(&self) -> usize {
        self.eaten
    }

    pub(super) fn end(&self) -> Option<SnakeEnd> {
        self.end
    }
}
