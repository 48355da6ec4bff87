//! Draws the game's whole board in characters, as large as fits.

use dot64_games::platform::palette::{average_colour, theme};
use dot64_games::platform::{BoardView, Pos, Size, Viewport};
use embedded_graphics::pixelcolor::Rgb888;

use super::buffer::{CharArea, CharStyle, RowCol, ScreenBuffer};
use super::cell;

#[derive(Clone, Copy, Debug)]
enum Scale {
    /// Each cell takes this many rows and columns.
    Glyphs(usize, usize),
    /// Half a character stands for a square of cells with this side.
    Pixels(usize),
}

impl Scale {
    /// How many cells one character covers, down and across.
    fn cells(self) -> [f32; 2] {
        match self {
            Self::Glyphs(rows, cols) => [1.0 / rows as f32, 1.0 / cols as f32],
            Self::Pixels(stride) => [2.0 * stride as f32, stride as f32],
        }
    }

    fn characters(self, size: Size) -> [usize; 2] {
        match self {
            Self::Glyphs(rows, cols) => [size.rows * rows, size.cols * cols],
            Self::Pixels(stride) => [size.rows.div_ceil(2 * stride), size.cols.div_ceil(stride)],
        }
    }
}

#[derive(Default)]
pub(super) struct TextBoard {
    viewport: Viewport,
    max_zoom: u8,
    /// The area, the scale and the top left cell of the last drawing.
    drawn: Option<(CharArea, Scale, Pos)>,
}

impl TextBoard {
    /// Draws the board, and returns the part of `room` that it takes. No cell is more than
    /// `max_rows` high.
    pub(super) fn draw(
        &mut self,
        buffer: &mut ScreenBuffer,
        board: Option<&BoardView<'_>>,
        room: CharArea,
        max_rows: usize,
    ) -> Option<CharArea> {
        self.drawn = None;
        let board = board.filter(|_| room.rows > 0 && room.cols > 0)?;
        self.viewport.attach(board);
        let scales = scales(board, room, max_rows);
        self.max_zoom = scales.len() as u8 - 1;
        let scale = scales[usize::from(self.max_zoom.saturating_sub(self.viewport.zoom()))];

        let [rows, cols] = scale.characters(board.size());
        let area = CharArea { rows: rows.min(room.rows), cols: cols.min(room.cols), ..room };
        let [down, across] = scale.cells();
        let [top, left] = self.viewport.origin(
            board,
            [(area.rows as f32 * down).round(), (area.cols as f32 * across + 0.01).floor()],
        );
        let origin = Pos::new(top.round() as usize, left.round() as usize);
        self.drawn = Some((area, scale, origin));
        match scale {
            Scale::Glyphs(rows, cols) => {
                for (row, col) in places(area.rows / rows, area.cols / cols) {
                    let (top, left) = (area.top + row * rows, area.left + col * cols);
                    let at = Pos::new(origin.row + row, origin.col + col);
                    cell::draw(buffer, CharArea { top, left, rows, cols }, board, at);
                }
            }
            Scale::Pixels(stride) => {
                for (row, col) in places(area.rows, area.cols) {
                    let [upper, lower] = [2 * row, 2 * row + 1].map(|y| {
                        pixel(board, Pos::new(origin.row + y * stride, origin.col + col * stride))
                    });
                    buffer.write(
                        [area.top + row, area.left + col],
                        "▀",
                        CharStyle::new(upper, lower),
                    );
                }
            }
        }
        Some(area)
    }

    pub(super) fn cell_at(&self, place: RowCol) -> Option<Pos> {
        let (area, scale, origin) = self.drawn?;
        let [row, col] = area.within(place)?;
        Some(match scale {
            Scale::Glyphs(height, width) => {
                Pos::new(origin.row + row / height, origin.col + col / width)
            }
            Scale::Pixels(stride) => {
                Pos::new(origin.row + 2 * row * stride, origin.col + col * stride)
            }
        })
    }

    pub(super) fn can_zoom(&self) -> bool {
        self.drawn.is_some() && self.max_zoom > 0
    }

    pub(super) fn is_zoomed(&self) -> bool {
        self.viewport.zoom() > 0
    }

    pub(super) fn zoom(&mut self, steps: i8) {
        self.viewport.zoom_by(steps, self.max_zoom);
    }

    pub(super) fn drag(&mut self, from: [u16; 2], to: [u16; 2]) {
        if let Some((_, scale, _)) = self.drawn {
            self.viewport.pan(
                [0, 1].map(|axis| {
                    (f32::from(from[axis]) - f32::from(to[axis])) * scale.cells()[axis]
                }),
            );
        }
    }
}

/// The rows and columns that the whole board would take in `room`.
pub(super) fn size(board: &BoardView<'_>, room: CharArea, max_rows: usize) -> [usize; 2] {
    scales(board, room, max_rows).last().map_or([0; 2], |scale| scale.characters(board.size()))
}

/// Lists the scales from the closest zoom to the first at which the whole board fits.
fn scales(board: &BoardView<'_>, room: CharArea, max_rows: usize) -> Vec<Scale> {
    let fits = |scale: &Scale| {
        let [rows, cols] = scale.characters(board.size());
        rows <= room.rows && cols <= room.cols
    };
    if let Some(large) = (2..=max_rows).rev().map(|rows| Scale::Glyphs(rows, 2 * rows)).find(fits) {
        return vec![large];
    }
    // The outlines of zones need an extra column.
    let widest = if board.cell(Pos::default()).zone.is_some() { 3 } else { 2 };
    let glyphs = (1..=widest).rev().map(|cols| Scale::Glyphs(1, cols));
    let mut scales: Vec<_> = glyphs.chain((0..12).map(|power| Scale::Pixels(1 << power))).collect();
    scales.truncate(scales.iter().position(fits).map_or(usize::MAX, |first| first + 1));
    scales
}

fn places(rows: usize, cols: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

fn pixel(board: &BoardView<'_>, at: Pos) -> Rgb888 {
    if board.size().contains(at) { average_colour(&board.cell(at)) } else { theme::BACKGROUND }
}
