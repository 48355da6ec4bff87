//! The pieces, the well, and how a piece falls in it.

use crate::prelude::*;

pub(super) const LEFT: Point = Point::new(-1, 0);
pub(super) const RIGHT: Point = Point::new(1, 0);
pub(super) const DOWN: Point = Point::new(0, 1);

/// Each turns within a square as wide as itself.
pub(super) const SHAPES: [Sprite; 7] = [
    Sprite::new(&["....", "####"]),
    Sprite::new(&["##", "##"]),
    Sprite::new(&[".#.", "###"]),
    Sprite::new(&[".##", "##."]),
    Sprite::new(&["##.", ".##"]),
    Sprite::new(&["#..", "###"]),
    Sprite::new(&["..#", "###"]),
];

/// Where a piece tries to go when it turns, in this order. Only the long one goes two cells.
const KICKS: [(i32, i32); 10] =
    [(0, 0), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -1), (2, 0), (-2, 0), (0, -2)];

/// Rows above the top, where a piece starts and may turn.
const HEADROOM: i32 = 4;
const MAX_ROWS: usize = 20 + HEADROOM as usize;
const MAX_COLS: usize = 10;

/// How long a piece rests before it sticks.
pub(super) const LOCK_TICKS: u32 = 30;
/// How often a move may start that time afresh, or a turn lift the piece.
const REPRIEVES: u32 = 10;

/// An index into [`SHAPES`].
pub(super) type Kind = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Piece {
    pub(super) kind: Kind,
    corner: Point,
    /// From the corner.
    offsets: [Point; 4],
}

impl Piece {
    pub(super) fn cells(self) -> [Point; 4] {
        self.offsets.map(|offset| self.corner + offset)
    }

    fn side(self) -> i32 {
        SHAPES[usize::from(self.kind)].size().width as i32
    }

    fn moved(self, by: Point) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    fn turned(self, is_clockwise: bool) -> Self {
        let last = self.side() - 1;
        let turn = |Point { x, y }| if is_clockwise { (last - y, x) } else { (y, last - x) };
        Self { offsets: self.offsets.map(|offset| turn(offset).into()), ..self }
    }
}

/// Deals all seven pieces in a random order, and then all seven again.
#[derive(Default)]
pub(super) struct Bag {
    kinds: [Kind; 7],
    left: usize,
}

impl Bag {
    /// `random` gives a number below the one that it is given.
    pub(super) fn deal(&mut self, random: impl FnOnce(i32) -> i32) -> Kind {
        if self.left == 0 {
            *self = Self { kinds: [0, 1, 2, 3, 4, 5, 6], left: 7 };
        }
        self.kinds.swap(random(self.left as i32) as usize, self.left - 1);
        self.left -= 1;
        self.kinds[self.left]
    }
}

/// What has landed. Row 0 is the top one that counts.
#[derive(Clone, Default)]
pub(super) struct Well {
    pub(super) width: i32,
    pub(super) height: i32,
    rows: [[Option<Kind>; MAX_COLS]; MAX_ROWS],
}

impl Well {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(super) fn row(&self, y: i32) -> &[Option<Kind>] {
        &self.rows[(y + HEADROOM) as usize][..self.width as usize]
    }

    pub(super) fn is_full(&self, y: i32) -> bool {
        self.row(y).iter().all(Option::is_some)
    }

    pub(super) fn is_empty(&self, y: i32) -> bool {
        self.row(y).iter().all(Option::is_none)
    }

    pub(super) fn has_overflowed(&self) -> bool {
        (-HEADROOM..0).any(|y| !self.is_empty(y))
    }

    pub(super) fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|Point { x, y }| {
            let is_inside = (0..self.width).contains(&x) && (-HEADROOM..self.height).contains(&y);
            is_inside && self.row(y)[x as usize].is_none()
        })
    }

    /// A piece starts above the top. It comes into sight at once, unless that could trap it.
    pub(super) fn enter(&self, kind: Kind) -> Piece {
        let mut piece = Piece { kind, ..Piece::default() };
        let dots = SHAPES[usize::from(kind)].points(Point::zero());
        piece.offsets.iter_mut().zip(dots).for_each(|(offset, dot)| *offset = dot);
        piece.corner = Point::new((self.width - piece.side()) / 2, -2);
        let rows = if self.is_empty(0) && self.is_empty(1) { 2 } else { 1 };
        self.shifted(piece, DOWN * rows).unwrap_or(piece)
    }

    pub(super) fn shifted(&self, piece: Piece, by: Point) -> Option<Piece> {
        Some(piece.moved(by)).filter(|&moved| self.fits(moved))
    }

    pub(super) fn turned(&self, piece: Piece, is_clockwise: bool) -> Option<Piece> {
        let (turned, mirror) = (piece.turned(is_clockwise), if is_clockwise { 1 } else { -1 });
        let mut kicks = KICKS.iter().filter(|(x, y)| x.abs().max(y.abs()) <= piece.side() / 2);
        kicks.find_map(|&(x, y)| self.shifted(turned, Point::new(x * mirror, y)))
    }

    pub(super) fn dropped(&self, mut piece: Piece) -> Piece {
        while let Some(lower) = self.shifted(piece, DOWN) {
            piece = lower;
        }
        piece
    }

    pub(super) fn add(&mut self, piece: Piece) {
        for Point { x, y } in piece.cells() {
            self.rows[(y + HEADROOM) as usize][x as usize] = Some(piece.kind);
        }
    }

    pub(super) fn full_rows(&self) -> usize {
        (-HEADROOM..self.height).filter(|&y| self.is_full(y)).count()
    }

    pub(super) fn clear_full_rows(&mut self) {
        for y in -HEADROOM..self.height {
            if self.is_full(y) {
                self.rows[..=(y + HEADROOM) as usize].rotate_right(1);
                self.rows[0] = [None; MAX_COLS];
            }
        }
    }
}

/// The piece in play, with its clocks.
#[derive(Default)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    pub(super) age: u32,
    hanging: u32,
    resting: u32,
    reprieves: u32,
}

impl Falling {
    pub(super) fn new(piece: Piece) -> Self {
        Self { piece, reprieves: REPRIEVES, ..Self::default() }
    }

    pub(super) fn shift(&mut self, well: &Well, by: Point) {
        if let Some(piece) = well.shifted(self.piece, by) {
            self.move_to(well, piece);
        }
    }

    pub(super) fn turn(&mut self, well: &Well, is_clockwise: bool) {
        if let Some(piece) = well.turned(self.piece, is_clockwise) {
            self.move_to(well, piece);
        }
    }

    fn move_to(&mut self, well: &Well, piece: Piece) {
        let rise = self.piece.corner.y - piece.corner.y;
        if self.reprieves > 0 && (rise > 0 || self.has_landed(well)) {
            (self.reprieves, self.resting) = (self.reprieves - 1, 0);
        } else if rise > 0 {
            return;
        }
        if rise < 0 {
            self.hanging = 0;
        }
        self.piece = piece;
    }

    fn has_landed(&self, well: &Well) -> bool {
        well.shifted(self.piece, DOWN).is_none()
    }

    /// Lets one tick pass. True once the piece sticks.
    pub(super) fn tick(&mut self, well: &Well, ticks_per_row: u32) -> bool {
        self.age += 1;
        if self.has_landed(well) {
            self.resting += 1;
        } else {
            self.hanging += 1;
            if self.hanging >= ticks_per_row {
                self.shift(well, DOWN);
            }
        }
        self.resting >= LOCK_TICKS
    }
}
