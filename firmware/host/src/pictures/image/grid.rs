//! Recognises enlarged pixel art, whose colours change only along the lines of a square grid.

use std::ops::Range;

use dot64_core::MAX_SIDE;

use super::frame::Rgba;
use crate::pictures::options::PictureSize;

/// Art that was enlarged by a fractional factor has uneven squares. They must be at least this many
/// pixels wide, or any image would match.
const MIN_UNEVEN_SQUARE: usize = 4;

/// A margin is removed only if the art inside has this many squares along each side. A simpler
/// shape keeps its place in the image.
const MIN_SQUARES: usize = 5;

/// The part of an image that is divided into squares.
pub(super) struct ArtGrid {
    /// The number of squares across and down.
    pub(super) size: PictureSize,
    columns: Range<usize>,
    rows: Range<usize>,
}

/// For each column and row, whether it differs anywhere from the one before.
pub(super) struct Edges {
    columns: Vec<bool>,
    rows: Vec<bool>,
}

impl Edges {
    pub(super) fn new(PictureSize { width, height }: PictureSize) -> Self {
        Self { columns: vec![false; width], rows: vec![false; height] }
    }

    pub(super) fn add(&mut self, frame: &[Rgba]) {
        // Two fully transparent pixels are equal, whatever their colours.
        let differ = |a: &Rgba, b: &Rgba| a != b && (a[3] > 0 || b[3] > 0);
        let mut above = None;
        for (row, is_edge) in frame.chunks(self.columns.len()).zip(&mut self.rows) {
            let before: &[Rgba] = above.replace(row).unwrap_or(row);
            *is_edge = *is_edge || row.iter().zip(before).any(|(a, b)| differ(a, b));
            for (pair, is_edge) in row.windows(2).zip(&mut self.columns[1..]) {
                *is_edge = *is_edge || differ(&pair[0], &pair[1]);
            }
        }
    }

    /// Finds the coarsest grid that has no more squares than the largest panel has LEDs. Art is
    /// often saved with a blank margin that is not a whole number of squares wide, and the grid
    /// then leaves the margin out.
    pub(super) fn grid(&self, has_margin: bool) -> Option<ArtGrid> {
        let whole = self.grid_in(0..self.columns.len(), 0..self.rows.len());
        let is_fine = |grid: &ArtGrid| grid.size.width.max(grid.size.height) > MAX_SIDE / 2;
        let inner = || {
            let grid = self.grid_in(inside(&self.columns)?, inside(&self.rows)?)?;
            (!is_fine(&grid) && grid.size.width.min(grid.size.height) >= MIN_SQUARES)
                .then_some(grid)
        };
        let is_in_doubt = has_margin && self.is_large() && whole.as_ref().is_none_or(is_fine);
        is_in_doubt.then(inner).flatten().or(whole)
    }

    /// Whether the image is larger than any panel. A smaller one may be meant pixel for pixel, so
    /// it gets only an exact grid.
    fn is_large(&self) -> bool {
        self.columns.len().max(self.rows.len()) > MAX_SIDE
    }

    fn grid_in(&self, columns: Range<usize>, rows: Range<usize>) -> Option<ArtGrid> {
        let (width, height) = (columns.len(), rows.len());
        let size = (1..=width.min(MAX_SIDE)).find_map(|across| {
            let down = (across * height + width / 2) / width;
            let misfit = (down * width).abs_diff(across * height);
            let is_even = width.is_multiple_of(across) && misfit == 0;
            let is_near = self.is_large() && width >= MIN_UNEVEN_SQUARE * across && misfit < across;
            let fits = (is_even || is_near)
                && (1..=MAX_SIDE).contains(&down)
                && lie_on_grid(&self.columns[columns.clone()], across)
                && lie_on_grid(&self.rows[rows.clone()], down);
            fits.then_some(PictureSize::new(across, down))
        })?;
        Some(ArtGrid { size, columns, rows })
    }
}

impl ArtGrid {
    /// The pixel in the middle of each square, in reading order.
    pub(super) fn middles(&self) -> impl Iterator<Item = (usize, usize)> {
        let along = |side: &Range<usize>, squares: usize| {
            let (start, length) = (side.start, side.len());
            (0..squares).map(move |square| start + (2 * square + 1) * length / (2 * squares))
        };
        along(&self.rows, self.size.height)
            .flat_map(move |y| along(&self.columns, self.size.width).map(move |x| (x, y)))
    }
}

/// Returns the range from the first edge to the last.
fn inside(edges: &[bool]) -> Option<Range<usize>> {
    Some(edges.iter().position(|&edge| edge)?..edges.iter().rposition(|&edge| edge)?)
}

/// Whether every edge is less than a pixel from a grid line, if the side is divided into `cells`
/// equal parts.
fn lie_on_grid(edges: &[bool], cells: usize) -> bool {
    let side = edges.len();
    (0..side).filter(|&at| edges[at]).all(|at| {
        let past_line = at * cells % side;
        past_line.min(side - past_line) < cells
    })
}
