//! The computer player for large boards, which travels along each row and column in only one
//! direction.
//!
//! Even rows lead right and odd rows lead left. Even columns lead up and odd columns lead down.
//! Each cell then has two exits. One diagonal neighbour, its *partner*, has exits to the same two
//! cells, so in a tour the partners use one exit each.
//!
//! If two partners on the same cycle swap exits, the cycle splits in two. If they are on different
//! cycles, the cycles merge. A short cut is therefore one swap. It is safe if a second swap,
//! between free cells, merges the part that was cut off back into the tour.

use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};

use super::super::rules::Snake;
use crate::builtin::kit::grid::{Grid, Topology};
use crate::engine::Work;

/// Pays for one search for the apple and one walk round a cycle. Each may cover the whole board.
const WORK_PER_CELL: u32 = 6;

pub(crate) struct LargeBoardPlayer {
    topology: Topology,
    /// Whether the tour leaves each cell along its row, rather than its column. Partners always
    /// have the same value.
    leaves_along_row: Grid<bool>,
    /// Scratch space: first the cells that the search has visited, then those of the cycle that was
    /// cut off.
    marked: Grid<bool>,
    queue: Vec<QueuedCell>,
    /// The current apple, and the number of steps taken since it appeared.
    target: (Option<Pos>, usize),
}

#[derive(Clone, Copy)]
struct QueuedCell {
    at: Pos,
    steps: usize,
    /// Whether the path to this cell left the head along its row.
    began_along_row: bool,
}

impl LargeBoardPlayer {
    /// The initial tour runs along every row, and returns upwards through the last two columns.
    pub(super) fn new(topology: Topology) -> Self {
        let size @ Size { rows, cols } = topology.size;
        let mut leaves_along_row = Grid::new(size, true);
        for row in (0..rows).step_by(2) {
            leaves_along_row[Pos::new(row, cols - 1)] = false;
            leaves_along_row[Pos::new(row + 1, 0)] = false;
            leaves_along_row[Pos::new(row, cols - 2)] = row == 0;
            leaves_along_row[Pos::new(row + 1, cols - 1)] = row + 2 == rows;
        }
        let (marked, queue) = (Grid::new(size, false), Vec::with_capacity(size.area()));
        Self { topology, leaves_along_row, marked, queue, target: (None, 0) }
    }

    /// Returns the next direction, or `None` if `work` ran out.
    pub(super) fn think(&mut self, snake: &Snake, work: &mut Work) -> Option<Dir> {
        let (head, area) = (snake.head(), self.topology.size.area());
        if !work.spend(WORK_PER_CELL * area as u32) {
            return None;
        }
        let steps = if self.target.0 == snake.apple() { self.target.1 + 1 } else { 0 };
        self.target = (snake.apple(), steps);
        // Short cuts could go round in circles, so they stop after `area` steps. The tour itself
        // always reaches the apple.
        if steps < area && self.shortest_path_start(snake) == Some(!self.leaves_along_row[head]) {
            self.cut_if_safe(snake);
        }
        Some(exit_direction(head, self.leaves_along_row[head]))
    }

    /// Finds a shortest path to the apple by breadth-first search, and returns whether it starts
    /// along the head's row. The path may use cells that the tail will have left by then.
    fn shortest_path_start(&mut self, snake: &Snake) -> Option<bool> {
        self.marked.fill(false);
        self.queue.clear();
        self.queue.push(QueuedCell { at: snake.head(), steps: 0, began_along_row: false });
        let mut next = 0;
        while let Some(&QueuedCell { at, steps, began_along_row }) = self.queue.get(next) {
            next += 1;
            if Some(at) == snake.apple() {
                return Some(began_along_row);
            }
            let may_swap =
                self.partner(at).is_some_and(|other| snake.steps_until_free(other) <= steps);
            let now = self.leaves_along_row[at];
            for along_row in [now, !now].into_iter().take(1 + usize::from(may_swap)) {
                if let Some(to) = self.topology.step(at, exit_direction(at, along_row))
                    && to != snake.head()
                    && snake.steps_until_free(to) <= steps + 1
                    && !core::mem::replace(&mut self.marked[to], true)
                {
                    let began_along_row = if steps == 0 { along_row } else { began_along_row };
                    self.queue.push(QueuedCell { at: to, steps: steps + 1, began_along_row });
                }
            }
        }
        None
    }

    /// Switches the head to its other exit, if the cells that this cuts off can be merged back into
    /// the tour. The head's partner must be free.
    fn cut_if_safe(&mut self, snake: &Snake) {
        let head = snake.head();
        let Some(partner) = self.partner(head) else { return };
        self.swap(head);
        self.marked.fill(false);
        let mut at = partner;
        while !core::mem::replace(&mut self.marked[at], true) {
            at = self.after(at);
        }
        let can_join = |&at: &Pos| {
            self.partner(at)
                .is_some_and(|other| !self.marked[other] && snake.steps_until_free(other) == 0)
        };
        let mut cut_off = core::iter::successors(Some(self.after(partner)), |&at| {
            (at != partner).then(|| self.after(at))
        });
        self.swap(cut_off.find(can_join).unwrap_or(head));
    }

    fn swap(&mut self, at: Pos) {
        for cell in self.partner(at).into_iter().chain([at]) {
            self.leaves_along_row[cell] = !self.leaves_along_row[cell];
        }
    }

    fn after(&self, at: Pos) -> Pos {
        let next = self.topology.step(at, exit_direction(at, self.leaves_along_row[at]));
        next.expect("a tour stays on the board")
    }

    /// Returns the cell that shares both exits with `at`, or `None` if one exit leads into a wall.
    fn partner(&self, at: Pos) -> Option<Pos> {
        self.topology
            .step(self.topology.step(at, exit_direction(at, true))?, exit_direction(at, false))
    }
}

fn exit_direction(at: Pos, along_row: bool) -> Dir {
    match along_row {
        true if at.row.is_multiple_of(2) => Dir::RIGHT,
        true => Dir::LEFT,
        false if at.col.is_multiple_of(2) => Dir::UP,
        false => Dir::DOWN,
    }
}
