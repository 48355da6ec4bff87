//! Draws antialiased game pieces of any size, from a cache in which each is rasterised once.

use std::collections::HashMap;

use dot64_games::platform::palette::mix;
use dot64_games::platform::{Dir, Shape};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path,
    PathBuilder, Pixmap, Point, Shader, SpreadMode, Stroke, Transform,
};

use super::figures::{self, Contour, FigurePart, SIDE, Tint};
use super::surface::Surface;
use crate::drawing::PieceSprite;
use crate::rect::Rect;

/// The cache is emptied when it exceeds this size, because zooming goes through many sizes of
/// sprite.
const MAX_CACHED_PIXELS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Sprites {
    /// The pixels of each piece at each width, as colours and opacities.
    cache: HashMap<(PieceSprite, i32), Vec<(Rgb888, u8)>>,
    cached_pixels: usize,
}

impl Sprites {
    pub(super) fn draw(
        &mut self,
        surface: &mut Surface,
        square: Rect,
        piece: PieceSprite,
        opacity: u8,
    ) {
        if self.cached_pixels > MAX_CACHED_PIXELS {
            *self = Self::default();
        }
        let side = square.width as usize;
        let sprite = self.cache.entry((piece, square.width)).or_insert_with(|| {
            self.cached_pixels += side * side;
            rasterise(piece, side as u32)
        });
        surface.blend(Rect { height: square.width, ..square }, |x, y| {
            let (colour, cover) = sprite[y * side + x];
            (colour, (u16::from(cover) * u16::from(opacity) / 255) as u8)
        });
    }
}

fn rasterise(piece: PieceSprite, side: u32) -> Vec<(Rgb888, u8)> {
    let Some(mut pixmap) = Pixmap::new(side, side) else { return Vec::new() };
    let figure = piece.figure.and_then(figures::figure);
    let (parts, facing) = figure.unwrap_or_else(|| figures::shape(piece.shape));
    // A game marks a piece as hollow by giving it the shape of a ring, so its figure is drawn
    // hollow too.
    let is_hollow = figure.is_some() && piece.shape == Shape::Ring;
    let (scale, middle) = (side as f32 / SIDE, side as f32 / 2.0);
    let transform = turn(facing).post_scale(scale, scale).post_translate(middle, middle);
    for &FigurePart(tint, outline) in parts {
        let Some((path, is_filled, rim)) = path(outline) else { continue };
        let paint = paint(tint, piece.colour);
        let is_traced = is_hollow && tint == Tint::Body;
        if is_filled && !is_traced {
            pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
        }
        let width = if is_traced { rim.max(7.0) } else { rim };
        if width > 0.0 {
            let round = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(&path, &paint, &round, transform, None);
        }
    }
    let colours = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    colours
        .map(|pixel| (Rgb888::new(pixel.red(), pixel.green(), pixel.blue()), pixel.alpha()))
        .collect()
}

/// Turns a figure to face a direction. One that faces left is mirrored, so that it is not upside
/// down.
fn turn(facing: Dir) -> Transform {
    let degrees = f32::from(facing.down).atan2(f32::from(facing.right.abs())).to_degrees();
    Transform::from_rotate(degrees).post_scale(if facing.right < 0 { -1.0 } else { 1.0 }, 1.0)
}

/// Returns the path of an outline, whether it is filled, and the width of its stroke.
fn path(outline: Contour) -> Option<(Path, bool, f32)> {
    let mut builder = PathBuilder::new();
    let (is_filled, rim) = match outline {
        Contour::Oval { at: (x, y), radii: (across, down) } => {
            builder.push_oval(tiny_skia::Rect::from_ltrb(
                x - across,
                y - down,
                x + across,
                y + down,
            )?);
            (true, 0.0)
        }
        Contour::Polygon(points, width) | Contour::Polyline(points, width) => {
            builder.move_to(points[0].0, points[0].1);
            points[1..].iter().for_each(|&(x, y)| builder.line_to(x, y));
            let is_closed = matches!(outline, Contour::Polygon(..));
            if is_closed {
                builder.close();
            }
            (is_closed, width)
        }
        Contour::Blob(points) => {
            let halfway = |index: usize| {
                let (from, to) = (points[index], points[(index + 1) % points.len()]);
                (from.0.midpoint(to.0), from.1.midpoint(to.1))
            };
            let (x, y) = halfway(points.len() - 1);
            builder.move_to(x, y);
            for (index, &(x, y)) in points.iter().enumerate() {
                builder.quad_to(x, y, halfway(index).0, halfway(index).1);
            }
            builder.close();
            (true, 0.0)
        }
    };
    Some((builder.finish()?, is_filled, rim))
}

fn paint(tint: Tint, colour: Rgb888) -> Paint<'static> {
    let solid = |colour: Rgb888| Color::from_rgba8(colour.r(), colour.g(), colour.b(), u8::MAX);
    let lighter = |share| solid(mix(colour, Rgb888::WHITE, share));
    let darker = |share| solid(mix(colour, Rgb888::BLACK, share));
    let mut paint = Paint::default();
    match tint {
        Tint::Body => {
            let stops =
                vec![GradientStop::new(0.0, lighter(0.16)), GradientStop::new(1.0, darker(0.14))];
            let [top, bottom] = [-0.4, 0.4].map(|y| Point::from_xy(0.0, y * SIDE));
            paint.shader =
                LinearGradient::new(top, bottom, stops, SpreadMode::Pad, Transform::identity())
                    .unwrap_or(Shader::SolidColor(solid(colour)));
        }
        Tint::Plain => paint.set_color(solid(colour)),
        Tint::Light => paint.set_color(lighter(0.55)),
        Tint::Dark => paint.set_color(darker(0.3)),
        Tint::Fixed(colour) => paint.set_color(solid(colour)),
        Tint::Hole => paint.blend_mode = BlendMode::DestinationOut,
    }
    paint
}
