//! From a colour as the eye sees it to whole steps of light.

use crate::{Rgb, image::strongest};

/// All of an LED's light, in the units of [`LIGHT`].
const WHOLE: u32 = u16::MAX as u32;

/// The light that looks like each value of a channel: a gamma of 2.2, as on the bare matrix.
static LIGHT: [u16; 256] = {
    let mut table = [0; 256];
    let mut value = 1;
    while value < table.len() {
        // x^2.2 is x² times the fifth root of x, which Newton's method finds.
        let (x, mut root, mut round) = (value as f64 / 255.0, 1.0, 0);
        while round < 12 {
            root = (4.0 * root + x / (root * root * root * root)) / 5.0;
            round += 1;
        }
        table[value] = (x * x * root * WHOLE as f64 + 0.5) as u16;
        value += 1;
    }
    table
};

/// A channel with this share of the strongest one's light decides the hue, so it is never dark.
const TINT: u16 = (WHOLE / 9) as u16;

/// A colour, ready to be shown at any brightness.
///
/// However dim it is made, it stays lit, a pure hue stays within 23 degrees, and the four lights of
/// the games stay in order.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shade {
    /// The light of the strongest channel.
    light: u16,
    /// The fewest steps that the strongest channel may have.
    least: u8,
    /// Each channel's light, as a share of the strongest's.
    shares: [u16; 3],
}

impl Shade {
    /// The most steps, in all three channels, that any shade has at a peak of 0.
    pub(super) const MAX_STEPS_AT_LEAST: u32 = 15;

    pub(super) fn new(colour: Rgb) -> Self {
        let top = strongest(colour);
        if top == 0 {
            return Self::default();
        }
        let shares = colour.map(|channel| LIGHT[usize::from(channel) * 255 / usize::from(top)]);
        // With one step in each channel, orange would be yellow.
        let is_mixed = shares.iter().any(|share| (TINT..u16::MAX / 2).contains(share));
        let least = match top.div_ceil(64) {
            1 if !is_mixed => 1,
            quarter => quarter + 1,
        };
        Self { light: LIGHT[usize::from(top)], least, shares }
    }

    /// The steps of each channel, where a full one has `peak`. They never fall as `peak` rises.
    pub(super) fn steps(self, peak: u8) -> [u8; 3] {
        // The curve starts at the first step, not at none, which keeps faint further from dim.
        let top = (1 + scaled(peak.saturating_sub(1), self.light)).max(self.least);
        self.shares.map(|share| scaled(top, share).max(u8::from(share >= TINT)))
    }
}

fn scaled(steps: u8, share: u16) -> u8 {
    // One more than the whole makes the division a shift.
    ((u32::from(steps) * u32::from(share) + WHOLE / 2) / (WHOLE + 1)) as u8
}

/// The peak that gives a percentage of the light of `full`.
pub(super) fn dimmed(full: u8, percent: u8) -> u8 {
    (u16::from(full) * u16::from(percent.min(100))).div_ceil(100) as u8
}
