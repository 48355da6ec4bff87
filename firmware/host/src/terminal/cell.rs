//! One cell of a board: a character or two, or a small drawing where there is room.

use dot64_games::platform::palette::{mix, readable_on, theme};
use dot64_games::platform::{BoardView, Cell, Dir, Pos, Shape};

use super::canvas::{Area, Canvas, Style};

pub(super) fn draw(canvas: &mut Canvas, area: Area, board: &BoardView<'_>, at: Pos) {
    let ink = board.cell(at);
    let ground = ink.ground.unwrap_or(if at.row < board.hand_rows() {
        theme::BACKGROUND
    } else {
        theme::CELL
    });
    let mut style = match ink.shape {
        Shape::Empty if ink.label().is_empty() => {
            Style::new(mix(ground, theme::MUTED, 0.4), ground)
        }
        Shape::Empty => Style::new(readable_on(ground), ground),
        _ if ink.label().is_empty() && ink.shape != Shape::Tile => Style::new(ink.colour, ground),
        _ => Style::new(readable_on(ink.colour), ink.colour),
    };
    if board.cursor() == Some(at) || ink.is_flashing() {
        style = Style::new(
            mix(style.foreground, theme::BACKGROUND, 0.5),
            mix(style.background, theme::TEXT, 0.75),
        );
    } else if ink.is_controlled() && ink.zone.is_some() {
        style.background = mix(style.background, theme::TEXT, 0.3);
    }
    let parts_from = |next: Pos| {
        ink.zone.is_some() && board.size().contains(next) && board.cell(next).zone != ink.zone
    };
    if ink.zone.is_some() {
        style.foreground = readable_on(style.background);
    }
    let is_drawn = !matches!(ink.shape, Shape::Empty | Shape::Tile) && ink.label().is_empty();
    if area.rows > 1 && is_drawn && ink.zone.is_none() {
        return canvas.paint(area, style, |y, x| covers(ink.shape, area.cols, y, x));
    }

    let width = area.cols;
    for row in 0..area.rows {
        let is_blank = if ink.shape == Shape::Tile && ink.label().is_empty() {
            false
        } else {
            row != (area.rows - 1) / 2 || (at.row < board.hand_rows() && ink.shape == Shape::Empty)
        };
        let mut text = match (is_blank, area.rows) {
            (true, _) => " ".repeat(width),
            (false, 1) => glyphs(&ink, width),
            (false, _) => format!("{:^width$}", glyphs(&ink, width).trim_end()),
        };
        if width >= 3 && parts_from(Pos::new(at.row, at.col + 1)) {
            text.pop();
            text.push('▕');
        }
        style.is_underlined = row + 1 == area.rows && parts_from(Pos::new(at.row + 1, at.col));
        canvas.write([area.top + row, area.left], &text, style);
    }
}

/// Whether a shape, drawn in a square of `side` pixels, has this one.
fn covers(shape: Shape, side: usize, y: usize, x: usize) -> bool {
    // From -1 to 1, at the pixel's middle.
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

/// A piece in `width` characters.
pub(super) fn glyphs(ink: &Cell, width: usize) -> String {
    let glyph = match ink.shape {
        Shape::Empty | Shape::Tile if ink.zone.is_some() => ' ',
        Shape::Empty => '·',
        Shape::Dot => '•',
        Shape::Disc => '●',
        Shape::Ring => '○',
        Shape::Square => '■',
        Shape::Diamond => '◆',
        Shape::Cross => '×',
        Shape::Tile => {
            return if ink.label().is_empty() {
                "░".repeat(width)
            } else {
                format!("{:width$.width$}", ink.label())
            };
        }
        Shape::Arrow(Dir { right: 1, .. }) => '►',
        Shape::Arrow(Dir { right: -1, .. }) => '◄',
        Shape::Arrow(Dir { down: 1, .. }) => '▼',
        Shape::Arrow(_) => '▲',
        Shape::Beam(Dir { down: 0, .. }) => return "─".repeat(width),
        Shape::Beam(_) => '│',
    };
    match ink.label() {
        "" => format!("{glyph:width$}"),
        label if label.len() > width => format!("{:width$}", ink.symbol),
        label => format!("{label:width$}"),
    }
}
