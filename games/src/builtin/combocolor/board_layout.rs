//! The `board` layout, for a panel that can show the whole board. The worth of the selected zone is
//! written beside the board.

use dot64_core::{Pos, Size};

use super::tiling::{BOARD, ZoneTiling};
use super::zone::Worth;
use crate::render::text::{caption, digits};
use crate::render::view::View;

const WORTH_COLUMN: usize = BOARD.cols + 1;
pub(super) const SIZE: Size = Size::new(BOARD.rows, WORTH_COLUMN + digits::width(1));

/// The sign stands above the digit.
const SIGN_ROW: usize = 1;
const DIGIT_ROW: usize = 5;

/// What an LED shows.
pub(super) enum LedRole {
    Cell(Pos),
    /// A lit dot of the worth's sign or digit.
    Worth,
    Nothing,
}

pub(super) fn led_role(tiling: &ZoneTiling, worth: Option<Worth>, view: View, led: Pos) -> LedRole {
    let Some((at, dot)) = view.locate(led) else { return LedRole::Nothing };
    match at.col.checked_sub(WORTH_COLUMN) {
        Some(col) if worth.is_some_and(|worth| is_written(worth, at.row, col)) => LedRole::Worth,
        None if BOARD.contains(at) && !is_gap(tiling, at, dot, view.scale) => LedRole::Cell(at),
        _ => LedRole::Nothing,
    }
}

/// Whether a dot is part of the gap between two zones. When a cell has several LEDs, its last row
/// and column are dark unless its zone continues in that direction.
fn is_gap(tiling: &ZoneTiling, at: Pos, dot: Pos, scale: usize) -> bool {
    let [down, right] =
        [dot.row, dot.col].map(|index| usize::from(index > 0 && index + 1 == scale));
    [(down, 0), (0, right), (down, right)].into_iter().any(|(down, right)| {
        let next = Pos::new(at.row + down, at.col + right);
        !BOARD.contains(next) || tiling.0[next] != tiling.0[at]
    })
}

fn is_written(worth: Worth, row: usize, col: usize) -> bool {
    let (sign, number) = worth.sign_and_digit();
    match row.checked_sub(DIGIT_ROW) {
        Some(row) => digits::dots(caption(number).as_bytes()).any(|dot| dot == Pos::new(row, col)),
        None => {
            let line = row.checked_sub(SIGN_ROW).and_then(|row| sign.get(row));
            line.is_some_and(|line| line.as_bytes()[col] == b'#')
        }
    }
}
