//! Arranges a scene as a drawing, and finds what is under the pointer.

mod banner;
mod header;
mod keys;
mod layout;
mod matrix;
mod page;
#[cfg(test)]
mod tests;
mod timeline;

use banner::Banner;
use dot64_games::platform::{BoardView, Canvas, Event, Input, Page, Timeline};
use embedded_graphics::prelude::Point;
pub(super) use keys::KeyHint;
use layout::WindowLayout;
use page::PageView;
use timeline::TimelineBar;

use crate::graphics::board::BoardPane;
use crate::graphics::chart::LiveChart;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::Layer;
use crate::graphics::icons::Icons;
use crate::graphics::rect::Rect;

/// Everything that the window shows on one tick.
pub(super) struct Contents<'a> {
    pub(super) canvas: &'a Canvas,
    pub(super) page: Option<&'a Page>,
    pub(super) board: Option<BoardView<'a>>,
    /// The level file in play. The board's icons are in its folder.
    pub(super) file: &'a str,
    pub(super) timeline: Option<Timeline>,
    /// Whether the steps of the timeline are ticks, so that it can show times.
    pub(super) is_timed: bool,
    /// The hints for the keys of this page.
    pub(super) keys: Vec<KeyHint>,
    /// The hints for the keys that work on every page.
    pub(super) window_keys: Vec<KeyHint>,
}

#[derive(Default)]
pub(super) struct WindowView {
    context: DrawContext,
    banner: Banner,
    board: BoardPane,
    chart: LiveChart,
    icons: Icons,
    page: PageView,
    timeline: TimelineBar,
}

impl WindowView {
    pub(super) fn draw(&mut self, window: Rect, mut contents: Contents<'_>) -> Vec<Layer> {
        let (board, context) = (contents.board.as_ref(), &mut self.context);
        context.targets.clear();
        let has_chart = self.chart.observe(board);
        let panel = contents.canvas.panel();
        let mut layout = match contents.page {
            Some(_) => WindowLayout::new(
                window,
                panel,
                board.map(BoardView::size),
                has_chart,
                contents.timeline.is_some(),
            ),
            None => WindowLayout::matrix_alone(window, panel),
        };
        let matrix = matrix::draw(layout.matrix, contents.canvas);
        (context.unit, context.panel) = (layout.unit, panel);
        let timeline =
            self.timeline.draw(context, contents.timeline, contents.is_timed, layout.timeline);
        let Some(page) = contents.page.filter(|_| !layout.page.is_empty()) else {
            self.board.hide();
            return vec![matrix];
        };
        self.icons.want(contents.file, board.map_or(&[], BoardView::icons));
        context.icons.clone_from(&self.icons.loaded);

        // An ending gets a large banner, which moves the board. Any other banner goes in the
        // header, so that nothing moves during play.
        let is_over = board.is_some_and(|board| board.ending().is_some());
        let banner = page.banner.as_deref();
        let (ending, status) = if is_over { (banner, None) } else { (None, banner) };
        let under_banner =
            if layout.board.is_empty() { &mut layout.page } else { &mut layout.board };
        let banner = self.banner.draw(context, ending, under_banner);
        let [board_card, board] =
            self.board.draw(context, board, layout.board, page.banner.is_none());
        contents.keys.extend(self.board.can_zoom().then(|| KeyHint::new("Wheel", "zoom")));
        vec![
            header::draw(context, &page.title, status, &contents.window_keys, layout.header),
            matrix,
            banner,
            board_card,
            board,
            self.chart.draw(context, layout.chart),
            self.page.draw(context, page, layout.page),
            timeline,
            keys::draw(context, &contents.keys, layout.keys),
        ]
    }

    pub(super) fn point_at(&mut self, pointer: Option<Point>) {
        self.context.pointer = pointer;
    }

    pub(super) fn click(&self, at: Point) -> Option<Event> {
        let target = self.context.targets.iter().find(|(area, _)| area.contains(at));
        let on_board = || Some(Event::from(Input::Click(self.board.cell_at(at)?)));
        target
            .map(|(_, event)| event.clone())
            .or_else(|| self.timeline.seek(at, at))
            .or_else(on_board)
    }

    /// Zooms the board about a point, or about its centre if none is given.
    pub(super) fn zoom(&mut self, steps: i8, about: Option<Point>) {
        self.board.zoom(steps, about);
    }

    /// Scrubs if the drag began on the timeline, and returns that event. Any other drag pans the
    /// board.
    pub(super) fn drag(&mut self, start: Point, to: Point, by: Point) -> Option<Event> {
        let seek = self.timeline.seek(start, to);
        if seek.is_none() {
            self.board.drag(by);
        }
        seek
    }
}
