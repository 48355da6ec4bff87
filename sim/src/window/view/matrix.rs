//! Draws the LED panel in its housing.

use dot64_games::platform::Canvas;

use crate::graphics::colours;
use crate::graphics::drawing::Layer;
use crate::graphics::leds::HOUSING;
use crate::graphics::rect::Rect;

pub(super) fn draw(area: Rect, canvas: &Canvas) -> Layer {
    let mut layer = Layer::new(area);
    let rim = (area.shorter_side() / 200).max(1);
    // The radius is limited so that no rounded corner cuts into an LED.
    let radius = (area.shorter_side() / 24).min(area.width / canvas.panel().width() as i32);
    layer.rounded_rect(area, radius, HOUSING);
    layer.outline(area, radius, rim, colours::CELL);
    layer.leds(area.inset(rim, rim), canvas.clone());
    layer
}
