//! The close-up gives each cell an LED or a block of LEDs, and scrolls to follow the focus.
//!
//! It adds scroll bars, and markers that point to goals and threats outside the view. Each is three
//! LEDs long, so that it cannot be mistaken for a piece.

use dot64_core::{Dir, Pos, Size};

use super::layout::CameraLayout;
use crate::engine::{Game, Status};
use crate::render::light::{Light, LightBuffer};
use crate::render::look::Look;
use crate::render::view::View;

/// The largest board that is searched for threats and goals. The search reads every cell on every
/// tick.
const HINTED_AREA: usize = 64 * 64;
pub(super) const SCROLL_BAR_TICKS: u32 = 40;
const BAR_LENGTH: usize = 3;

pub(super) struct CloseUp {
    pub(super) layout: CameraLayout,
    /// How many rows and columns are scrolled out of view, above and to the left.
    pub(super) origin: Pos,
    /// For how many more ticks the scroll bars are shown.
    scroll_bar_ticks: u32,
}

impl CloseUp {
    pub(super) fn new(status: &Status, layout: CameraLayout) -> Self {
        let mut new = Self { layout, origin: Pos::default(), scroll_bar_ticks: 0 };
        let centre = status.focus.or(status.cursor).unwrap_or(status.size.centre());
        let (half, scroll_range) = (layout.window.centre(), new.scroll_range(status.size));
        new.origin.row = centre.row.saturating_sub(half.row).min(scroll_range.rows);
        new.origin.col = centre.col.saturating_sub(half.col).min(scroll_range.cols);
        new
    }

    /// How far the window can scroll.
    fn scroll_range(&self, board: Size) -> Size {
        let Size { rows, cols } = self.layout.window;
        Size::new(board.rows.saturating_sub(rows), board.cols.saturating_sub(cols))
    }

    pub(super) fn centre(&self, board: Size) -> Pos {
        let seen = Size::new(
            board.rows.min(self.layout.window.rows),
            board.cols.min(self.layout.window.cols),
        );
        Pos::new(self.origin.row + seen.rows / 2, self.origin.col + seen.cols / 2)
    }

    pub(super) fn pan(&mut self, dir: Dir, board: Size) {
        // Crossing any board takes at most about 64 presses.
        let along = |origin: usize, by: i8, length: usize, scroll_range: usize| {
            let stride = (length / 64).max(1) as isize;
            origin.saturating_add_signed(stride * isize::from(by)).min(scroll_range)
        };
        let scroll_range = self.scroll_range(board);
        self.origin.row = along(self.origin.row, dir.down, board.rows, scroll_range.rows);
        self.origin.col = along(self.origin.col, dir.right, board.cols, scroll_range.cols);
        self.scroll_bar_ticks = SCROLL_BAR_TICKS;
    }

    pub(super) fn follow(&mut self, status: &Status, layout: CameraLayout) {
        self.layout = layout;
        self.scroll_bar_ticks = self.scroll_bar_ticks.saturating_sub(1);
        let Some(focus) = status.focus.or(status.cursor) else { return };
        // A cursor gets a small margin, so that the board scrolls less. A player who is chased
        // needs to see further.
        let margin = match status.cursor {
            _ if status.has_plain_camera => usize::MAX,
            Some(_) => 2,
            None => 3,
        };
        let along = |origin: usize, focus: usize, pinned: usize, leds: usize| {
            let margin = usize::min(margin, (leds - 1) / 2);
            let max = focus.saturating_sub(pinned + margin);
            origin.min(max).max((focus + margin + 1).saturating_sub(leds))
        };
        let scroll_range = self.scroll_range(status.size);
        let origin = Pos::new(
            along(self.origin.row, focus.row, status.hand_rows, self.layout.window.rows)
                .min(scroll_range.rows),
            along(self.origin.col, focus.col, 0, self.layout.window.cols).min(scroll_range.cols),
        );
        if core::mem::replace(&mut self.origin, origin) != origin && status.cursor.is_some() {
            self.scroll_bar_ticks = SCROLL_BAR_TICKS;
        }
    }

    pub(super) fn hide_scroll_bars(&mut self) {
        self.scroll_bar_ticks = 0;
    }

