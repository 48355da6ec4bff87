//! Draws one cell of the board. Walls, and the cells of one zone, join their neighbours with no
//! gap.

use dot64_games::platform::palette::mix;
use dot64_games::platform::{BoardView, Cell, Pos, Shape};

use crate::context::DrawContext;
use crate::drawing::{Layer, Primitive};
use crate::rect::Rect;
use crate::{colours, pieces};

const MIN_FOR_GAPS: i32 = 10;
const FLASH_TICKS: u32 = 24;

pub(super) fn draw(
    context: &DrawContext,
    layer: &mut Layer,
    board: &BoardView<'_>,
    at: Pos,
    square: Rect,
    ticks: u32,
) {
    let mut cell = board.cell(at);
    // A cell that flashes on the LED panel alternates with a lighter colour here.
    if cell.is_flashing() && ticks % FLASH_TICKS < FLASH_TICKS / 2 {
        cell.ground = Some(mix(cell.ground.unwrap_or(colours::CELL), colours::TEXT, 0.75));
        cell.colour = mix(cell.colour, colours::TEXT, 0.3);
    }
    let is_wall = cell.shape == Shape::Tile && cell.icon.is_none() && cell.figure().is_none();
    let joins = match cell.zone {
        Some(_) => neighbours(board, at, |next| next.zone == cell.zone),
        None if is_wall => neighbours(board, at, |next| next.shape == Shape::Tile),
        None => [false; 4],
    };
    let gap = if square.width < MIN_FOR_GAPS { 0 } else { (square.width / 16).max(1) };
    let mut ground = |gap: i32, colour| {
        let [up, left, down, right] = joins;
        let (near, far) = (
            |joins| if joins { 0 } else { gap / 2 },
            |joins| if joins { 0 } else { gap - gap / 2 },
        );
        let (width, height) =
            (square.width - near(left) - far(right), square.height - near(up) - far(down));
        let radius = if gap > 1 { square.width / 7 } else { 0 };
        let radii = [up || left, up || right, down || left, down || right]
            .map(|is_joined| if is_joined { 0 } else { radius });
        layer.add(
            Rect::new(square.x + near(left), square.y + near(up), width, height),
            Primitive::RoundedRect { colour, radii },
        );
    };
    let colour = if is_wall { cell.colour } else { cell.ground.unwrap_or(colours::CELL) };
    if cell.zone.is_some() && cell.is_controlled() {
        ground(gap, colours::TEXT);
        ground(3 * gap.max(1), colour);
    } else if cell.zone.is_some() {
        ground(2 * gap.max(1), colour);
    } else if is_wall || at.row >= board.hand_rows() {
        ground(gap, colour);
    }
    if is_wall {
        pieces::draw_label(layer, &cell, square, false);
    } else {
        pieces::draw(context, layer, &cell, square, u8::MAX);
    }
}

/// Whether `is_alike` holds for the cells above, to the left, below and to the right.
fn neighbours(
    board: &BoardView<'_>,
    Pos { row, col }: Pos,
    is_alike: impl Fn(Cell) -> bool,
) -> [bool; 4] {
    [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row + 1, col), (row, col + 1)]
        .map(|(row, col)| is_alike(board.cell(Pos::new(row, col))))
}
