//! How a panel is shared between a board and its score.

use dot64_core::{PanelSpec, Size};

use crate::engine::Status;
use crate::render::area::{Area, playing_area};
use crate::render::text::digits;
use crate::render::view::View;

/// The rows that a score needs above the board: a line of digits, and the board's border.
const ROWS_FOR_DIGITS: usize = digits::HEIGHT + 1;
/// The columns that a score needs beside the board: the border, and two digits.
const COLS_FOR_DIGITS: usize = 1 + digits::width(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CameraLayout {
    /// The game's part of the panel.
    pub(super) game: Area,
    /// The size of the part that shows the board, which is `game` without any footer.
    pub(super) window: Size,
    /// How many LEDs wide each cell is. It is more than 1 only if the whole board fits.
    pub(super) scale: usize,
    /// The size of the picture that the game draws instead of its board, if that fits the panel.
    pub(super) picture: Option<Size>,
    pub(super) score_area: ScoreArea,
}

/// The part of the panel that shows the score, the lives and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScoreArea {
    None,
    /// A single row or column, which has room only for bars or dots.
    Line(Area),
    Digits(Area),
}

impl CameraLayout {
    /// Chooses the largest scale of the board that leaves room for the score in digits. If there is
    /// none, the board is as large as fits.
    pub(super) fn of(panel: PanelSpec, status: &Status) -> Self {
        let whole = Area::whole(panel.size());
        let picture = status.picture.filter(|picture| picture.times_in(whole.size) > 0);
        let shown = picture.unwrap_or(status.size);
        if status.has_gauges && !panel.is_small() {
            let window = View::beside_gauges(whole.size);
            let scale = shown.times_in(window).max(1);
            return Self { game: whole, window, scale, picture, score_area: ScoreArea::None };
        }
        let largest = if panel.is_small() { 1 } else { shown.times_in(whole.size).max(1) };
        let smallest = if status.has_points { 1 } else { largest };
        if !panel.is_small() && !status.scores.is_empty() {
            let with_digits = (smallest..=largest).rev().find_map(|scale| {
                let (game, digit_area) =
                    split_for_digits(panel, shown.scaled(scale), picture.is_none())?;
                let score_area = ScoreArea::Digits(digit_area);
                Some(Self { game, window: game.size, scale, picture, score_area })
            });
            if let Some(layout) = with_digits {
                return layout;
            }
        }
        let needs_line = status.lives.is_some() || status.scores.len() == 2;
        let (game, score_area) = match split_for_line(whole, shown.scaled(largest)) {
            Some((game, line)) if needs_line && !panel.is_small() => (game, ScoreArea::Line(line)),
            _ => (whole, ScoreArea::None),
        };
        let window = Size::new(game.size.rows - status.footer_rows, game.size.cols);
        let scale = largest.min(shown.times_in(window)).max(1);
        Self { game, window, scale, picture, score_area }
    }
}

/// Splits the panel into the game's part and a part for digits, if there is room for both.
fn split_for_digits(panel: PanelSpec, board: Size, is_framed: bool) -> Option<(Area, Area)> {
    let whole = Area::whole(panel.size());
    let fits = board.times_in(whole.size) > 0;
    let cols = if fits { board.cols } else { board.cols.min(playing_area(panel).cols) };
    let (spare_rows, spare_cols) =
        (whole.size.rows.saturating_sub(board.rows), whole.size.cols.saturating_sub(cols));
    let is_wide = whole.size.cols > whole.size.rows;
    if spare_cols >= COLS_FOR_DIGITS && (is_wide || spare_rows < ROWS_FOR_DIGITS) {
        // The border gets both of its sides only if that leaves room for four digits.
        let frame = if is_framed && spare_cols > digits::width(4) + 2 { 2 } else { 1 };
        Some(whole.split_cols(cols + frame))
    } else if spare_rows >= ROWS_FOR_DIGITS {
        // A narrow panel needs a second line for four digits.
        let lines = if whole.size.cols < digits::width(4) { 2 } else { 1 };
        let rows = (spare_rows - 2).clamp(digits::HEIGHT, lines * (digits::HEIGHT + 3));
        let (digit_area, game) = whole.split_rows(rows);
        Some((game, digit_area))
    } else {
        None
    }
}

/// Splits the panel into the game's part and a line along the bottom or the right, if there is
/// room.
fn split_for_line(whole: Area, board: Size) -> Option<(Area, Area)> {
    if board.rows < whole.size.rows {
        Some(whole.split_rows(whole.size.rows - 1))
    } else {
        (board.cols < whole.size.cols).then(|| whole.split_cols(whole.size.cols - 1))
    }
}
