//! The player for 8x8. It takes the best short cut to each apple that leaves it a tour.

use super::super::rules::Snake;
use super::cells::{CellIndex, Edges};
use super::planner::{Path, Planner};
use crate::builtin::kit::grid::Topology;
use crate::engine::{Limits, Work};
use dot64_core::{Dir, Pos, Size};

pub(super) const BOARD: Size = Size::square(8);

pub(super) struct Small {
    edges: Edges,
    /// The cells still to enter on the way to the apple.
    route: Path,
    /// The free cells in the order of a tour, as they will be at the end of the route.
    tour: Path,
    planner: Option<Planner>,
    limits: Limits,
}

impl Small {
    pub(super) fn new(snake: &Snake, limits: Limits) -> Self {
        let wraps = snake.topology() == Topology::torus(BOARD);
        let edges = if wraps { Edges::Wrap } else { Edges::Walls };
        let lap = core::iter::successors(Some(snake.head()), |&at| BOARD.step(at, first_tour(at)));
        let tour = lap.skip(1).take_while(|&at| !snake.covers(at)).map(cell).collect();
        Self { edges, route: Path::new(), tour, planner: None, limits }
    }

    /// `None` if the work ran out.
    pub(super) fn think(&mut self, snake: &Snake, work: &mut Work) -> Option<Dir> {
        if self.route.is_empty() {
            let apple = cell(snake.apple()?);
            let planner = self.planner.get_or_insert_with(|| {
                let body: Path = snake.body().map(cell).collect();
                let behind = snake.topology().step(snake.head(), snake.heading().reversed());
                let behind = behind.expect("the snake came from there");
                Planner::new(self.edges, &body, cell(behind), &self.tour, apple)
            });
            let plan = planner.advance(work, self.limits)?;
            (self.route, self.tour) = (plan.route.clone(), plan.tour.clone());
            self.planner = None;
        }
        let next = self.route.remove(0);
        snake.topology().exits(snake.head()).find_map(|(dir, to)| (cell(to) == next).then_some(dir))
    }
}

fn cell(at: Pos) -> CellIndex {
    BOARD.index(at) as CellIndex
}

/// Up the rows in a zigzag and down the last column. The snake starts on it, at any length.
fn first_tour(at: Pos) -> Dir {
    const LAST: usize = BOARD.cols - 1;
    match (at.row % 2, at.col) {
        (_, LAST) if at.row < LAST => Dir::DOWN,
        (0, col) if col + 1 < LAST || at.row == 0 => Dir::RIGHT,
        (1, 1..) => Dir::LEFT,
        _ => Dir::UP,
    }
}
