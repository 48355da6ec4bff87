//! The animations for a new record: rings that spread from the middle, and running lights.

use dot64_core::{Dir, Pos, Size};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::render::canvas::Canvas;
use crate::render::cell::colours::{CYAN, GREEN, ORANGE, PINK, YELLOW};
use crate::render::look::{Look, Phase};

/// How long a ring takes from the middle to the corners. It lights each LED once on its way, so no
/// LED flashes more than three times a second.
pub(super) const RING_TICKS: u32 = 27;
/// The distance between two running lights, in LEDs.
const SPACING: usize = 4;
const TICKS_PER_LED: u32 = 6;

/// Draws a diamond that grows until it has left the panel, with a dimmer one inside it.
pub(super) fn draw_ring(canvas: &mut Canvas, ticks: u32) {
    let size @ Size { rows, cols } = canvas.area().size;
    let colour = [YELLOW, PINK, CYAN, ORANGE, GREEN][(ticks / RING_TICKS) as usize % 5];
    let (farthest, thickness) = ((rows + cols) / 2, (rows + cols) / 16);
    let reach =
        ((ticks % RING_TICKS + 1) as usize * (farthest + thickness)).div_ceil(RING_TICKS as usize);
    for led in size.positions() {
        let distance = ((2 * led.row + 1).abs_diff(rows) + (2 * led.col + 1).abs_diff(cols)) / 2;
        let look = match reach.checked_sub(distance).map(|behind| behind / thickness) {
            Some(0) => Look::FULL,
            Some(1) => Look::DIM,
            _ => continue,
        };
        canvas.light(led, look.tinted(colour), Phase::default());
    }
}

/// Draws lights that run right along the top row and left along the bottom row, which digits leave
/// free. A light that would touch a lit LED stays dark, or it would look like part of a digit.
pub(super) fn draw_running_lights(canvas: &mut Canvas, ticks: u32) {
    let size @ Size { rows, cols } = canvas.area().size;
    for col in ((ticks / TICKS_PER_LED) as usize % SPACING..cols).step_by(SPACING) {
        for led in [Pos::new(0, col), Pos::new(rows - 1, cols - 1 - col)] {
            let mut around = Dir::EIGHT.into_iter().filter_map(|dir| size.step(led, dir));
            if around.all(|near| canvas.pixels()[size.index(near)] == Rgb888::BLACK) {
                canvas.light(led, Look::MEDIUM.tinted(PINK), Phase::default());
            }
        }
    }
}
