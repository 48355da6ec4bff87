//! The rules of one round: two riders move at the same time, and each leaves a trail that nobody
//! may cross.

use alloc::vec::Vec;

use crate::prelude::*;

/// The steps up, down, left and right.
pub(super) const DIRECTIONS: [Point; 4] =
    [Point::new(0, -1), Point::new(0, 1), Point::new(-1, 0), Point::new(1, 0)];

#[derive(Clone, Copy, Default)]
pub(super) struct Rider {
    pub(super) at: Point,
    pub(super) heading: Point,
    pub(super) has_crashed: bool,
    /// A queue of turns, one for each step, so that two quick key presses both count.
    turns: [Option<Point>; 2],
}

impl Rider {
    /// Queues a turn. Returns false if it is not a turn to the left or right, or if the queue is
    /// full.
    pub(super) fn steer(&mut self, way: Point) -> bool {
        let (last, free) = match &mut self.turns {
            [free @ None, _] => (self.heading, free),
            [Some(first), free @ None] => (*first, free),
            _ => return false,
        };
        *free = (way != last && way != -last).then_some(way);
        free.is_some()
    }
}

#[derive(Default)]
pub(super) struct Arena {
    pub(super) width: i32,
    pub(super) height: i32,
    wraps: bool,
    /// The side whose trail is on each cell, in reading order.
    trails: Vec<Option<u8>>,
    pub(super) riders: [Rider; 2],
}

impl Arena {
    pub(super) fn new(width: i32, height: i32, wraps: bool) -> Self {
        let trails = alloc::vec![None; (width * height) as usize];
        Self { width, height, wraps, trails, riders: Default::default() }
    }

    /// Starts a round. The first rider starts on the left in `row`, and the second at the opposite
    /// point of the arena. Each has one cell of trail, which shows where it is heading.
    pub(super) fn line_up(&mut self, row: i32) {
        self.trails.fill(None);
        let first = Point::new(self.width / 16, row);
        let second = Point::new(self.width - 1, self.height - 1) - first;
        for (side, tail, heading) in [(0, first, DIRECTIONS[3]), (1, second, DIRECTIONS[2])] {
            self.riders[side] = Rider { heading, ..Rider::default() };
            self.enter(side, tail);
            self.enter(side, tail + heading);
        }
    }

    fn enter(&mut self, side: usize, cell: Point) {
        let index = self.index(cell);
        (self.riders[side].at, self.trails[index]) = (cell, Some(side as u8));
    }

    pub(super) fn index(&self, cell: Point) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub(super) fn trail_at(&self, cell: Point) -> Option<usize> {
        self.trails[self.index(cell)].map(usize::from)
    }

    /// Returns the next cell in this direction, if it is free.
    pub(super) fn next(&self, from: Point, way: Point) -> Option<Point> {
        let mut to = from + way;
        if to.x < 0 || to.x >= self.width || to.y < 0 || to.y >= self.height {
            let around = Point::new(to.x.rem_euclid(self.width), to.y.rem_euclid(self.height));
            to = self.wraps.then_some(around)?;
        }
        self.trail_at(to).is_none().then_some(to)
    }

    /// Moves both riders at once. If they head for the same cell, both crash.
    pub(super) fn step(&mut self) {
        for rider in &mut self.riders {
            rider.heading = rider.turns[0].unwrap_or(rider.heading);
            rider.turns = [rider.turns[1], None];
        }
        let cells = self.riders.map(|rider| self.next(rider.at, rider.heading));
        for (side, cell) in cells.into_iter().enumerate() {
            match cell {
                Some(cell) if cells[0] != cells[1] => self.enter(side, cell),
                _ => self.riders[side].has_crashed = true,
            }
        }
    }
}
