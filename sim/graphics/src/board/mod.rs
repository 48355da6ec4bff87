//! Draws the whole board in colour, with zooming and panning.

mod cell;
mod overview;
mod transform;

use dot64_games::platform::{BoardView, Pos, Viewport};
use embedded_graphics::prelude::Point;
use overview::Overview;
use transform::BoardTransform;

use super::context::DrawContext;
use super::pieces;
use crate::colours;
use crate::drawing::Layer;
use crate::rect::Rect;

const ZOOM_PER_STEP: f32 = 1.5;
/// Zooming in stops once a cell is about this many pixels wide.
const MAX_ZOOMED_CELL: f32 = 40.0;
/// A board with no more rows or columns than this is always shown whole.
const MAX_UNZOOMED: f32 = 12.0;
/// A cell that is fewer pixels wide than this is drawn as a plain colour.
const MIN_FOR_SHAPES: f32 = 6.0;
const PREVIEW_OPACITY: u8 = 110;

#[derive(Default)]
pub struct BoardPane {
    viewport: Viewport,
    max_zoom: u8,
    drawn: Option<BoardTransform>,
    ticks: u32,
    overview: Option<Overview>,
}

impl BoardPane {
    pub fn hide(&mut self) {
        self.drawn = None;
    }

    pub fn can_zoom(&self) -> bool {
        self.drawn.is_some() && self.max_zoom > 0
    }

    #[cfg(target_arch = "wasm32")]
    pub fn is_zoomed(&self) -> bool {
        self.viewport.zoom() > 0
    }

    /// Returns two layers: the card, and the cells, which are clipped to the card's margin.
    pub fn draw(
        &mut self,
        context: &DrawContext,
        board: Option<&BoardView<'_>>,
        area: Rect,
        is_in_play: bool,
    ) -> [Layer; 2] {
        self.ticks = self.ticks.wrapping_add(1);
        let (card, room) = context.card(area);
        let overview = self.overview.take();
        self.drawn = board.filter(|_| !room.is_empty()).map(|board| self.place(board, room));
        let Some((board, transform)) = board.zip(self.drawn) else {
            return [card, Layer::default()];
        };
        let mut layer = Layer::new(transform.area);
        if transform.scale < MIN_FOR_SHAPES {
            let mut overview = overview
                .filter(|it| it.transform == transform)
                .unwrap_or_else(|| Overview::new(transform));
            overview.draw(&mut layer, board);
            self.overview = Some(overview);
            return [card, layer];
        }

        let (first, last) = (
            transform.cell_at(0, 0),
            transform.cell_at(transform.area.width, transform.area.height),
        );
        let cells = (first.row..=last.row)
            .flat_map(|row| (first.col..=last.col).map(move |col| Pos::new(row, col)));
        for at in cells.filter(|&at| board.size().contains(at)) {
            cell::draw(context, &mut layer, board, at, transform.square(at), self.ticks);
        }
        let (radius, width) = (transform.scale as i32 / 6, transform.scale as i32 / 16);
        if let Some(cursor) = board.cursor() {
            layer.outline(transform.square(cursor), radius, width, colours::TEXT);
        }
        let hovered =
            context.pointer.and_then(|pointer| self.cell_at(pointer)).filter(|_| is_in_play);
        if let Some((at, cell)) = hovered.and_then(|hovered| board.preview(hovered)) {
            pieces::draw(context, &mut layer, &cell, transform.square(at), PREVIEW_OPACITY);
            layer.outline(transform.square(at), radius, width, colours::ACCENT);
        }
        [card, layer]
    }

    fn place(&mut self, board: &BoardView<'_>, room: Rect) -> BoardTransform {
        self.viewport.attach(board);
        let (rows, cols) = (board.size().rows as f32, board.size().cols as f32);
        let fitting = (room.height as f32 / rows).min(room.width as f32 / cols);
        let steps = (MAX_ZOOMED_CELL / fitting).log(ZOOM_PER_STEP).round() as u8;
        self.max_zoom = if rows.max(cols) > MAX_UNZOOMED { steps } else { 0 };
        let scale = fitting * ZOOM_PER_STEP.powi(self.viewport.zoom().min(self.max_zoom).into());
        let scale = if scale < MIN_FOR_SHAPES { scale } else { scale.floor() };
        let pixels = |cells: f32, max: i32| ((cells * scale) as i32).clamp(1, max);
        let area = room.centred(pixels(cols, room.width), pixels(rows, room.height));
        let origin =
            self.viewport.origin(board, [area.height as f32 / scale, area.width as f32 / scale]);
        BoardTransform { area, scale, origin }
    }

    pub fn cell_at(&self, at: Point) -> Option<Pos> {
        let transform = self.drawn.filter(|transform| transform.area.contains(at))?;
        Some(transform.cell_at(at.x - transform.area.x, at.y - transform.area.y))
    }

    pub fn zoom(&mut self, steps: i8, about: Option<Point>) {
        let before = self.viewport.zoom();
        self.viewport.zoom_by(steps, self.max_zoom);
        let growth = ZOOM_PER_STEP.powi(i32::from(self.viewport.zoom()) - i32::from(before));
        if let Some((transform, about)) =
            self.drawn.zip(about).filter(|(transform, about)| transform.area.contains(*about))
        {
            let off_centre = about - transform.area.centre();
            self.viewport.pan(
                [off_centre.y, off_centre.x]
                    .map(|pixels| pixels as f32 / transform.scale * (1.0 - 1.0 / growth)),
            );
        }
    }

    pub fn drag(&mut self, by: Point) {
        if let Some(transform) = self.drawn {
            self.viewport.pan([by.y, by.x].map(|pixels| -pixels as f32 / transform.scale));
        }
    }
}
