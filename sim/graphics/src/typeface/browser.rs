//! Text in the browser's own typeface, so that the web page need not include a font.

use std::cell::RefCell;
use std::collections::HashMap;

use wasm_bindgen::JsCast;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use super::font::{Font, Glyph};
use super::rect::Rect;

/// The font size and the position of the baseline, as fractions of a line's height.
const SIZE: f32 = 0.73;
const BASELINE: f32 = 0.76;
/// The line height at which each character's width is measured once, to be scaled to other heights.
const MEASURED: i32 = 100;

thread_local! {
    static WIDTHS: RefCell<HashMap<(char, bool), f32>> = RefCell::default();
}

/// Makes a blank canvas of this size, with the font selected.
fn context(area: Rect, font: Font) -> Option<OffscreenCanvasRenderingContext2d> {
    let canvas = OffscreenCanvas::new(area.width as u32, area.height as u32).ok()?;
    let context: OffscreenCanvasRenderingContext2d =
        canvas.get_context("2d").ok()??.unchecked_into();
    let weight = if font.is_bold { "bold" } else { "normal" };
    context.set_font(&format!("{weight} {}px system-ui, sans-serif", SIZE * font.height as f32));
    Some(context)
}

/// Returns how far a character moves the pen, in pixels.
pub(super) fn advance(c: char, font: Font) -> f32 {
    let measure = || {
        let context = context(Rect::new(0, 0, 1, 1), Font { height: MEASURED, ..font })?;
        Some(context.measure_text(&c.to_string()).ok()?.width() as f32)
    };
    let width = WIDTHS.with_borrow_mut(|widths| {
        *widths.entry((c, font.is_bold)).or_insert_with(|| measure().unwrap_or_default())
    });
    width * font.height as f32 / MEASURED as f32
}

/// Renders a character that starts `offset` of a pixel to the right of the pen.
pub(super) fn rasterise(c: char, font: Font, offset: f32) -> Glyph {
    let line = Rect::new(0, 0, advance(c, font).ceil() as i32 + 1, font.height);
    let area = line.inset(-font.overhang(), 0);
    let draw = || {
        let context = context(area, font)?;
        let (x, y) = (offset - area.x as f32, (BASELINE * font.height as f32).round());
        context.fill_text(&c.to_string(), x.into(), y.into()).ok()?;
        let image = context.get_image_data(0.0, 0.0, area.width.into(), area.height.into()).ok()?;
        let opacities = image.data().iter().skip(3).step_by(4).copied().collect();
        Some(Glyph { area, opacities })
    };
    draw().unwrap_or_default()
}
