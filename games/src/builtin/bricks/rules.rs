//! The court: a wall of bricks, a paddle, and a ball that moves by fractions of a cell.

use super::walls::{COLS, ROWS, WALLS};
use crate::prelude::*;

/// The ball's place is counted in parts, of which a cell has so many.
pub(super) const CELL: i32 = 1024;

/// Where the ball goes from the paddle, from its middle to its tip. Each is 100 long. None is
/// upright or flat, so the ball gets everywhere and always comes back.
const ANGLES: [Point; 4] =
    [Point::new(24, -97), Point::new(45, -89), Point::new(64, -77), Point::new(80, -60)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Brick,
    Paddle,
    Miss,
}

#[derive(Clone, Default)]
pub(super) struct Court {
    pub(super) width: i32,
    pub(super) height: i32,
    /// The hits that each brick can still take.
    bricks: [[u8; COLS]; ROWS],
    /// Its left end, in the bottom row.
    pub(super) paddle: i32,
    /// In parts.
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

    /// The walls come round again after the last.
    pub(super) fn build(&mut self, level: usize) {
        let rows = if self.is_low() { 3 } else { ROWS };
        for (bricks, signs) in self.bricks.iter_mut().zip(&WALLS[level % WALLS.len()][..rows]) {
            for (hits, sign) in bricks.iter_mut().zip(signs.bytes()) {
                *hits = sign.saturating_sub(b'0');
            }
        }
    }

    /// The row and column of the brick in a cell. A high court has room behind its wall.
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

    /// Lays the ball on the paddle. It will leave towards the wider side.
    pub(super) fn hold_ball(&mut self) {
        let cell = Point::new(self.paddle + self.paddle_width() / 2, self.height - 2);
        let side = if cell.x < self.width / 2 { 1 } else { -1 };
        self.ball = cell * CELL + Point::new(CELL / 2, CELL / 2);
        self.heading = Point::new(side * ANGLES[1].x, ANGLES[1].y);
    }

    /// Moves the ball `speed` parts, which is at most half a cell. If it meets the paddle, `spin`
    /// bends its way by so many hundredths, so that no rally repeats itself.
    pub(super) fn step(&mut self, speed: i32, spin: i32) -> Option<Event> {
        // One axis at a time, so that it never slips between two bricks that touch at a corner.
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
            return Some(Event::Paddle);
        }
        if depth >= CELL / 2 { Some(Event::Miss) } else { event }
    }

    /// False if a side, the top or a brick is in the way.
    fn fly(&mut self, by: Point, event: &mut Option<Event>) -> bool {
        let to = self.ball + by;
        if to.x < 0 || to.x >= self.width * CELL || to.y < 0 {
            return false;
        }
        if let Some((row, col)) = self.brick_at(to / CELL) {
            self.bricks[row][col] -= 1;
            *event = Some(Event::Brick);
            return false;
        }
        self.ball = to;
        true
    }

    /// False if the paddle is not there. It reaches a little beyond its ends.
    fn bounce(&mut self, spin: i32) -> bool {
        let half = self.paddle_width() * CELL / 2;
        let (offset, reach) = (self.ball.x - (self.paddle * CELL + half), half + CELL / 3);
        let Some(angle) = ANGLES.get((offset.abs() * 4 / reach) as usize) else { return false };
        // The middle sends the ball on, and each end sends it to its own side.
        let side = if offset.abs() < CELL / 2 { self.heading.x } else { offset }.signum();
        self.heading = Point::new(side * angle.x + spin, angle.y);
        self.ball.y = (self.height - 1) * CELL - 1;
        true
    }
}
