//! Draws the page as a column of the terminal.

use dot64_games::platform::Page;
use dot64_games::platform::palette::theme;

use super::buffer::{CharArea, CharStyle, ScreenBuffer};
use super::cell::glyphs;
use super::page_rows::{self, RowRole};
use super::text::start;

/// The page's part of the screen. From the row `widens_at` on, it extends to the left edge, below
/// the panel.
#[derive(Clone, Copy, Default)]
pub(super) struct PageRegion {
    pub(super) top: usize,
    pub(super) rows: usize,
    pub(super) left: usize,
    pub(super) cols: usize,
    pub(super) widens_at: Option<usize>,
}

impl PageRegion {
    /// The area of one of its rows.
    pub(super) fn row(self, row: usize) -> CharArea {
        let is_wide = self.widens_at.is_some_and(|first| row >= first);
        let left = if is_wide { 0 } else { self.left };
        CharArea { top: self.top + row, left, rows: 1, cols: self.left + self.cols - left }
    }
}

/// Draws the page above the lines that the game has printed. Returns for each row the choice that a
/// click on it picks.
pub(super) fn draw(
    buffer: &mut ScreenBuffer,
    page: &Page,
    printed: &[String],
    region: PageRegion,
) -> Vec<Option<usize>> {
    let rows = page_rows::lay_out(page, printed, region.rows, |row| region.row(row).cols);
    for (index, row) in rows.iter().enumerate() {
        let area @ CharArea { top, .. } = region.row(index);
        let style = CharStyle::new(
            row.role.colour(),
            if row.role == RowRole::Selected { theme::CELL } else { theme::BACKGROUND },
        );
        buffer.write([top, area.left], &row.text, style);
        for (index, piece) in row.pieces.iter().enumerate() {
            let place = [top, area.left + page_rows::piece_column(index)];
            buffer.write(place, &glyphs(piece, 2), style.coloured(piece.colour));
        }
        if let Some((columns, share)) = &row.gauge {
            let full = (columns.len() as f32 * share).ceil() as usize;
            let bar: String =
                (0..columns.len()).map(|col| if col < full { '█' } else { '░' }).collect();
            let colour = row.pieces.first().map_or(theme::MUTED, |piece| piece.colour);
            buffer.write([top, area.left + columns.start], &bar, style.coloured(colour));
        }
    }
    rows.iter().map(|row| row.choice).collect()
}

/// Writes a line in the blank row under the page's title.
pub(super) fn draw_subtitle(buffer: &mut ScreenBuffer, text: &str, region: PageRegion) {
    if region.rows > 1 {
        let CharArea { top, left, cols, .. } = region.row(1);
        buffer.write([top, left], start(text, cols), CharStyle::PLAIN.coloured(theme::ACCENT));
    }
}
