//! How a panel is shared between a board and its score.

use crate::engine::Status;
use crate::render::area::Area;
use crate::render::text::digits;
use crate::render::view::View;
use dot64_core::PanelSpec;
use dot64_core::Size;

/// For figures above the board: a line of digits, and the board's frame.
const ROWS_FOR_FIGURES: usize = digits::HEIGHT + 1;
/// For figures beside it: the frame, and two digits.
const COLS_FOR_FIGURES: usize = 1 + digits::width(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CameraLayout {
    /// The game's part of the panel.
    pub(super) game: Area,
    /// The part of that for its board: all but a footer.
    pub(super) window: Size,
    /// LEDs along the side of a cell. Only a board that is shown whole has more than one.
    pub(super) scale: usize,
    /// The game's own picture, where that takes the board's place.
    pub(super) picture: Option<Size>,
    pub(super) score_area: ScoreArea,
}

/// The room for score, lives and turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScoreArea {
    None,
    /// One row or one column.
    Line(Area),
    Digits(Area),
}

impl CameraLayout {
    /// A board is as large as leaves room for its score. With no such size, it is as large as fits.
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
            let with_figures = (smallest..=largest).rev().find_map(|scale| {
                let (game, figures) =
                    split_for_figures(panel, shown.scaled(scale), picture.is_none())?;
                let score_area = ScoreArea::Digits(figures);
                Some(Self { game, window: game.size, scale, picture, score_area })
            });
            if let Some(layout) = with_figures {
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

/// The game's part, and that of the figures.
fn split_for_figures(panel: PanelSpec, board: Size, is_framed: bool) -> Option<(Area, Area)> {
    let whole = Area::whole(panel.size());
    let fits = board.times_in(whole.size) > 0;
    let cols = if fits { board.cols } else { board.cols.min(panel.playing_area().cols) };
    let (spare_rows, spare_cols) =
        (whole.size.rows.saturating_sub(board.rows), whole.size.cols.saturating_sub(cols));
    let is_wide = whole.size.cols > whole.size.rows;
    if spare_cols >= COLS_FOR_FIGURES && (is_wide || spare_rows < ROWS_FOR_FIGURES) {
        // The board's frame gets both of its sides only once there is room for four digits.
        let frame = if is_framed && spare_cols > digits::width(4) + 2 { 2 } else { 1 };
        Some(whole.split_cols(cols + frame))
    } else if spare_rows >= ROWS_FOR_FIGURES {
        // A narrow panel needs a second line for four digits.
        let lines = if whole.size.cols < digits::width(4) { 2 } else { 1 };
        let rows = (spare_rows - 2).clamp(digits::HEIGHT, lines * (digits::HEIGHT + 3));
        let (figures, game) = whole.split_rows(rows);
        Some((game, figures))
    } else {
        None
    }
}

/// The game's part, and a line along the bottom or the right.
fn split_for_line(whole: Area, board: Size) -> Option<(Area, Area)> {
    if board.rows < whole.size.rows {
        Some(whole.split_rows(whole.size.rows - 1))
    } else {
        (board.cols < whole.size.cols).then(|| whole.split_cols(whole.size.cols - 1))
    }
}
