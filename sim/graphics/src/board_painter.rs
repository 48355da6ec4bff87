//! Paints the whole board as the window shows it, for a PNG or a GIF.

use dot64_games::platform::{BoardView, Size};

use crate::board::BoardPane;
use crate::context::{CARD_MARGIN, DrawContext};
use crate::icons::Icons;
use crate::paint::Painter;
use crate::pixels::channels;
use crate::rect::{Rect, scaled};

/// Cells are made as large as keeps the board within this many pixels, and are at least one pixel.
const USUAL_SIDE: usize = 800;
/// The most pixels along a side. A board with more rows or columns than this is sampled.
const MAX_SIDE: usize = 1024;
const MAX_CELL: usize = 64;
const UNIT: i32 = 16;

pub struct BoardPainter {
    area: Rect,
    file: String,
    icons: Icons,
    painter: Painter,
}

impl BoardPainter {
    /// Makes a painter for a board of this size. The board's icons are in the folder of `file`.
    pub fn new(Size { rows, cols }: Size, file: &str) -> Self {
        let longest = rows.max(cols).max(1);
        let cell = (USUAL_SIDE / longest).clamp(1, MAX_CELL);
        let side = (longest * cell).min(MAX_SIDE);
        let pixels =
            |cells: usize| (cells * side).div_ceil(longest) as i32 + 2 * scaled(UNIT, CARD_MARGIN);
        let area = Rect::new(0, 0, pixels(cols), pixels(rows));
        Self { area, file: file.into(), icons: Icons::default(), painter: Painter::default() }
    }

    /// Returns the width and height of every picture, in pixels.
    pub fn size(&self) -> (u16, u16) {
        (self.area.width as u16, self.area.height as u16)
    }

    /// Paints the board, and returns the red, green and blue of each pixel, row by row.
    pub fn paint_bytes(&mut self, board: &BoardView<'_>) -> Vec<u8> {
        self.paint(board).iter().copied().flat_map(channels).collect()
    }

    /// Paints the board, and returns the pixels row by row, as `0xRRGGBB`.
    pub fn paint(&mut self, board: &BoardView<'_>) -> &[u32] {
        self.icons.want(&self.file, board.icons());
        self.icons.wait();
        let context =
            DrawContext { unit: UNIT, icons: self.icons.loaded.clone(), ..DrawContext::default() };
        // A new pane for every picture has no zoom, and does not animate flashing cells.
        let layers = BoardPane::default().draw(&context, Some(board), self.area, false);
        self.painter.paint(self.area, layers.into());
        self.painter.surface().pixels()
    }
}
