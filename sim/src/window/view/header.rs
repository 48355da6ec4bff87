//! The top of the window: the title, a status such as "Paused", and the keys that always work.

use dot64_games::platform::Shape;
use dot64_games::platform::palette::led_colour;

use super::keys::{self, KeyHint};
use crate::graphics::colours;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::rect::Rect;

/// The levels of the four LEDs of the logo, which comes before the title.
const LOGO: [u8; 4] = [15, 5, 9, 15];

pub(super) fn draw(
    context: &mut DrawContext,
    title: &str,
    status: Option<&str>,
    keys: &[KeyHint],
    mut area: Rect,
) -> Layer {
    let mut layer = Layer::new(area);
    let beyond_status = status.map(|status| draw_status(context, &mut layer, status, &mut area));
    let dot = context.units(0.6);
    let logo = area.cut_left(2 * dot, context.units(0.5)).square();
    for (index, level) in (0..).zip(LOGO) {
        let square = Rect::new(logo.x + index % 2 * dot, logo.y + index / 2 * dot, dot, dot);
        layer.shape(square, Shape::Disc, led_colour(level));
    }
    let font = Font::bold(context.units(1.6));
    let font = Font::bold(font.shrunk_to(title, area.width).height.max(context.unit));
    let room = area.cut_left(font.width(title), context.unit);
    layer.text(room, Align::Left, title, font, colours::TEXT);
    keys::draw_at_right(context, &mut layer, keys, beyond_status.unwrap_or(area));
    layer
}

/// Draws the status in the middle of `area`. Shrinks `area` to the part on the left of the status,
/// and returns the part on the right.
fn draw_status(context: &DrawContext, layer: &mut Layer, status: &str, area: &mut Rect) -> Rect {
    let (font, gap) =
        (Font::bold(context.units(1.5)).shrunk_to(status, area.width / 4), context.units(0.4));
    let pill = area.centred(font.width(status) + font.height * 3 / 2, font.height * 6 / 5);
    layer.rounded_rect(pill, pill.height, colours::ACCENT);
    layer.text(pill, Align::Centre, status, font, colours::BACKGROUND);
    area.cut_right(area.right() - pill.right() - gap, pill.width + 2 * gap)
}
