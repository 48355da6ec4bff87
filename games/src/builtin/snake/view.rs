//! How the snake and the apple look: their cells and their light.

use dot64_core::Pos;
use embedded_graphics::pixelcolor::Rgb888;

use super::rules::Snake;
use crate::render::cell::{Cell, Figure, Shape, colours};
use crate::render::light::Light;
use crate::render::look::{Level, Look};
use crate::render::view::View;

pub(super) const HEAD: Look = Look::Player(Level::Full);
pub(super) const APPLE: Look = Look::Goal(Level::Medium);
pub(super) const BODY: Look = Look::DIM;

pub(super) fn cell(snake: &Snake, at: Pos) -> Cell {
    if at == snake.head() {
        let look = if snake.end().is_some() { Look::Flash(Level::Full) } else { HEAD };
        Cell::new('H', Shape::Arrow(snake.heading()), colours::LIME, look)
            .with_figure(Figure::Head(snake.heading()))
    } else if snake.covers(at) {
        Cell::new('o', Shape::Square, colours::GREEN, BODY)
    } else if snake.apple() == Some(at) {
        Cell::new('*', Shape::Disc, colours::RED, APPLE).with_figure(Figure::Apple)
    } else {
        Cell::EMPTY
    }
}

/// On a colour panel the body fades from green at the neck to cyan at the tail, so that the
/// player can follow its coils.
pub(super) fn light(snake: &Snake, at: Pos, view: View) -> Light {
    let light = cell(snake, at).light();
    if !view.is_colour || light.look != BODY {
        return light;
    }
    let blue = 255 - 255 * snake.steps_until_free(at) / snake.length();
    Look::MEDIUM.tinted(Rgb888::new(0, 255, blue as u8))
}
