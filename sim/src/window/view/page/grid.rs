//! Draws a long list of choices with icons, such as the menu, as a grid of tiles. The tiles are
//! ordered down each column, which is the way that the keys move the selection.

use dot64_games::platform::PageLine;

use super::format::MIN_FONT_SIZE;
use super::row::draw_background;
use crate::graphics::colours;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::leds::HOUSING;
use crate::graphics::rect::{Rect, scaled};

/// Fewer choices than this are easier to read as a list.
const MIN_CHOICES: usize = 12;
/// The smallest icon that can be recognised: nine LED spacings of two pixels each.
const MIN_ICON: i32 = 18;
/// The total length of the text below the grid, in line heights, which is about 500 letters. The
/// same space is reserved for every choice, so that the tiles do not move.
const CAPTION_LENGTH: i32 = 190;

/// Draws the choices at the start of `lines` as a grid, if they suit one and it fits. Returns the
/// remaining lines, and shrinks `room` to the area that is left for them.
pub(super) fn draw<'a>(
    context: &mut DrawContext,
    layer: &mut Layer,
    lines: &'a [PageLine],
    room: &mut Rect,
) -> Option<&'a [PageLine]> {
    let count = lines.iter().take_while(|line| line.choice.is_some() && line.has_icon()).count();
    let (choices, rest) = lines.split_at(count);
    let (mut area, gap) = (*room, context.units(0.3));
    let small = context.units(0.72).max(MIN_FONT_SIZE);
    let caption_lines = CAPTION_LENGTH * small / area.width.max(1) + 1;
    let caption = area.cut_bottom((caption_lines * small).min(area.height / 3), context.units(0.4));
    let size = context.units(0.95).max(MIN_FONT_SIZE);
    let widest_name = choices.iter().map(|line| Font::bold(size).width(&line.text)).max()?;
    let tile_size = |rows: usize| {
        let cols = count.div_ceil(rows) as i32;
        ((area.width + gap) / cols - gap, (area.height + gap) / rows as i32 - gap)
    };
    // Only 90% of the widest name has to fit, because a name that is too wide gets a smaller font.
    let icon_side = |(width, height): (i32, i32)| {
        (width - scaled(widest_name, 0.9) - size).min(height - height / 7) / 9 * 9
    };
    let rows = (1..=count).rev().max_by_key(|&rows| icon_side(tile_size(rows)))?;
    let ((width, height), icon) = (tile_size(rows), icon_side(tile_size(rows)));
    if count < MIN_CHOICES || icon < MIN_ICON || height < size {
        return None;
    }
    for (index, line) in choices.iter().enumerate() {
        let (row, col) = ((index % rows) as i32, (index / rows) as i32);
        let tile =
            Rect::new(area.x + col * (width + gap), area.y + row * (height + gap), width, height);
        draw_tile(context, layer, line, tile, icon, size);
    }
    *room = caption;
    Some(rest)
}

fn draw_tile(
    context: &mut DrawContext,
    layer: &mut Layer,
    line: &PageLine,
    tile: Rect,
    icon: i32,
    size: i32,
) {
    draw_background(context, layer, line, tile, true);
    let mut room = tile.inset(((tile.height - icon) / 2).min(size / 3), 0);
    let square = room.cut_left(icon, size / 3).square();
    layer.rounded_rect(square, icon / 9, HOUSING);
    layer.leds(square, line.icon_on(context.panel).unwrap_or_default());

    let small = Font::regular(scaled(size, 0.85));
    if tile.height < size + small.height {
        let value = room.cut_right(small.width(&line.value).min(room.width / 2), 0);
        layer.text(value, Align::Right, &line.value, small, colours::PROSE);
    } else if !line.value.is_empty() {
        room = room.centred(room.width, size + small.height);
        layer.text(
            room.cut_bottom(small.height, 0),
            Align::Left,
            &line.value,
            small,
            colours::PROSE,
        );
    }
    let name = Font::bold(size).shrunk_to(&line.text, room.width);
    let colour = if line.selected { colours::ACCENT } else { colours::TEXT };
    layer.text(room, Align::Left, &line.text, name, colour);
}
