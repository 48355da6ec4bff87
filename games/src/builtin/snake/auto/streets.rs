//! The player for large boards, which treats rows and columns as one-way streets.
//!
//! Even rows lead right and odd rows left; even columns lead up and odd ones down. Each cell then
//! has two exits, and shares both with one diagonal neighbour, its partner. A tour gives one to
//! each. When partners on one loop swap their exits, the loop splits in two; when partners on two
//! loops do, the loops join. So a short cut is one swap, and it is safe if another swap, among free
//! cells, takes the part that was cut off back into the tour.

use alloc::vec::Vec;

use super::super::rules::Snake;
use crate::builtin::kit::grid::{Grid, Topology};
use crate::engine::Work;
use dot64_core::{Dir, Pos, Size};

/// A search for the apple and a walk round a loop, at worst over the whole board.
const WORK_PER_CELL: u32 = 6;

pub(super) struct Streets {
    topology: Topology,
    /// Whether the tour leaves a cell along its row. Partners agree.
    goes_across: Grid<bool>,
    /// Of the search, and then of the loop.
    marked: Grid<bool>,
    queue: Vec<Visit>,
    /// The apple, and the steps taken for it.
    hunt: (Option<Pos>, usize),
}

#[derive(Clone, Copy)]
struct Visit {
    at: Pos,
    steps: usize,
    /// How the way here left the head.
    began_across: bool,
}

impl Streets {
    /// The first tour runs along every row, and comes back up through the last two columns.
    pub(super) fn new(topology: Topology) -> Self {
        let size @ Size { rows, cols } = topology.size;
        let mut goes_across = Grid::new(size, true);
        for row in (0..rows).step_by(2) {
            goes_across[Pos::new(row, cols - 1)] = false;
            goes_across[Pos::new(row + 1, 0)] = false;
            goes_across[Pos::new(row, cols - 2)] = row == 0;
            goes_across[Pos::new(row + 1, cols - 1)] = row + 2 == rows;
        }
        let (marked, queue) = (Grid::new(size, false), Vec::with_capacity(size.area()));
        Self { topology, goes_across, marked, queue, hunt: (None, 0) }
    }

    /// `None` if the work ran out.
    pub(super) fn think(&mut self, snake: &Snake, work: &mut Work) -> Option<Dir> {
        let (head, area) = (snake.head(), self.topology.size.area());
        if !work.spend(WORK_PER_CELL * area as u32) {
            return None;
        }
        let steps = if self.hunt.0 == snake.apple() { self.hunt.1 + 1 } else { 0 };
        self.hunt = (snake.apple(), steps);
        // Short cuts might lead round in circles, but the tour itself is sure to pass the apple.
        if steps < area && self.shortest_way(snake) == Some(!self.goes_across[head]) {
            self.cut_if_safe(snake);
        }
        Some(street(head, self.goes_across[head]))
    }

    /// Whether it begins along the head's row. It counts on the cells that the tail will have left.
    fn shortest_way(&mut self, snake: &Snake) -> Option<bool> {
        self.marked.fill(false);
        self.queue.clear();
        self.queue.push(Visit { at: snake.head(), steps: 0, began_across: false });
        let mut next = 0;
        while let Some(&Visit { at, steps, began_across }) = self.queue.get(next) {
            next += 1;
            if Some(at) == snake.apple() {
                return Some(began_across);
            }
            let may_swap = self.partner(at).is_some_and(|other| snake.stays(other) <= steps);
            let now = self.goes_across[at];
            for across in [now, !now].into_iter().take(1 + usize::from(may_swap)) {
                if let Some(to) = self.topology.step(at, street(at, across))
                    && to != snake.head()
                    && snake.stays(to) <= steps + 1
                    && !core::mem::replace(&mut self.marked[to], true)
                {
                    let began_across = if steps == 0 { across } else { began_across };
                    self.queue.push(Visit { at: to, steps: steps + 1, began_across });
                }
            }
        }
        None
    }

    /// Gives the head its other exit. Its partner must be free.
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
            self.partner(at).is_some_and(|other| !self.marked[other] && snake.stays(other) == 0)
        };
        let mut cut_off = core::iter::successors(Some(self.after(partner)), |&at| {
            (at != partner).then(|| self.after(at))
        });
        self.swap(cut_off.find(can_join).unwrap_or(head));
    }

    fn swap(&mut self, at: Pos) {
        for cell in self.partner(at).into_iter().chain([at]) {
            self.goes_across[cell] = !self.goes_across[cell];
        }
    }

    fn after(&self, at: Pos) -> Pos {
        let next = self.topology.step(at, street(at, self.goes_across[at]));
        next.expect("a tour stays on the board")
    }

    /// `None` for a cell with one exit into a wall.
    fn partner(&self, at: Pos) -> Option<Pos> {
        self.topology.step(self.topology.step(at, street(at, true))?, street(at, false))
    }
}

fn street(at: Pos, across: bool) -> Dir {
    match across {
        true if at.row.is_multiple_of(2) => Dir::RIGHT,
        true => Dir::LEFT,
        false if at.col.is_multiple_of(2) => Dir::UP,
        false => Dir::DOWN,
    }
}
