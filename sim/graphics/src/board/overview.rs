//! Draws a board whose cells are too small for shapes, as one colour for each cell.

use std::sync::Arc;

use dot64_games::platform::palette::average_colour;
use dot64_games::platform::{BoardView, Pos};

use super::transform::BoardTransform;
use crate::drawing::{Bitmap, Layer, Primitive};
use crate::rect::Rect;

/// Reading a million cells takes longer than a tick. So the picture is divided into bands of about
/// this many cells, and each tick reads one band.
const CELLS_PER_BAND: usize = 150_000;

pub(super) struct Overview {
    pub(super) transform: BoardTransform,
    /// The rows and columns to show. Some are skipped if the area has fewer pixels than cells.
    rows: Vec<usize>,
    cols: Vec<usize>,
    /// The bitmap of each band, from the top. One that is `None` is read when it is next drawn.
    bands: Vec<Option<Arc<Bitmap>>>,
    next_band: usize,
}

impl Overview {
    pub(super) fn new(transform: BoardTransform) -> Self {
        let BoardTransform { area, scale, origin } = transform;
        let samples = |pixels: i32, axis: usize| -> Vec<_> {
            let cells = pixels as f32 / scale;
            let count = (cells.round() as i32).clamp(1, pixels);
            (0..count)
                .map(|index| (origin[axis] + (index as f32 + 0.5) * cells / count as f32) as usize)
                .collect()
        };
        let (rows, cols) = (samples(area.height, 0), samples(area.width, 1));
        let bands = vec![None; (rows.len() * cols.len()).div_ceil(CELLS_PER_BAND)];
        Self { transform, rows, cols, bands, next_band: 0 }
    }

    pub(super) fn draw(&mut self, layer: &mut Layer, board: &BoardView<'_>) {
        let (area, count) = (self.transform.area, self.bands.len());
        self.bands[self.next_band] = None;
        self.next_band = (self.next_band + 1) % count;
        for (index, band) in self.bands.iter_mut().enumerate() {
            let [start, end] = [index, index + 1].map(|band| band * self.rows.len() / count);
            let bitmap =
                band.get_or_insert_with(|| read(board, &self.rows[start..end], &self.cols));
            let [top, bottom] =
                [start, end].map(|row| (row * area.height as usize / self.rows.len()) as i32);
            let area = Rect::new(area.x, area.y + top, area.width, bottom - top);
            layer.add(area, Primitive::Bitmap(Arc::clone(bitmap)));
        }
    }
}

fn read(board: &BoardView<'_>, rows: &[usize], cols: &[usize]) -> Arc<Bitmap> {
    let cells = rows.iter().flat_map(|&row| cols.iter().map(move |&col| Pos::new(row, col)));
    let pixels = cells.map(|at| (average_colour(&board.cell(at)), u8::MAX)).collect();
    Arc::new(Bitmap { width: cols.len(), pixels })
}
