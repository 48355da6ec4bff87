//! The top of the window: the title, a status such as "Paused", and the keys that always work.

use dot64_games::platform::Shape;
use dot64_games::platform::palette::led_colour;

use super::Context;
use super::keys::{self, KeyHint};
use crate::picture::colours;
use crate::picture::drawing::{Align, Layer};
use crate::picture::font::Style;
use crate::picture::rect::Rect;

/// The levels of the four LEDs of the logo, which comes before the title.
const LOGO: [u8; 4] = [15, 5, 9, 15];

pub(super) fn draw(
    context: &mut Context,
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
    let style = Style::bold(context.units(1.6));
    let style = Style::bold(style.shrunk_to(title, area.width).height.max(context.unit));
    let room = area.cut_left(style.width(title), context.unit);
    layer.text(room, Align::Left, title, style, colours::TEXT);
    keys::draw_at_right(context, &mut layer, keys, beyond_status.unwrap_or(area));
    layer
}

/// Draws the status in the middle of `area`. Shrinks `area` to the part on the left of the status,
/// and returns the part on the right.
fn draw_status(context: &Context, layer: &mut Layer, status: &str, area: &mut Rect) -> Rect {
    let (style, gap) =
        (Style::bold(context.units(1.5)).shrunk_to(status, area.width / 4), context.units(0.4));
    let pill = area.centred(style.width(status) + style.height * 3 / 2, style.height * 6 / 5);
    layer.panel(pill, pill.height, colours::ACCENT);
    layer.text(pill, Align::Centre, status, style, colours::BACKGROUND);
    area.cut_right(area.right() - pill.right() - gap, pill.width + 2 * gap)
}
