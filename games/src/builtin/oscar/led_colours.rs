//! Maps the colours of a world's file to the LEDs of a colour panel.
//!
//! An LED shows a colour's hue at one of four levels. Empty ground is always dark, so a state's
//! level comes from its contrast with the ground: on a white ground, black is the brightest.

use alloc::vec::Vec;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::render::light::{Light, for_leds};
use crate::render::look::{Level, Look};

const LIT: [Level; 4] = [Level::Faint, Level::Dim, Level::Medium, Level::Full];
/// Two hues are hard to tell apart unless some channel differs by this much.
const MIN_DIFFERENCE: u8 = 112;

/// The light of each state, given its colour and its level if that is fixed. Where two colours have
/// nearly the same hue, one of them takes the nearest level that is free.
pub(super) fn lights(
    states: impl Iterator<Item = (Rgb888, Option<Level>)> + Clone,
    ground: Rgb888,
) -> Vec<Light> {
    let as_fixed =
        |(colour, fixed): (_, Option<_>)| fixed.map_or(Look::OFF, Look::Steady).tinted(colour);
    let mut lights: Vec<_> = states.clone().map(as_fixed).collect();
    for (index, (colour, _)) in states.enumerate().filter(|(_, (_, fixed))| fixed.is_none()) {
        let wanted = level(difference(colour, ground));
        let is_taken = |level| {
            lights.iter().any(|other| {
                other.look.level() == level
                    && other.colour != colour
                    && difference(for_leds(other.colour), for_leds(colour)) < MIN_DIFFERENCE
            })
        };
        let cost = |&level: &Level| (is_taken(level), (level as u8).abs_diff(wanted as u8));
        lights[index].look = Look::Steady(LIT.into_iter().min_by_key(cost).unwrap_or(wanted));
    }
    lights
}

fn level(difference: u8) -> Level {
    match difference {
        ..64 => Level::Faint,
        64..160 => Level::Dim,
        160..192 => Level::Medium,
        _ => Level::Full,
    }
}

fn difference(a: Rgb888, b: Rgb888) -> u8 {
    a.r().abs_diff(b.r()).max(a.g().abs_diff(b.g())).max(a.b().abs_diff(b.b()))
}
