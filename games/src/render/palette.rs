//! The colours that the window, the terminal and the web page share.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::render::cell::{Cell, Shape};

/// The colours of everything but the pieces.
pub mod theme {
    use embedded_graphics::pixelcolor::Rgb888;

    /// The background of the window or the page.
    pub const BACKGROUND: Rgb888 = Rgb888::new(16, 17, 22);
    /// An empty cell, and a selected line.
    pub const CELL: Rgb888 = Rgb888::new(34, 37, 47);
    /// The empty part of a bar.
    pub const TROUGH: Rgb888 = Rgb888::new(58, 62, 76);
    /// Ordinary text.
    pub const TEXT: Rgb888 = Rgb888::new(226, 228, 235);
    /// Less important text.
    pub const MUTED: Rgb888 = Rgb888::new(140, 146, 162);
    /// Titles, keys and the cursor.
    pub const ACCENT: Rgb888 = Rgb888::new(255, 196, 84);
    /// Warnings and errors.
    pub const WARNING: Rgb888 = Rgb888::new(255, 128, 112);
}

/// A red LED at a level from 0 to 15, as the eye sees it.
///
/// An LED's duty cycle is its level to the power 2.2, and a screen applies the same power to its
/// values. So a linear ramp here gives the same light.
pub fn led_colour(level: u8) -> Rgb888 {
    const UNLIT: Rgb888 = Rgb888::new(36, 28, 29);
    const LIT: Rgb888 = Rgb888::new(255, 58, 38);
    mix(UNLIT, LIT, f32::from(level) / 15.0)
}

/// The screen colour that looks like an LED of this colour at its brightest. The primaries are made
/// less pure, because a pure blue can hardly be seen on a screen.
pub fn glow(colour: Rgb888) -> Rgb888 {
    const LIGHTS: [[u32; 3]; 3] = [[255, 44, 28], [24, 255, 48], [24, 76, 255]];
    let amounts = [colour.r(), colour.g(), colour.b()].map(u32::from);
    let strongest = amounts.into_iter().fold(1, u32::max);
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let parts = LIGHTS.iter().zip(amounts).map(|(light, amount)| light[channel] * amount);
        (parts.fold(0, u32::max) / strongest) as u8
    });
    Rgb888::new(r, g, b)
}

/// Blends two colours. A `share` of 0 gives `from`, and 1 gives `to`.
pub fn mix(from: Rgb888, to: Rgb888, share: f32) -> Rgb888 {
    let channel = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
    };
    Rgb888::new(channel(from.r(), to.r()), channel(from.g(), to.g()), channel(from.b(), to.b()))
}

/// The colour of a cell that is too small to have a shape.
pub fn average_colour(cell: &Cell) -> Rgb888 {
    let ground = cell.ground.unwrap_or(theme::CELL);
    match cell.shape {
        Shape::Empty => ground,
        Shape::Dot => mix(ground, cell.colour, 0.15),
        _ => cell.colour,
    }
}

/// A dark or a light text colour, whichever is readable on this background.
pub fn readable_on(background: Rgb888) -> Rgb888 {
    let luma =
        3 * u32::from(background.r()) + 6 * u32::from(background.g()) + u32::from(background.b());
    if luma > 1200 { theme::BACKGROUND } else { theme::TEXT }
}
