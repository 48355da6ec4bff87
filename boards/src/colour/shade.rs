//! Converts a colour as the eye sees it into whole steps of light.

use dot64_core::{Rgb888, RgbColor};

/// An LED's full light, in the units of [`LIGHT`].
const WHOLE: u32 = u16::MAX as u32;

/// The linear light for each value of a channel. The gamma is 2.2, as on the bare matrix.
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

/// A channel with at least this share of the strongest channel's light affects the hue, so it is
/// never rounded down to dark.
const TINT: u16 = (WHOLE / 9) as u16;

/// A colour that has been prepared to be shown at any brightness.
///
/// However far it is dimmed, it stays lit, a pure hue stays within 23 degrees, and the four levels
/// that the games use stay in order.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shade {
    /// The value of the strongest channel, from 0 to 255.
    strongest: u8,
    /// The fewest steps that the strongest channel may have.
    min_steps: u8,
    /// Each channel's light, as a share of the strongest's.
    shares: [u16; 3],
}

impl Shade {
    /// The most steps that any colour takes at the lowest brightness, summed over its channels.
    pub(super) const MAX_STEPS_WHEN_DIMMEST: u32 = 15;

    pub(super) fn new(colour: Rgb888) -> Self {
        let colour = [colour.r(), colour.g(), colour.b()];
        let top = colour.into_iter().max().unwrap_or(0);
        if top == 0 {
            return Self::default();
        }
        let shares = colour.map(|channel| LIGHT[usize::from(channel) * 255 / usize::from(top)]);
        // A mixed colour needs more than one step: with one in each channel, orange would be
        // yellow.
        let is_mixed = shares.iter().any(|share| (TINT..u16::MAX / 2).contains(share));
        let min_steps = match top.div_ceil(64) {
            1 if !is_mixed => 1,
            quarter => quarter + 1,
        };
        Self { strongest: top, min_steps, shares }
    }

    /// Returns the steps of each channel, given that a full channel has `peak` steps. The result
    /// never falls as `peak` rises.
    pub(super) fn steps(self, peak: u8) -> [u8; 3] {
        // The curve starts at one step and not at zero, which keeps faint and dim further apart.
        let top = (1 + scaled(peak.saturating_sub(1), LIGHT[usize::from(self.strongest)]))
            .max(self.min_steps);
        self.shares.map(|share| scaled(top, share).max(u8::from(share >= TINT)))
    }
}

fn scaled(steps: u8, share: u16) -> u8 {
    // Dividing by `WHOLE + 1`, a power of two, compiles to a shift.
    ((u32::from(steps) * u32::from(share) + WHOLE / 2) / (WHOLE + 1)) as u8
}

/// Returns `percent` of `full`, rounded up.
pub(super) fn dimmed(full: u8, percent: u8) -> u8 {
    (u16::from(full) * u16::from(percent.min(100))).div_ceil(100) as u8
}