    pub(super) fn draw(
        &self,
        lights: &mut LightBuffer,
        game: &dyn Game,
        status: &Status,
        view: View,
        has_frame: bool,
    ) {
        let steady = lights.on_off.steady_look();
        let light = |led| match self.cell_at(led, status, view) {
            Some(at) => game.light(at, view),
            None if has_frame => match frame(led, status, view) {
                line if view.is_on_off && line.look != Look::OFF => line.with_look(steady),
                line => line,
            },
            None => status.outside,
        };
        let mut set = |led, light| lights[self.layout.game.on_panel(led)] = light;
        view.size.positions().for_each(|led| set(led, light(led)));
        for led in self.scroll_bars(status.size).filter(|&led| light(led).look == Look::OFF) {
            set(led, Look::FAINT.white());
        }
        for (at, target) in self.hinted(game, status, view).into_iter().flatten() {
            for led in self.bar(self.nearest_led(at, view)) {
                // The marker alternates with the cell under it, so it hides nothing for long.
                if let Look::Steady(under) = light(led).look {
                    // On an on/off panel, only the target's own rhythm says whether it is a goal or
                    // a threat.
                    let in_turn = target.with_look(Look::Cursor(target.look.level(), under));
                    set(led, if view.is_on_off { target } else { in_turn });
                }
            }
        }
    }

    pub(super) fn cell_at(&self, led: Pos, status: &Status, view: View) -> Option<Pos> {
        let seen = view.board.within(led)?;
        let scrolled = if seen.row < status.hand_rows { 0 } else { self.origin.row };
        Some(Pos::new(seen.row / view.scale + scrolled, seen.col / view.scale + self.origin.col))
    }

    fn nearest_led(&self, at: Pos, view: View) -> Pos {
        let Size { rows, cols } = view.board.size;
        view.board.on_panel(Pos::new(
            at.row.saturating_sub(self.origin.row).min(rows - 1),
            at.col.saturating_sub(self.origin.col).min(cols - 1),
        ))
    }

    /// The targets that get a marker: the nearest goal, unless a goal is in view, and the nearest
    /// threat that is out of view. More markers would fill the whole edge.
    fn hinted(&self, game: &dyn Game, status: &Status, view: View) -> [Option<(Pos, Light)>; 2] {
        let board = status.size;
        let (mut goal, mut threat, mut sees_goal) = (None, None, false);
        if status.has_plain_camera || board.times_in(view.size) > 0 || board.area() > HINTED_AREA {
            return [None; 2];
        }
        let from = status.focus.or(status.cursor).unwrap_or(self.centre(board));
        let away = |at: Pos| from.row.abs_diff(at.row) + from.col.abs_diff(at.col);
        let is_seen = |at| self.cell_at(self.nearest_led(at, view), status, view) == Some(at);
        for at in board.positions() {
            let light = game.light(at, view);
            let nearest = match light.look {
                Look::Goal(_) | Look::Beacon(_) => {
                    sees_goal |= is_seen(at);
                    &mut goal
                }
                Look::Threat(_) if !is_seen(at) => &mut threat,
                _ => continue,
            };
            if nearest.is_none_or(|(other, _)| away(at) < away(other)) {
                *nearest = Some((at, light));
            }
        }
        [goal.filter(|_| !sees_goal), threat]
    }

    /// The LEDs of a marker: one on the edge, and its two neighbours along the edge. In a corner
    /// they make an arrowhead.
    fn bar(&self, middle: Pos) -> impl Iterator<Item = Pos> {
        let window = self.layout.window;
        let is_on_edge = move |&led: &Pos| window.neighbours(led).count() < Dir::FOUR.len();
        window.neighbours(middle).filter(is_on_edge).chain([middle])
    }

    /// The LEDs of the scroll bars. Without them, scrolling over an empty board would be invisible.
    fn scroll_bars(&self, board: Size) -> impl Iterator<Item = Pos> {
        let (Size { rows, cols }, scroll_range) = (self.layout.window, self.scroll_range(board));
        let span = |origin: usize, leds: usize, scroll_range| {
            let start = (origin * leds.saturating_sub(BAR_LENGTH)).checked_div(scroll_range);
            start.filter(|_| self.scroll_bar_ticks > 0).map_or(0..0, |at| at..at + BAR_LENGTH)
        };
        let right =
            span(self.origin.row, rows, scroll_range.rows).map(move |row| Pos::new(row, cols - 1));
        right.chain(
            span(self.origin.col, cols, scroll_range.cols).map(move |col| Pos::new(rows - 1, col)),
        )
    }
}

/// One LED of the border around a board on a larger panel. The border is dotted if the game has no
/// light for what lies outside.
fn frame(led: Pos, status: &Status, view: View) -> Light {
    let (corner, size) = (view.board.origin, view.board.size);
    let is_near = |at: usize, first: usize, length: usize| at + 1 >= first && at <= first + length;
    let is_on_line =
        is_near(led.row, corner.row, size.rows) && is_near(led.col, corner.col, size.cols);
    match status.outside.look {
        _ if !is_on_line => Light::OFF,
        Look::OFF if (led.row + led.col).is_multiple_of(2) => Look::FAINT.white(),
        _ => status.outside,
    }
}
