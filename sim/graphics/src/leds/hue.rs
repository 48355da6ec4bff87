//! The colours that a pixel of an LED takes as its intensity rises.

use dot64_games::platform::palette::{glow, mix};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

/// The colour of the plastic between the LEDs, which is intensity 0.
pub const HOUSING: Rgb888 = Rgb888::new(9, 9, 12);
/// The colour of an unlit LED. It is grey, so that the faintest light differs from no light in hue
/// as well as in brightness.
const LENS: Rgb888 = Rgb888::new(31, 32, 38);
/// The centre of the brightest LED has at least this much of each channel.
const BRIGHTEST: Rgb888 = Rgb888::new(200, 226, 190);
/// The intensities below this are the greys of an unlit LED.
pub(crate) const GREYS: u8 = 16;
/// The amount of light at which a pixel has the LED's full colour. More light turns it white. An
/// amount of light is the intensity less [`GREYS`].
pub(super) const FULL_COLOUR: f32 = 176.0;
pub(super) const MAX_LIGHT: f32 = (u8::MAX - GREYS) as f32;
/// The steps to which each channel of a hue is rounded. Eight make 217 hues, so that an index of a
/// hue fits in a byte.
const STEPS: u16 = 8;

/// An LED's colour without its brightness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hue {
    /// The strength of each channel, from 0 to [`STEPS`], which is that of the strongest.
    shares: [u8; 3],
    glow: Rgb888,
}

impl Hue {
    pub(crate) fn red() -> Self {
        Self::of(Rgb888::RED)
    }

    pub(super) fn of(colour: Rgb888) -> Self {
        let channels = [colour.r(), colour.g(), colour.b()].map(u16::from);
        let max = channels.into_iter().fold(1, u16::max);
        Self::new(channels.map(|channel| ((channel * STEPS + max / 2) / max) as u8))
    }

    fn new(shares @ [r, g, b]: [u8; 3]) -> Self {
        Self { shares, glow: glow(Rgb888::new(r, g, b)) }
    }

    /// Returns the nearest of the 19 hues whose channels are all off, half or full.
    pub(crate) fn coarse(self) -> Self {
        const HALF: u8 = STEPS as u8 / 2;
        Self::new(self.shares.map(|share| (share + HALF / 2) / HALF * HALF))
    }

    pub(crate) fn colour(self, intensity: u8) -> Rgb888 {
        match f32::from(intensity) - f32::from(GREYS) {
            ..0.0 => mix(HOUSING, LENS, f32::from(intensity) / f32::from(GREYS - 1)),
            light @ ..FULL_COLOUR => mix(HOUSING, self.glow, light / FULL_COLOUR),
            light => {
                let [r, g, b] = [Rgb888::r, Rgb888::g, Rgb888::b]
                    .map(|channel| channel(&self.glow).max(channel(&BRIGHTEST)));
                let share = (light - FULL_COLOUR) / (MAX_LIGHT - FULL_COLOUR);
                mix(self.glow, Rgb888::new(r, g, b), share)
            }
        }
    }
}
