//! The pieces, the well, and how a piece falls in it.

use crate::prelude::*;

pub(super) const LEFT: Point = Point::new(-1, 0);
pub(super) const RIGHT: Point = Point::new(1, 0);
pub(super) const DOWN: Point = Point::new(0, 1);

/// The seven shapes. Each rotates within a square that is as wide as its sprite.
pub(super) const SHAPES: [Sprite; 7] = [
    Sprite::new(&["....", "####"]),
    Sprite::new(&["##", "##"]),
    Sprite::new(&[".#.", "###"]),
    Sprite::new(&[".##", "##."]),
    Sprite::new(&["##.", ".##"]),
    Sprite::new(&["#..", "###"]),
    Sprite::new(&["..#", "###"]),
];

/// The wall kicks: the offsets that a piece tries, in order, when it turns. Only the long piece
/// moves by two cells.
const KICKS: [(i32, i32); 10] =
    [(0, 0), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -1), (2, 0), (-2, 0), (0, -2)];

/// The number of rows above the top of the well, where a piece starts and may turn.
const HEADROOM: i32 = 4;
const MAX_ROWS: usize = 20 + HEADROOM as usize;
const MAX_COLS: usize = 10;

/// The lock delay: how long a piece rests on the stack before it is fixed there.
pub(super) const LOCK_TICKS: u32 = 30;
/// How many times a move may restart the lock delay, or a turn may lift the piece.
const MAX_LOCK_RESETS: u32 = 10;

/// An index into [`SHAPES`].
pub(super) type PieceKind = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tetromino {
    pub(super) kind: PieceKind,
    corner: Point,
    /// The cells of the piece, relative to `corner`.
    offsets: [Point; 4],
}

impl Tetromino {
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
    kinds: [PieceKind; 7],
    left: usize,
}

impl Bag {
    /// Deals the next piece. `random(n)` must return a number from 0 to `n - 1`.
    pub(super) fn deal(&mut self, random: impl FnOnce(i32) -> i32) -> PieceKind {
        if self.left == 0 {
            *self = Self { kinds: [0, 1, 2, 3, 4, 5, 6], left: 7 };
        }
        self.kinds.swap(random(self.left as i32) as usize, self.left - 1);
        self.left -= 1;
        self.kinds[self.left]
    }
}

/// The pieces that have landed. Row 0 is the top visible row, and the rows above it are negative.
#[derive(Clone, Default)]
pub(super) struct Well {
    pub(super) width: i32,
    pub(super) height: i32,
    rows: [[Option<PieceKind>; MAX_COLS]; MAX_ROWS],
}

impl Well {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(super) fn row(&self, y: i32) -> &[Option<PieceKind>] {
        &self.rows[(y + HEADROOM) as usize][..self.width as usize]
    }

    pub(super) fn is_full(&self, y: i32) -> bool {
        self.row(y).iter().all(Option::is_some)
    }

    fn is_empty(&self, y: i32) -> bool {
        self.row(y).iter().all(Option::is_none)
    }

    pub(super) fn has_overflowed(&self) -> bool {
        (-HEADROOM..0).any(|y| !self.is_empty(y))
    }

    pub(super) fn fits(&self, piece: Tetromino) -> bool {
        piece.cells().into_iter().all(|Point { x, y }| {
            let is_inside = (0..self.width).contains(&x) && (-HEADROOM..self.height).contains(&y);
            is_inside && self.row(y)[x as usize].is_none()
        })
    }

    /// Creates a piece above the top of the well. It moves fully into view at once, unless that
    /// could trap it.
    pub(super) fn enter(&self, kind: PieceKind) -> Tetromino {
        let mut piece = Tetromino { kind, ..Tetromino::default() };
        let dots = SHAPES[usize::from(kind)].points(Point::zero());
        piece.offsets.iter_mut().zip(dots).for_each(|(offset, dot)| *offset = dot);
        piece.corner = Point::new((self.width - piece.side()) / 2, -2);
        let rows = if self.is_empty(0) && self.is_empty(1) { 2 } else { 1 };
        self.shifted(piece, DOWN * rows).unwrap_or(piece)
    }

    pub(super) fn shifted(&self, piece: Tetromino, by: Point) -> Option<Tetromino> {
        Some(piece.moved(by)).filter(|&moved| self.fits(moved))
    }

    pub(super) fn turned(&self, piece: Tetromino, is_clockwise: bool) -> Option<Tetromino> {
        let (turned, mirror) = (piece.turned(is_clockwise), if is_clockwise { 1 } else { -1 });
        let mut kicks = KICKS.iter().filter(|(x, y)| x.abs().max(y.abs()) <= piece.side() / 2);
        kicks.find_map(|&(x, y)| self.shifted(turned, Point::new(x * mirror, y)))
    }

    pub(super) fn dropped(&self, mut piece: Tetromino) -> Tetromino {
        while let Some(lower) = self.shifted(piece, DOWN) {
            piece = lower;
        }
        piece
    }

    pub(super) fn add(&mut self, piece: Tetromino) {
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

/// The falling piece and its timers.
#[derive(Default)]
pub(super) struct Falling {
    pub(super) piece: Tetromino,
    pub(super) age: u32,
    ticks_in_row: u32,
    ticks_landed: u32,
    lock_resets: u32,
}

impl Falling {
    pub(super) fn new(piece: Tetromino) -> Self {
        Self { piece, lock_resets: MAX_LOCK_RESETS, ..Self::default() }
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

    fn move_to(&mut self, well: &Well, piece: Tetromino) {
        let rise = self.piece.corner.y - piece.corner.y;
        if self.lock_resets > 0 && (rise > 0 || self.has_landed(well)) {
            (self.lock_resets, self.ticks_landed) = (self.lock_resets - 1, 0);
        } else if rise > 0 {
            return;
        }
        if rise < 0 {
            self.ticks_in_row = 0;
        }
        self.piece = piece;
    }

    fn has_landed(&self, well: &Well) -> bool {
        well.shifted(self.piece, DOWN).is_none()
    }

    /// Advances by one tick. Returns true once the piece locks in place.
    pub(super) fn tick(&mut self, well: &Well, ticks_per_row: u32) -> bool {
        self.age += 1;
        if self.has_landed(well) {
            self.ticks_landed += 1;
        } else {
            self.ticks_in_row += 1;
            if self.ticks_in_row >= ticks_per_row {
                self.shift(well, DOWN);
            }
        }
        self.ticks_landed >= LOCK_TICKS
    }
}
