//! Paints the panel, the board and the chart on the page's canvases, with the window's drawing
//! code.

use dot64_games::platform::Scene;
use embedded_graphics::prelude::Point;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::graphics::board::BoardPane;
use crate::graphics::chart::LiveChart;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::Layer;
use crate::graphics::leds::HOUSING;
use crate::graphics::paint::Painter;
use crate::graphics::rect::Rect;

pub(super) struct Canvases {
    pub(super) board: BoardPane,
    pub(super) has_chart: bool,
    chart: LiveChart,
    context: DrawContext,
    matrix_canvas: PaintedCanvas,
    board_canvas: PaintedCanvas,
    chart_canvas: PaintedCanvas,
}

impl Canvases {
    pub(super) fn new(
        matrix: HtmlCanvasElement,
        board: HtmlCanvasElement,
        chart: HtmlCanvasElement,
    ) -> Self {
        Self {
            board: BoardPane::default(),
            has_chart: false,
            chart: LiveChart::default(),
            context: DrawContext::default(),
            matrix_canvas: PaintedCanvas::new(matrix),
            board_canvas: PaintedCanvas::new(board),
            chart_canvas: PaintedCanvas::new(chart),
        }
    }

    /// Call this after every tick, so that the chart misses no step.
    pub(super) fn observe(&mut self, scene: &Scene<'_>) {
        self.has_chart = self.chart.observe(scene.board().as_ref());
    }

    pub(super) fn draw_matrix(&mut self, scene: &Scene<'_>) {
        let mut leds = Layer::new(self.matrix_canvas.area());
        leds.rounded_rect(leds.area, 0, HOUSING);
        leds.leds(leds.area, scene.canvas().clone());
        self.matrix_canvas.paint(vec![leds]);
    }

    pub(super) fn draw_board(&mut self, scene: &Scene<'_>, unit: i32) {
        self.context.unit = unit;
        let (board, area) = (scene.board(), self.board_canvas.area());
        let is_in_play = board.as_ref().is_some_and(|board| board.ending().is_none());
        let layers = self.board.draw(&self.context, board.as_ref(), area, is_in_play);
        self.board_canvas.paint(layers.into());
    }

    pub(super) fn draw_chart(&mut self, unit: i32) {
        self.context.unit = unit;
        let layer = self.chart.draw(&self.context, self.chart_canvas.area());
        self.chart_canvas.paint(vec![layer]);
    }

    pub(super) fn point_at(&mut self, pointer: Point) {
        self.context.pointer = Some(pointer);
    }

    pub(super) fn zoom(&mut self, steps: i8) {
        self.board.zoom(steps, self.context.pointer);
    }
}

/// An HTML canvas and its painter. The page's scripts set its size.
pub(super) struct PaintedCanvas {
    canvas: HtmlCanvasElement,
    painter: Painter,
    bytes: Vec<u8>,
}

impl PaintedCanvas {
    pub(super) fn new(canvas: HtmlCanvasElement) -> Self {
        Self { canvas, painter: Painter::default(), bytes: Vec::new() }
    }

    pub(super) fn area(&self) -> Rect {
        Rect::new(0, 0, self.canvas.width() as i32, self.canvas.height() as i32)
    }

    pub(super) fn paint(&mut self, layers: Vec<Layer>) {
        let area = self.area();
        let changed = self.painter.paint(area, layers);
        let changed = changed.into_iter().fold(Rect::default(), Rect::union).intersection(area);
        if !changed.is_empty() {
            self.present(changed);
        }
    }

    /// Copies `part` of the painted surface to the canvas. Returns `None` if the browser is out of
    /// memory.
    fn present(&mut self, part: Rect) -> Option<()> {
        let surface = self.painter.surface();
        let rows = surface.pixels().chunks(surface.area().width as usize).skip(part.y as usize);
        let width = part.width as usize;
        self.bytes.resize(4 * width * part.height as usize, 0);
        for (bytes, row) in self.bytes.as_chunks_mut().0.chunks_mut(width).zip(rows) {
            for (rgba, pixel) in bytes.iter_mut().zip(&row[part.x as usize..]) {
                *rgba = (pixel << 8 | 0xff).to_be_bytes();
            }
        }
        let image =
            ImageData::new_with_u8_clamped_array(Clamped(&self.bytes), width as u32).ok()?;
        let context: CanvasRenderingContext2d =
            self.canvas.get_context("2d").ok()??.unchecked_into();
        context.put_image_data(&image, part.x.into(), part.y.into()).ok()
    }
}
