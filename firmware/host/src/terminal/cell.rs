//! Draws one cell of a board: as a character or two, or as a small drawing where there is room.

use dot64_games::platform::palette::{mix, readable_on, theme};
use dot64_games::platform::{BoardView, Cell, Dir, Pos, Shape};

use super::buffer::{CharArea, CharStyle, ScreenBuffer};

pub(super) fn draw(buffer: &mut ScreenBuffer, area: CharArea, board: &BoardView<'_>, at: Pos) {
    let cell = board.cell(at);
    let ground = cell.ground.unwrap_or(if at.row < board.hand_rows() {
        theme::BACKGROUND
    } else {
        theme::CELL
    });
    let mut style = match cell.shape {
        Shape::Empty if cell.label().is_empty() => {
            CharStyle::new(mix(ground, theme::MUTED, 0.4), ground)
        }
        Shape::Empty => CharStyle::new(readable_on(ground), ground),
        _ if cell.label().is_empty() && cell.shape != Shape::Tile => {
            CharStyle::new(cell.colour, ground)
        }
        _ => CharStyle::new(readable_on(cell.colour), cell.colour),
    };
    if board.cursor() == Some(at) || cell.is_flashing() {
        style = CharStyle::new(
            mix(style.foreground, theme::BACKGROUND, 0.5),
            mix(style.background, theme::TEXT, 0.75),
        );
    } else if cell.is_controlled() && cell.zone.is_some() {
        style.background = mix(style.background, theme::TEXT, 0.3);
    }
    let parts_from = |next: Pos| {
        cell.zone.is_some() && board.size().contains(next) && board.cell(next).zone != cell.zone
    };
    if cell.zone.is_some() {
        style.foreground = readable_on(style.background);
    }
    let is_drawn = !matches!(cell.shape, Shape::Empty | Shape::Tile) && cell.label().is_empty();
    if area.rows > 1 && is_drawn && cell.zone.is_none() {
        return buffer.paint(area, style, |y, x| covers(cell.shape, area.cols, y, x));
    }

    let width = area.cols;
    for row in 0..area.rows {
        let is_blank = if cell.shape == Shape::Tile && cell.label().is_empty() {
            false
        } else {
            row != (area.rows - 1) / 2 || (at.row < board.hand_rows() && cell.shape == Shape::Empty)
        };
        let mut text = match (is_blank, area.rows) {
            (true, _) => " ".repeat(width),
            (false, 1) => glyphs(&cell, width),
            (false, _) => format!("{:^width$}", glyphs(&cell, width).trim_end()),
        };
        if width >= 3 && parts_from(Pos::new(at.row, at.col + 1)) {
            text.pop();
            text.push('▕');
        }
        style.is_underlined = row + 1 == area.rows && parts_from(Pos::new(at.row + 1, at.col));
        buffer.write([area.top + row, area.left], &text, style);
    }
}

/// Whether a shape, drawn in a square of `side` pixels, covers the pixel at `y` and `x`.
fn covers(shape: Shape, side: usize, y: usize, x: usize) -> bool {
    // These are the coordinates of the pixel's centre, from -1 to 1.
    let [y, x] = [y, x].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
    let (distance, pixel) = (y.hypot(x), 2.0 / side as f32);
    let along = |way: Dir| {
        let (down, right) = (f32::from(way.down), f32::from(way.right));
        (y * down + x * right, (y * right - x * down).abs())
    };
    match shape {
        Shape::Empty => false,
        Shape::Tile => true,
        Shape::Dot => distance < 0.4,
        Shape::Disc => distance < 1.0,
        Shape::Ring => (0.55..1.0).contains(&distance),
        Shape::Square => y.abs().max(x.abs()) < 0.8,
        Shape::Diamond => y.abs() + x.abs() < 0.75 + pixel / 4.0,
        Shape::Cross => (y.abs() - x.abs()).abs() < pixel / 2.0,
        Shape::Arrow(way) => along(way).1 < (1.0 - along(way).0) / 2.0 + pixel / 3.0,
        Shape::Beam(way) => along(way).1 < pixel,
    }
}

/// Returns the text for a piece, `width` characters wide.
pub(super) fn glyphs(cell: &Cell, width: usize) -> String {
    let glyph = match cell.shape {
        Shape::Empty | Shape::Tile if cell.zone.is_some() => ' ',
        Shape::Empty => '·',
        Shape::Dot => '•',
        Shape::Disc => '●',
        Shape::Ring => '○',
        Shape::Square => '■',
        Shape::Diamond => '◆',
        Shape::Cross => '×',
        Shape::Tile => {
            return if cell.label().is_empty() {
                "░".repeat(width)
            } else {
                format!("{:width$.width$}", cell.label())
            };
        }
        Shape::Arrow(Dir { right: 1, .. }) => '►',
        Shape::Arrow(Dir { right: -1, .. }) => '◄',
        Shape::Arrow(Dir { down: 1, .. }) => '▼',
        Shape::Arrow(_) => '▲',
        Shape::Beam(Dir { down: 0, .. }) => return "─".repeat(width),
        Shape::Beam(_) => '│',
    };
    match cell.label() {
        "" => format!("{glyph:width$}"),
        label if label.len() > width => format!("{:width$}", cell.symbol),
        label => format!("{label:width$}"),
    }
}
