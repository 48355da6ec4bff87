//! The computer player for the 8x8 board. It takes the best route to each apple that leaves it a
//! tour.

use dot64_core::{Dir, Pos, Size};

use super::super::rules::Snake;
use super::bitboard::{CellIndex, EdgeRule};
use super::planner::{CellPath, RoutePlanner};
use crate::builtin::kit::grid::Topology;
use crate::engine::{Limits, Work};

pub(super) const BOARD: Size = Size::square(8);

pub(crate) struct SmallBoardPlayer {
    edges: EdgeRule,
    /// The remaining cells of the route to the apple.
    route: CellPath,
    /// The cells that will be free at the end of the route, in the order of a tour.
    tour: CellPath,
    planner: Option<RoutePlanner>,
    limits: Limits,
}

impl SmallBoardPlayer {
    pub(super) fn new(snake: &Snake, limits: Limits) -> Self {
        let wraps = snake.topology() == Topology::torus(BOARD);
        let edges = if wraps { EdgeRule::Wrap } else { EdgeRule::Walls };
        let lap = core::iter::successors(Some(snake.head()), |&at| BOARD.step(at, first_tour(at)));
        let tour = lap.skip(1).take_while(|&at| !snake.covers(at)).map(cell).collect();
        Self { edges, route: CellPath::new(), tour, planner: None, limits }
    }

    /// Returns the next direction, or `None` if `work` ran out.
    pub(super) fn think(&mut self, snake: &Snake, work: &mut Work) -> Option<Dir> {
        if self.route.is_empty() {
            let apple = cell(snake.apple()?);
            let planner = self.planner.get_or_insert_with(|| {
                let body: CellPath = snake.body().map(cell).collect();
                let behind = snake.topology().step(snake.head(), snake.heading().reversed());
                let behind = behind.expect("the snake came from there");
                RoutePlanner::new(self.edges, &body, cell(behind), &self.tour, apple)
            });
            let plan = planner.advance(work, self.limits)?;
            (self.route, self.tour) = (plan.route.clone(), plan.tour.clone());
            self.planner = None;
        }
        let next = self.route.remove(0);
        snake.topology().direction(snake.head(), BOARD.position(next.into()))
    }
}

fn cell(at: Pos) -> CellIndex {
    BOARD.index(at) as CellIndex
}

/// Returns the direction in which the initial tour leaves `at`. That tour zigzags up the rows and
/// returns down the last column. A new snake of any length lies on it.
fn first_tour(at: Pos) -> Dir {
    const LAST: usize = BOARD.cols - 1;
    match (at.row % 2, at.col) {
        (_, LAST) if at.row < LAST => Dir::DOWN,
        (0, col) if col + 1 < LAST || at.row == 0 => Dir::RIGHT,
        (1, 1..) => Dir::LEFT,
        _ => Dir::UP,
    }
}
