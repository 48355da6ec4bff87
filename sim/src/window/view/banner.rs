//! The large banner of an ending, such as "You win". It gets an area of its own, so that it hides
//! nothing.

use dot64_games::platform::palette::mix;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::graphics::colours;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::rect::{Rect, scaled};

/// The ticks for which the lights around the banner keep moving.
const CHASE_TICKS: i32 = 180;
const TICKS_PER_LIGHT: i32 = 8;

#[derive(Default)]
pub(super) struct Banner {
    ticks: i32,
}

impl Banner {
    /// Draws the banner in an area that it cuts from the top of `under`.
    pub(super) fn draw(
        &mut self,
        context: &DrawContext,
        words: Option<&str>,
        under: &mut Rect,
    ) -> Layer {
        let Some(words) = words else {
            self.ticks = 0;
            return Layer::default();
        };
        self.ticks = (self.ticks + 1).min(CHASE_TICKS);
        let area = under.cut_top(context.units(4.0).min(under.height / 4), context.units(0.4));
        let mut layer = Layer::new(area);
        layer.rounded_rect(area, context.radius(), colours::ACCENT);
        self.draw_lights(&mut layer, area);
        let room = area.inset(context.units(0.6), 0);
        let font = Font::bold(scaled(area.height, 0.66)).shrunk_to(words, room.width);
        layer.text(room, Align::Centre, words, font, colours::BACKGROUND);
        layer
    }

    fn draw_lights(&self, layer: &mut Layer, area: Rect) {
        let size = (area.height / 10).max(3);
        let count = area.width / (2 * size) - 1;
        let row = area.centred((2 * count - 1) * size, area.height - size);
        let unlit = mix(colours::ACCENT, Rgb888::BLACK, 0.2);
        for index in 0..count {
            for (y, place) in [(row.y, count - index), (row.bottom() - size, index)] {
                let is_lit = (place + self.ticks / TICKS_PER_LIGHT) % 3 == 0;
                let square = Rect::new(row.x + 2 * index * size, y, size, size);
                layer.rounded_rect(square, size / 2, if is_lit { Rgb888::WHITE } else { unlit });
            }
        }
    }
}
