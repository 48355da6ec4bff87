//! Rectangles of pixels, and ways to divide them for a layout.

use embedded_graphics::prelude::Point;

/// A rectangle of pixels. Its width and height are never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn shorter_side(self) -> i32 {
        self.width.min(self.height)
    }

    pub fn is_empty(self) -> bool {
        self.shorter_side() == 0
    }

    pub fn contains(self, at: Point) -> bool {
        (self.x..self.right()).contains(&at.x) && (self.y..self.bottom()).contains(&at.y)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    /// Returns the smallest rectangle that contains both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)
    }

    /// Returns a rectangle of this size with the same centre.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let (left, top) = ((self.width - width) / 2, (self.height - height) / 2);
        Self::new(self.x + left, self.y + top, width, height)
    }

    /// Returns the largest square that fits, centred.
    pub fn square(self) -> Self {
        self.centred(self.shorter_side(), self.shorter_side())
    }

    /// Removes a strip and then a gap from the left side, and returns the strip.
    pub fn cut_left(&mut self, width: i32, gap: i32) -> Self {
        let strip = Self::new(self.x, self.y, width.min(self.width), self.height);
        let taken = (strip.width + gap).min(self.width);
        (self.x, self.width) = (self.x + taken, self.width - taken);
        strip
    }

    pub fn cut_top(&mut self, height: i32, gap: i32) -> Self {
        let strip = Self::new(self.x, self.y, self.width, height.min(self.height));
        let taken = (strip.height + gap).min(self.height);
        (self.y, self.height) = (self.y + taken, self.height - taken);
        strip
    }

    pub fn cut_right(&mut self, width: i32, gap: i32) -> Self {
        let width = width.clamp(0, self.width);
        let strip = Self { x: self.right() - width, width, ..*self };
        self.width = (self.width - width - gap).max(0);
        strip
    }

    pub fn cut_bottom(&mut self, height: i32, gap: i32) -> Self {
        let height = height.clamp(0, self.height);
        let strip = Self { y: self.bottom() - height, height, ..*self };
        self.height = (self.height - height - gap).max(0);
        strip
    }
}

/// Multiplies a length by a factor, and rounds to the nearest pixel.
pub fn scaled(length: i32, factor: f32) -> i32 {
    (length as f32 * factor).round() as i32
}
