//! Draws one game piece, on the board or in a line of the page.

use dot64_games::platform::palette::readable_on;
use dot64_games::platform::{Cell, Shape};

use super::context::DrawContext;
use crate::colours;
use crate::drawing::{Align, Layer, PieceSprite, Primitive};
use crate::font::Font;
use crate::rect::{Rect, scaled};

/// In a square of fewer pixels than this, a figure is a smudge, and the plain shape is clearer.
const MIN_FOR_FIGURES: i32 = 10;
/// The smallest square that has room for both a figure and a label.
const MIN_FOR_BOTH: i32 = 20;
const MIN_FOR_LABELS: i32 = 10;

/// Draws a piece's icon, or else its figure or shape, and its label.
pub fn draw(context: &DrawContext, layer: &mut Layer, cell: &Cell, square: Rect, opacity: u8) {
    if let Some(icon) = cell.icon.and_then(|icon| context.icons.get(usize::from(icon))?.clone()) {
        return layer.add(square, Primitive::Bitmap(icon));
    }
    let min = if cell.label().is_empty() { MIN_FOR_FIGURES } else { MIN_FOR_BOTH };
    let figure = cell.figure().filter(|_| square.width >= min);
    if cell.shape != Shape::Empty {
        let piece = PieceSprite { shape: cell.shape, figure, colour: cell.colour };
        layer.add(square, Primitive::Piece { piece, opacity });
    }
    draw_label(layer, cell, square, figure.is_some());
}

/// Draws a piece's label in the middle of its square, or below the face if it has a figure.
pub(crate) fn draw_label(layer: &mut Layer, cell: &Cell, mut square: Rect, has_face: bool) {
    if cell.label().is_empty() || square.width < MIN_FOR_LABELS {
        return;
    }
    let is_solid = matches!(
        cell.shape,
        Shape::Disc | Shape::Square | Shape::Diamond | Shape::Tile | Shape::Arrow(_)
    );
    let colour =
        readable_on(if is_solid { cell.colour } else { cell.ground.unwrap_or(colours::CELL) });
    let room = if has_face { square.cut_bottom(scaled(square.height, 0.56), 0) } else { square };
    let height = scaled(square.width, 0.62).max(15).min(room.height);
    let font = Font::bold(height).shrunk_to(cell.label(), scaled(room.width, 0.85));
    layer.text(room, Align::Centre, cell.label(), font, colour);
}
