//! Where each part of the window goes, at any size.
//!
//! The layout depends only on the window's size, the panel and the kind of game, so nothing moves
//! during play.

use dot64_games::platform::{PanelSpec, Size};

use crate::graphics::leds::{Region, Spacing};
use crate::graphics::rect::{Rect, scaled};

/// The height of a line of text in the smallest windows, in pixels.
const MIN_UNIT: i32 = 16;

/// The area of each part of the window. A part that is not shown has an empty area.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WindowLayout {
    /// The height of a line of text, in pixels. All other lengths are derived from it.
    pub(super) unit: i32,
    pub(super) header: Rect,
    pub(super) matrix: Rect,
    pub(super) board: Rect,
    pub(super) chart: Rect,
    pub(super) page: Rect,
    pub(super) timeline: Rect,
    pub(super) keys: Rect,
}

impl WindowLayout {
    pub(super) fn matrix_alone(window: Rect, panel: PanelSpec) -> Self {
        let margin = window.shorter_side() / 24;
        let (room, shape) = (window.inset(margin, margin), shape(panel));
        let width = room.width.min(scaled(room.height, shape));
        let matrix = room.centred(width, scaled(width, 1.0 / shape).min(room.height));
        Self { matrix, ..Self::default() }
    }

    pub(super) fn new(
        window: Rect,
        panel: PanelSpec,
        board: Option<Size>,
        has_chart: bool,
        has_timeline: bool,
    ) -> Self {
        // The font size grows a little more slowly than the window.
        let diagonal = (window.width as f32 * window.height as f32).sqrt();
        let unit =
            ((diagonal.powf(0.8) / 10.0) as i32).min(window.shorter_side() / 18).max(MIN_UNIT);
        if window.shorter_side() < 13 * unit {
            return Self::matrix_alone(window, panel);
        }
        let mut body = window.inset(scaled(unit, 0.9), scaled(unit, 0.5));
        let key_rows = (46 * unit / body.width + 1).min(body.height / (9 * unit)).clamp(1, 3);
        let header = body.cut_top(2 * unit, unit / 3);
        let keys = body.cut_bottom(scaled(unit, 1.5) * key_rows, unit / 2);
        let mut bars = Self { unit, header, keys, ..Self::default() };
        // In a very low window the game needs the room, and the keys still move through time.
        if has_timeline && body.height >= 12 * unit {
            bars.timeline = body.cut_bottom(scaled(unit, 1.35), unit / 2);
        }

        let is_square = panel.width() == panel.height();
        let with_board = board.map(|board| {
            let aspect = (board.cols as f32 / board.rows as f32).clamp(0.7, 2.0);
            match body.width as f32 / body.height as f32 {
                _ if !is_square => bars.oblong(body, shape(panel), aspect, has_chart),
                1.9.. => bars.side_by_side(body, aspect, has_chart),
                1.7.. if has_chart => bars.side_by_side(body, aspect, has_chart),
                0.85.. => bars.page_below(body, has_chart),
                _ => bars.matrix_on_top(body, aspect, has_chart),
            }
        });
        with_board
            .filter(|layout| {
                layout.board.shorter_side() >= 5 * unit && layout.page.shorter_side() >= 3 * unit
            })
            .unwrap_or_else(|| match is_square {
                true => bars.without_board(body),
                false => bars.oblong_without_board(body, shape(panel)),
            })
    }

    fn units(&self, count: f32) -> i32 {
        scaled(self.unit, count)
    }

    fn gap(&self) -> i32 {
        self.units(0.65)
    }

    fn without_board(mut self, mut body: Rect) -> Self {
        let (gap, widest_page) = (self.gap(), self.units(48.0));
        if body.width >= body.height {
            let side = body.height.min(scaled(body.width, 0.48));
            body = body.centred(body.width.min(side + gap + widest_page), body.height);
            self.matrix = body.cut_left(side, gap).square();
        } else {
            self.matrix = body.cut_top(body.width.min(scaled(body.height, 0.48)), gap).square();
        }
        Self { page: body, ..self }
    }

    /// Puts the matrix, the board and the page in a row. The chart goes below the first two, unless
    /// the window is wide enough for a fourth column.
    fn side_by_side(mut self, mut body: Rect, aspect: f32, has_chart: bool) -> Self {
        let gap = self.gap();
        let min_page = self.units(if has_chart { 12.5 } else { 10.5 }).min(body.width / 4);
        let room = body.width - min_page - 2 * gap;
        let is_chart_below =
            has_chart && room < scaled(body.height, 1.0 + aspect) + self.units(12.0);
        let (tallest, share) = if is_chart_below {
            (body.height - self.units(6.5), 0.48)
        } else {
            (body.height, 0.55)
        };
        let side = tallest.min(scaled(room, share));
        let board_width = (room - side).min(scaled(side, aspect.max(1.1)));
        let pair_width = side + gap + board_width;
        let widest = pair_width + self.units(if has_chart { 48.0 } else { 26.0 });
        body = body.centred(body.width.min(widest), if has_chart { body.height } else { side });

        let mut pair = body.cut_left(pair_width, gap);
        self.board = pair.cut_top(side, gap);
        self.matrix = self.board.cut_left(side, gap);
        if is_chart_below {
            self.chart = pair;
        } else if has_chart {
            self.chart = body.cut_left((body.width - gap) / 2, gap);
        }
        Self { page: body, ..self }
    }

