//! The court: a wall of bricks, a paddle, and a ball that moves by fractions of a cell.

use super::walls::{COLS, ROWS, WALLS};
use crate::prelude::*;

/// The ball's position is a fixed-point number, with this many units to a cell.
pub(super) const CELL: i32 = 1024;

/// The headings with which the ball leaves the paddle, from its middle to its tip. Each has a
/// length of 100. None is vertical or horizontal, so the ball can reach every brick and always
/// comes back.
const ANGLES: [Point; 4] =
    [Point::new(24, -97), Point::new(45, -89), Point::new(64, -77), Point::new(80, -60)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Collision {
    Brick,
    Paddle,
    Miss,
}

#[derive(Clone, Default)]
pub(super) struct Court {
    pub(super) width: i32,
    pub(super) height: i32,
    /// The number of hits that each brick can still take.
    bricks: [[u8; COLS]; ROWS],
    /// The column of the paddle's left end. The paddle is in the bottom row.
    pub(super) paddle: i32,
    /// The ball's position in fixed-point units.
    ball: Point,
    heading: Point,
}

impl Court {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let mut court = Self { width, height, ..Self::default() };
        court.paddle = (width - court.paddle_width()) / 2;
        court
    }

    pub(super) fn paddle_width(&self) -> i32 {
        2 + self.width / 8
    }

    fn is_low(&self) -> bool {
        self.height < 12
    }

    /// Builds the wall with this number, from 0. After the last wall they start again.
    pub(super) fn build(&mut self, level: usize) {
        let rows = if self.is_low() { 3 } else { ROWS };
        for (bricks, signs) in self.bricks.iter_mut().zip(&WALLS[level % WALLS.len()][..rows]) {
            for (hits, sign) in bricks.iter_mut().zip(signs.bytes()) {
                *hits = sign.saturating_sub(b'0');
            }
        }
    }

    /// Returns the row and column of the brick in a cell, if there is one. A tall court leaves
    /// empty rows above its wall.
    fn brick_at(&self, cell: Point) -> Option<(usize, usize)> {
        let top = if self.is_low() { 0 } else { self.height / 7 };
        let row = usize::try_from(cell.y - top).ok().filter(|&row| row < ROWS)?;
        let col = cell.x as usize * COLS / self.width as usize;
        (self.bricks[row][col] > 0).then_some((row, col))
    }

    pub(super) fn hits_at(&self, cell: Point) -> u8 {
        self.brick_at(cell).map_or(0, |(row, col)| self.bricks[row][col])
    }

    pub(super) fn is_cleared(&self) -> bool {
        self.bricks == [[0; COLS]; ROWS]
    }

    pub(super) fn ball(&self) -> Point {
        self.ball / CELL
    }

    /// Whether the ball is on its way down.
    pub(super) fn is_coming(&self) -> bool {
        self.heading.y > 0
    }

    pub(super) fn move_paddle(&mut self, by: i32) {
        self.paddle = (self.paddle + by).clamp(0, self.width - self.paddle_width());
    }

    /// Puts the ball on the paddle, aimed at the side of the court that has more room.
    pub(super) fn hold_ball(&mut self) {
        let cell = Point::new(self.paddle + self.paddle_width() / 2, self.height - 2);
        let side = if cell.x < self.width / 2 { 1 } else { -1 };
        self.ball = cell * CELL + Point::new(CELL / 2, CELL / 2);
        self.heading = Point::new(side * ANGLES[1].x, ANGLES[1].y);
    }

    /// Moves the ball by `speed` units, which must be at most half a cell. If the ball hits the
    /// paddle, `spin` is added to the x of its heading, so that a rally never repeats itself.
    pub(super) fn step(&mut self, speed: i32, spin: i32) -> Option<Collision> {
        // Move along one axis at a time, so that the ball cannot slip between two bricks that touch
        // at a corner.
        let by = self.heading * speed / 100;
        let mut event = None;
        if !self.fly(Point::new(by.x, 0), &mut event) {
            self.heading.x = -self.heading.x;
        }
        if event.is_none() && !self.fly(Point::new(0, by.y), &mut event) {
            self.heading.y = -self.heading.y;
        }
        let depth = self.ball.y - (self.height - 1) * CELL;
        if depth >= 0 && self.is_coming() && self.bounce(spin) {
            return Some(Collision::Paddle);
        }
        if depth >= CELL / 2 { Some(Collision::Miss) } else { event }
    }

    /// Moves the ball. Returns false if a side, the top or a brick is in the way. Such a brick
    /// takes a hit.
    fn fly(&mut self, by: Point, event: &mut Option<Collision>) -> bool {
        let to = self.ball + by;
        if to.x < 0 || to.x >= self.width * CELL || to.y < 0 {
            return false;
        }
        if let Some((row, col)) = self.brick_at(to / CELL) {
            self.bricks[row][col] -= 1;
            *event = Some(Collision::Brick);
            return false;
        }
        self.ball = to;
        true
    }

    /// Bounces the ball off the paddle, or returns false if it misses. The paddle reaches a little
    /// beyond its visible ends.
    fn bounce(&mut self, spin: i32) -> bool {
        let half = self.paddle_width() * CELL / 2;
        let (offset, reach) = (self.ball.x - (self.paddle * CELL + half), half + CELL / 3);
        let Some(angle) = ANGLES.get((offset.abs() * 4 / reach) as usize) else { return false };
        // From the middle of the paddle the ball continues to the same side. Each end sends it to
        // that end's side.
        let side = if offset.abs() < CELL / 2 { self.heading.x } else { offset }.signum();
        self.heading = Point::new(side * angle.x + spin, angle.y);
        self.ball.y = (self.height - 1) * CELL - 1;
        true
    }
}
