//! Pictures of the panel, the board and the chart, for the window, the web page and files.
//!
//! A picture is first a [`drawing`], which is a list of shapes. [`paint`] then turns the shapes
//! that have changed into pixels.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod colours;
pub(crate) mod drawing;
pub(crate) mod font;
pub(crate) mod paint;
pub(crate) mod pieces;
pub(crate) mod rect;
#[cfg_attr(not(web), path = "typeface/noto.rs")]
#[cfg_attr(web, path = "typeface/browser.rs")]
mod typeface;

use std::sync::Arc;

use dot64_games::platform::{Canvas, Event, PanelSpec};
use embedded_graphics::prelude::Point;

use crate::leds::HOUSING;
use drawing::{Image, Layer};
use rect::{Rect, scaled};

/// The margin inside a card, as a fraction of the height of a line of text.
pub(crate) const CARD_MARGIN: f32 = 0.45;

/// The state that all parts of a picture share while they are drawn.
#[derive(Default)]
pub(crate) struct Context {
    /// The height of a line of text, in pixels.
    pub(crate) unit: i32,
    pub(crate) panel: PanelSpec,
    pub(crate) pointer: Option<Point>,
    /// The loaded icons, in the order in which the board names them.
    pub(crate) icons: Vec<Option<Arc<Image>>>,
    /// The areas that can be clicked, and the event that each sends.
    pub(crate) targets: Vec<(Rect, Event)>,
}

impl Context {
    pub(crate) fn units(&self, count: f32) -> i32 {
        scaled(self.unit, count)
    }

    pub(crate) fn radius(&self) -> i32 {
        self.units(0.6)
    }

    /// Makes a click on this area send `event`. Returns true if the pointer is over the area.
    pub(crate) fn add_target(&mut self, area: Rect, event: Event) -> bool {
        self.targets.push((area, event));
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    /// Returns a layer with a card, which is a rounded background, and the area inside its margin.
    pub(crate) fn card(&self, area: Rect) -> (Layer, Rect) {
        let mut layer = Layer::new(area);
        layer.panel(area, self.radius(), colours::CARD);
        (layer, area.inset(self.units(CARD_MARGIN), self.units(CARD_MARGIN)))
    }
}

/// Draws the LED panel in its housing.
pub(crate) fn matrix(area: Rect, canvas: &Canvas) -> Layer {
    let mut layer = Layer::new(area);
    let rim = (area.shorter_side() / 200).max(1);
    // The radius is limited so that no rounded corner cuts into an LED.
    let radius = (area.shorter_side() / 24).min(area.width / canvas.panel().width() as i32);
    layer.panel(area, radius, HOUSING);
    layer.outline(area, radius, rim, colours::CELL);
    layer.leds(area.inset(rim, rim), canvas.clone());
    layer
}
