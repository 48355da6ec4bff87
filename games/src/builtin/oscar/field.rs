//! Adds up the fields of all agents, in a time that does not depend on how far the fields reach.
//!
//! An agent's field has the shape of a pyramid: a stack of squares centred on the agent, all but
//! one equally thick. In a 2D difference array, a square is stored as its four corners, and the
//! corners of the whole stack lie on four diagonals. In a difference array along those diagonals,
//! each diagonal is stored as its two ends. So an agent writes a few marks whatever its reach, and
//! one pass of prefix sums turns all marks into the field.
//!
//! Corners beyond the bottom or the right edge affect no cell. Corners beyond the top or the left
//! edge are moved onto that edge.

use alloc::vec::Vec;
use core::mem::take;
use core::num::Wrapping;
use core::ops::Range;

use dot64_core::{Pos, Size};

use super::fixed::Fixed;
use super::memory::{OutOfMemory, filled};

/// With these two limits, the sum of a million agents' fields fits in 64 bits.
pub(super) const MAX_STRENGTH: i64 = 1_000_000;
pub(super) const MAX_RISE: i64 = 1000;

/// The sums wrap, since the marks may overflow on the way although the totals do not.
type Sum = Wrapping<i64>;

/// The two diagonals, named as they read from left to right.
const FALLING: usize = 0;
const RISING: usize = 1;

/// What an agent adds to the field on its own cell.
pub(super) fn at_source(value: Fixed) -> Fixed {
    value.clamp(Fixed::ZERO, Fixed::whole(MAX_STRENGTH))
}

/// Collects the emissions of one field and then sums its rows. Summing clears the marks, so it is
/// then ready for the next field.
pub(super) struct FieldSummer {
    size: Size,
    /// For each cell and each diagonal, the marks where a run of corners begins or ends.
    marks: Vec<[Sum; 2]>,
    top_marks: Vec<Sum>,
    left_marks: Vec<Sum>,
    /// The running sums along each diagonal. The next two are those down the left edge and down
    /// each column.
    diagonals: [Vec<Sum>; 2],
    left: Sum,
    columns: Vec<Sum>,
}

impl FieldSummer {
    pub(super) const BYTES_PER_CELL: usize = size_of::<[Sum; 2]>();

    pub(super) fn new(size: Size) -> Result<Self, OutOfMemory> {
        let zeros = |length| filled(length, Sum::default());
        Ok(Self {
            size,
            marks: filled(size.area(), Default::default())?,
            top_marks: zeros(size.cols + 1)?,
            left_marks: zeros(size.rows + 1)?,
            diagonals: [zeros(size.rows + size.cols)?, zeros(size.rows + size.cols)?],
            left: Sum::default(),
            columns: zeros(size.cols)?,
        })
    }

    /// Adds `max(0, value + per_cell * distance)` to every cell.
    pub(super) fn emit(&mut self, from: Pos, value: Fixed, per_cell: Fixed) {
        let value = value.within(Fixed::whole(MAX_STRENGTH)).millionths();
        let slope = per_cell.millionths();
        let height = |distance: usize| (value + slope * distance as i64).max(0);
        let beyond = self.size.rows.max(self.size.cols);
        self.everywhere(Wrapping(height(beyond)));
        if slope != 0 {
            // The slope meets zero between this distance and the next.
            let foot = (-value / slope).clamp(0, beyond as i64 - 1) as usize;
            let on_the_slope = if slope < 0 { 0..foot } else { foot + 1..beyond };
            self.stack(from, on_the_slope, Wrapping(-slope));
            self.stack(from, foot..foot + 1, Wrapping(height(foot) - height(foot + 1)));
        }
    }

    fn everywhere(&mut self, amount: Sum) {
        mark_edge(&mut self.top_marks, 0..1, amount);
    }

    /// Adds `layer` to the square of each radius around `centre`.
    fn stack(&mut self, centre: Pos, radii: Range<usize>, layer: Sum) {
        if radii.is_empty() || layer.0 == 0 {
            return;
        }
        // In each direction, a corner is on the board for as many radii as there are cells that
        // way.
        let (up, left) = (centre.row + 1, centre.col + 1);
        let (down, right) = (self.size.rows - up, self.size.cols - left);
        let between = |least: usize, limit: usize| {
            Some((radii.start.max(least), radii.end.min(limit))).filter(|(from, to)| from < to)
        };

        if let Some((from, to)) = between(0, up.min(left)) {
            self.mark(FALLING, Pos::new(up - to, left - to), to - from, layer);
        }
        if let Some((from, to)) = between(0, down.min(right)) {
            self.mark(FALLING, Pos::new(up + from, left + from), to - from, layer);
        }
        if let Some((from, to)) = between(0, up.min(right)) {
            self.mark(RISING, Pos::new(up - to, centre.col + to), to - from, -layer);
        }
        if let Some((from, to)) = between(0, down.min(left)) {
            self.mark(RISING, Pos::new(up + from, centre.col - from), to - from, -layer);
        }

        let top_edge = (&mut self.top_marks, up, left, right);
        let left_edge = (&mut self.left_marks, left, up, down);
        for (marks, away, before, after) in [top_edge, left_edge] {
            if let Some((from, to)) = between(away, before) {
                mark_edge(marks, before - to..before - from, layer);
            }
            if let Some((from, to)) = between(away, after) {
                mark_edge(marks, before + from..before + to, -layer);
            }
        }
        if let Some((from, to)) = between(up.max(left), usize::MAX) {
            self.everywhere(layer * Wrapping((to - from) as i64));
        }
    }

    /// Marks a run of corners that starts at `top` and goes down a diagonal.
    fn mark(&mut self, diagonal: usize, top: Pos, length: usize, amount: Sum) {
        let col = if diagonal == FALLING { top.col + length } else { top.col.wrapping_sub(length) };
        let end = Pos::new(top.row + length, col);
        self.marks[self.size.index(top)][diagonal] += amount;
        if self.size.contains(end) {
            self.marks[self.size.index(end)][diagonal] -= amount;
        }
    }

    /// Writes one row of the field. The caller must ask for every row, from the top down.
    pub(super) fn sum_row(&mut self, row: usize, field: &mut [Fixed]) {
        if row == 0 {
            self.start_sums();
        }
        let Size { rows, cols } = self.size;
        let [falling, rising] = &mut self.diagonals;
        let diagonals = falling[rows - row..].iter_mut().zip(&mut rising[row..]);
        let cells = self.marks[row * cols..].iter_mut().zip(&mut field[row * cols..]);
        self.left += take(&mut self.left_marks[row]);
        let mut along = self.left;
        for ((column, (falling, rising)), (marks, total)) in
            self.columns.iter_mut().zip(diagonals).zip(cells)
        {
            *falling += take(&mut marks[FALLING]);
            *rising += take(&mut marks[RISING]);
            along += *falling + *rising;
            *column += along;
            *total = Fixed::from_millionths(column.0);
        }
    }

    fn start_sums(&mut self) {
        self.diagonals.iter_mut().for_each(|sums| sums.fill(Sum::default()));
        self.left = Sum::default();
        let (mut corner, mut along) = (Sum::default(), Sum::default());
        for (column, mark) in self.columns.iter_mut().zip(&mut self.top_marks) {
            corner += take(mark);
            along += corner;
            *column = along;
        }
    }
}

fn mark_edge(marks: &mut [Sum], corners: Range<usize>, amount: Sum) {
    marks[corners.start] += amount;
    marks[corners.end] -= amount;
}