    /// Puts the matrix and the board in a row, with the chart and the page below them.
    fn page_below(mut self, mut body: Rect, has_chart: bool) -> Self {
        let gap = self.gap();
        let min_page = if has_chart { scaled(body.height, 0.38) } else { self.units(6.0) };
        let side = scaled(body.width, 0.53).min(body.height - gap - min_page);
        self.board = body.cut_top(side, gap);
        self.matrix = self.board.cut_left(side, gap);
        if has_chart {
            self.chart = body.cut_left(scaled(body.width, 0.38), gap);
        }
        Self { page: body, ..self }
    }

    /// Puts the matrix at the top. The board and the page go side by side below it if the window is
    /// wide enough, and otherwise one above the other.
    fn matrix_on_top(mut self, mut body: Rect, aspect: f32, has_chart: bool) -> Self {
        let gap = self.gap();
        let side = body.width.min(scaled(body.height, if has_chart { 0.45 } else { 0.58 }));
        self.matrix = body.cut_top(side, gap).square();
        if body.width >= scaled(body.height, 0.9) && body.width >= self.units(20.0) {
            self.board = body.cut_left(scaled(body.width, 0.55), gap);
            if has_chart {
                self.chart = self.board.cut_bottom(scaled(body.height, 0.36), gap);
            }
        } else {
            let tallest = scaled(body.height, if has_chart { 0.42 } else { 0.62 });
            self.board = body.cut_top(scaled(body.width, 1.0 / aspect).min(tallest), gap);
            if has_chart {
                self.chart = body.cut_top(scaled(body.height, 0.4), gap);
            }
        }
        Self { page: body, ..self }
    }

    fn oblong_without_board(mut self, mut body: Rect, shape: f32) -> Self {
        self.matrix = self.cut_matrix(&mut body, shape, 0.42);
        Self { page: body, ..self }
    }

    /// Lays out a panel that is not square. A wide window has the page on the right, as it has for
    /// a square panel.
    fn oblong(mut self, mut body: Rect, shape: f32, aspect: f32, has_chart: bool) -> Self {
        let is_wide = 2 * body.width >= 3 * body.height;
        if is_wide {
            let spare = body.width - scaled(body.height, shape + aspect);
            let min = self.units(if has_chart { 12.5 } else { 10.5 });
            self.page = body.cut_right(spare.max(min).min(body.width / 3), self.gap());
        }
        self.matrix = self.cut_matrix(&mut body, shape, if is_wide { 0.55 } else { 0.42 });
        if !is_wide {
            self.page = self.cut_end(&mut body, 1.0, if has_chart { 0.4 } else { 0.45 });
        }
        if has_chart {
            self.chart = self.cut_end(&mut body, aspect, 0.45);
        }
        Self { board: body, ..self }
    }

    /// Cuts the matrix from `room`, taking at most `share` of it. It goes on the left, unless its
    /// LEDs would be much larger at the top.
    fn cut_matrix(&self, room: &mut Rect, shape: f32, share: f32) -> Rect {
        let width_on_top = room.width.min(scaled(room.height, share * shape));
        let width_at_left = scaled(room.height, shape).min(scaled(room.width, share));
        if width_on_top > scaled(width_at_left, 1.2) {
            room.cut_top(scaled(width_on_top, 1.0 / shape), self.gap())
        } else {
            room.cut_left(width_at_left, self.gap())
        }
    }

    /// Cuts `share` of `room` from its right if it is wider than `aspect`, and otherwise from its
    /// bottom.
    fn cut_end(&self, room: &mut Rect, aspect: f32, share: f32) -> Rect {
        if room.width >= scaled(room.height, aspect.max(1.0)) {
            room.cut_right(scaled(room.width, share), self.gap())
        } else {
            room.cut_bottom(scaled(room.height, share), self.gap())
        }
    }
}

/// Returns the aspect ratio of a panel's picture: its width divided by its height.
fn shape(panel: PanelSpec) -> f32 {
    let Region { cols, rows } = Spacing::new(1).whole(panel);
    cols.len() as f32 / rows.len() as f32
}
