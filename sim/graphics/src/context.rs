//! What the parts of a picture share while they are drawn: the scale, the pointer and the icons.

use std::sync::Arc;

use dot64_games::platform::{Event, PanelSpec};
use embedded_graphics::prelude::Point;

use super::colours;
use super::drawing::{Bitmap, Layer};
use super::rect::{Rect, scaled};

/// The margin inside a card, as a fraction of the height of a line of text.
pub(crate) const CARD_MARGIN: f32 = 0.45;

#[derive(Default)]
pub struct DrawContext {
    /// The height of a line of text, in pixels.
    pub unit: i32,
    pub panel: PanelSpec,
    pub pointer: Option<Point>,
    /// The loaded icons, in the order in which the board names them.
    pub icons: Vec<Option<Arc<Bitmap>>>,
    /// The areas that can be clicked, and the event that each sends.
    pub targets: Vec<(Rect, Event)>,
}

impl DrawContext {
    pub fn units(&self, count: f32) -> i32 {
        scaled(self.unit, count)
    }

    pub fn radius(&self) -> i32 {
        self.units(0.6)
    }

    /// Makes a click on this area send `event`. Returns true if the pointer is over the area.
    pub fn add_target(&mut self, area: Rect, event: Event) -> bool {
        self.targets.push((area, event));
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    /// Returns a layer with a card, which is a rounded background, and the area inside its margin.
    pub fn card(&self, area: Rect) -> (Layer, Rect) {
        let mut layer = Layer::new(area);
        layer.rounded_rect(area, self.radius(), colours::CARD);
        (layer, area.inset(self.units(CARD_MARGIN), self.units(CARD_MARGIN)))
    }
}
