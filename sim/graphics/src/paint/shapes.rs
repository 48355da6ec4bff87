//! Antialiased rounded rectangles, outlines and curves. These shapes are large and change often, so
//! coverage is computed only for the pixels near an edge.

use embedded_graphics::pixelcolor::Rgb888;

use super::surface::{Surface, opacity};
use crate::rect::Rect;

pub(super) fn rounded_rect(surface: &mut Surface, area: Rect, radii: [i32; 4], colour: Rgb888) {
    let radii = radii.map(|radius| radius.min(area.shorter_side() / 2));
    let size = radii.into_iter().max().unwrap_or(0);
    let mut middle = area;
    let ends = [middle.cut_top(size, 0), middle.cut_bottom(size, 0)];
    surface.fill(middle, colour);
    ends.into_iter().for_each(|end| surface.fill(end.inset(size, 0), colour));
    for (corner, radius) in radii.into_iter().enumerate() {
        paint_corner(surface, area, corner, size, colour, |x, y| 0.5 - outside(x, y, radius));
    }
}

pub(super) fn outline(surface: &mut Surface, area: Rect, radius: i32, width: i32, colour: Rgb888) {
    let radius = radius.max(width).min(area.shorter_side() / 2);
    let (mut across, mut down) = (area.inset(radius, 0), area.inset(0, radius));
    let (top, bottom) = (across.cut_top(width, 0), across.cut_bottom(width, 0));
    for side in [top, bottom, down.cut_left(width, 0), down.cut_right(width, 0)] {
        surface.fill(side, colour);
    }
    let half = width as f32 / 2.0;
    for corner in 0..4 {
        let cover = |x, y| 0.5 + half - (outside(x, y, radius) + half).abs();
        paint_corner(surface, area, corner, radius, colour, cover);
    }
}

/// Paints one corner of `area`. `cover` takes a pixel's distances from the two sides that meet
/// there, and returns how much of the pixel is covered.
fn paint_corner(
    surface: &mut Surface,
    area: Rect,
    corner: usize,
    size: i32,
    colour: Rgb888,
    cover: impl Fn(f32, f32) -> f32,
) {
    let (is_right, is_bottom) = (corner % 2 == 1, corner >= 2);
    let x = if is_right { area.right() - size } else { area.x };
    let y = if is_bottom { area.bottom() - size } else { area.y };
    let inward = |pixel: usize, is_far: bool| {
        if is_far { size as f32 - pixel as f32 - 0.5 } else { pixel as f32 + 0.5 }
    };
    surface.blend(Rect::new(x, y, size, size), |x, y| {
        (colour, opacity(cover(inward(x, is_right), inward(y, is_bottom))))
    });
}

/// Returns how far a point lies outside a rounded corner. The distance is negative inside.
fn outside(x: f32, y: f32, radius: i32) -> f32 {
    let radius = radius as f32;
    let (x, y) = (radius - x, radius - y);
    if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() - radius } else { x.max(y) - radius }
}

pub(super) fn curve(
    surface: &mut Surface,
    area: Rect,
    heights: &[f32],
    width: f32,
    colour: Rgb888,
) {
    let Some(last) = heights.len().checked_sub(1) else { return };
    let y_at = |x: f32| {
        let along = (x / area.width as f32).clamp(0.0, 1.0) * last as f32;
        let (from, to) = (heights[along as usize], heights[(along as usize + 1).min(last)]);
        (1.0 - from - (to - from) * along.fract()) * (area.height as f32 - width) + width / 2.0
    };
    for x in 0..area.width {
        let near = [-0.5, 0.0, 0.5].map(|aside| y_at(x as f32 + 0.5 + aside * width));
        let top = near.into_iter().fold(f32::MAX, f32::min) - width / 2.0;
        let bottom = near.into_iter().fold(f32::MIN, f32::max) + width / 2.0;
        let column = Rect::new(area.x + x, area.y + top as i32, 1, bottom as i32 - top as i32 + 1);
        surface.blend(column, |_, y| {
            let y = top.trunc() + y as f32;
            (colour, opacity(bottom.min(y + 1.0) - top.max(y)))
        });
    }
}
