//! A buffer for one screen of coloured characters. Anything written outside it is dropped.

use dot64_games::platform::palette::theme;
use embedded_graphics::pixelcolor::Rgb888;

use super::text::{Symbol, symbols};

/// A row and a column.
pub(super) type RowCol = [usize; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CharArea {
    pub(super) top: usize,
    pub(super) left: usize,
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl CharArea {
    /// Returns a screen position relative to this area's corner, or `None` if it is outside.
    pub(super) fn within(self, [row, col]: RowCol) -> Option<RowCol> {
        let place = [row.checked_sub(self.top)?, col.checked_sub(self.left)?];
        (place[0] < self.rows && place[1] < self.cols).then_some(place)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CharStyle {
    pub(super) foreground: Rgb888,
    pub(super) background: Rgb888,
    pub(super) is_underlined: bool,
}

impl CharStyle {
    pub(super) const PLAIN: Self = Self::new(theme::TEXT, theme::BACKGROUND);

    pub(super) const fn new(foreground: Rgb888, background: Rgb888) -> Self {
        Self { foreground, background, is_underlined: false }
    }

    pub(super) const fn coloured(self, foreground: Rgb888) -> Self {
        Self { foreground, ..self }
    }
}

pub(super) struct ScreenBuffer {
    rows: usize,
    cols: usize,
    /// The cell under the right half of a wide character has an empty symbol.
    cells: Vec<(Symbol, CharStyle)>,
}

impl ScreenBuffer {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, cells: vec![(space(), CharStyle::PLAIN); rows * cols] }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.rows, self.cols]
    }

    pub(super) fn get(&self, [row, col]: RowCol) -> Option<(Symbol, CharStyle)> {
        self.cells.get(row * self.cols + col).copied()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (RowCol, Symbol, CharStyle)> {
        let place = |index| [index / self.cols, index % self.cols];
        self.cells
            .iter()
            .enumerate()
            .map(move |(index, &(glyph, style))| (place(index), glyph, style))
    }

    /// Fills an area with square pixels, two to a character. `is_set` takes y and x.
    pub(super) fn paint(
        &mut self,
        area: CharArea,
        style: CharStyle,
        is_set: impl Fn(usize, usize) -> bool,
    ) {
        for row in 0..area.rows {
            for col in 0..area.cols {
                let glyph = match (is_set(2 * row, col), is_set(2 * row + 1, col)) {
                    (false, false) => " ",
                    (true, false) => "▀",
                    (false, true) => "▄",
                    (true, true) => "█",
                };
                self.write([area.top + row, area.left + col], glyph, style);
            }
        }
    }

    pub(super) fn write(&mut self, [row, mut col]: RowCol, text: &str, style: CharStyle) {
        let Some(cells) = self.cells.get_mut(row * self.cols..(row + 1) * self.cols) else {
            return;
        };
        for (symbol, width) in symbols(text) {
            let end = col + width;
            if end > cells.len() {
                return;
            }
            // A terminal cannot show half of a wide character, so overwriting one half erases the
            // other.
            if cells[col].0.is_empty() {
                cells[col - 1].0 = space();
            }
            if let Some((next, _)) = cells.get_mut(end).filter(|(next, _)| next.is_empty()) {
                *next = space();
            }
            cells[col..end].fill((Symbol::new(), style));
            cells[col].0 = symbol;
            col = end;
        }
    }
}

fn space() -> Symbol {
    Symbol::from(" ").unwrap_or_default()
}

#[cfg(test)]
impl ScreenBuffer {
    pub(super) fn rows(&self) -> Vec<String> {
        let text =
            |row: &[(Symbol, CharStyle)]| row.iter().map(|cell| &*cell.0).collect::<String>();
        self.cells.chunks(self.cols).map(|row| text(row).trim_end().into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_takes_two_cells_and_is_never_left_in_half() {
        let mut buffer = ScreenBuffer::new(1, 7);
        buffer.write([0, 0], "青组青组", CharStyle::PLAIN);
        assert_eq!(buffer.rows(), ["青组青"]);
        buffer.write([0, 1], "ab", CharStyle::PLAIN);
        assert_eq!(buffer.rows(), [" ab 青"]);
    }
}
