//! Positions, directions and sizes.

/// The position of a cell, counted from 0 at the top left. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, counted from the top.
    pub row: usize,
    /// The column, counted from the left.
    pub col: usize,
}

impl Pos {
    /// The cell at this row and column.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// A move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dir {
    /// -1, 0 or 1 rows down.
    pub down: i8,
    /// -1, 0 or 1 columns to the right.
    pub right: i8,
}

impl Dir {
    /// One row up.
    pub const UP: Self = Self::new(-1, 0);
    /// One row down.
    pub const DOWN: Self = Self::new(1, 0);
    /// One column to the left.
    pub const LEFT: Self = Self::new(0, -1);
    /// One column to the right.
    pub const RIGHT: Self = Self::new(0, 1);

    /// The directions without the diagonals.
    pub const FOUR: [Self; 4] = [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT];
    /// The directions with the diagonals.
    pub const EIGHT: [Self; 8] = [
        Self::UP,
        Self::DOWN,
        Self::LEFT,
        Self::RIGHT,
        Self::new(-1, -1),
        Self::new(-1, 1),
        Self::new(1, -1),
        Self::new(1, 1),
    ];
    /// One direction along each of the four lines through a cell.
    pub const AXES: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::new(1, 1), Self::new(1, -1)];

    /// A step of so many rows down and columns to the right.
    #[inline]
    pub const fn new(down: i8, right: i8) -> Self {
        Self { down, right }
    }

    /// The opposite direction.
    #[inline]
    pub const fn reversed(self) -> Self {
        Self::new(-self.down, -self.right)
    }
}

/// The rows and columns of a board or a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// A size of so many rows and columns.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// A size with equal sides.
    #[inline]
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The size with both sides multiplied.
    pub const fn scaled(self, times: usize) -> Self {
        Self::new(self.rows * times, self.cols * times)
    }

    /// The largest whole factor by which this size can be scaled and still fit in `room`, or 0 if
    /// it does not fit.
    pub fn times_in(self, room: Self) -> usize {
        (room.rows / self.rows).min(room.cols / self.cols)
    }

    /// Whether a position is on the board.
    #[inline]
    pub const fn contains(self, at: Pos) -> bool {
        at.row < self.rows && at.col < self.cols
    }

    /// The middle cell. On an even side, it is the later of the two in the middle.
    pub const fn centre(self) -> Pos {
        Pos::new(self.rows / 2, self.cols / 2)
    }

    /// The index of a cell in reading order.
    #[inline]
    pub const fn index(self, at: Pos) -> usize {
        at.row * self.cols + at.col
    }

    /// The cell at an index in reading order.
    #[inline]
    pub const fn position(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// The next cell that way, unless it is off the board.
    #[inline]
    pub fn step(self, from: Pos, dir: Dir) -> Option<Pos> {
        let row = from.row.wrapping_add_signed(dir.down.into());
        let col = from.col.wrapping_add_signed(dir.right.into());
        Some(Pos::new(row, col)).filter(|&to| self.contains(to))
    }

    /// The cells above, below, left and right of `at` that are inside this size.
    pub fn neighbours(self, at: Pos) -> impl Iterator<Item = Pos> + Clone {
        Dir::FOUR.into_iter().filter_map(move |dir| self.step(at, dir))
    }

    /// The cells beyond `from` in a straight line, up to the edge.
    #[inline]
    pub fn ray(self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> + Clone {
        core::iter::successors(self.step(from, dir), move |&at| self.step(at, dir))
    }

    /// The unbroken line of cells along `axis` that contains `at`, and whose other cells all match.
    /// It is listed from one end to the other.
    pub fn run<F: Fn(Pos) -> bool>(
        self,
        at: Pos,
        axis: Dir,
        matches: F,
    ) -> impl ExactSizeIterator<Item = Pos> + Clone + use<F> {
        let reach = |dir| self.ray(at, dir).take_while(|&cell| matches(cell)).count() as isize;
        (-reach(axis.reversed())..reach(axis) + 1).map(move |offset| {
            let row = at.row.wrapping_add_signed(offset * isize::from(axis.down));
            Pos::new(row, at.col.wrapping_add_signed(offset * isize::from(axis.right)))
        })
    }
}
