//! The driver for WS2812 LEDs, which pass their data along one wire. An SPI bus makes the pulses.
//!
//! A panel in full white would draw several amps, so the driver estimates the current of every
//! picture before it sends it, and dims the picture to stay under a cap.

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Image, PanelSpec};
use embedded_hal::spi::SpiBus;
use serde::{Deserialize, Serialize};
use smart_leds_trait::{RGB8, SmartLedsWrite};
use ws2812_spi::prerendered;

use super::limiter::BrightnessLimiter;
use super::shade::{Shade, dimmed};
use crate::panel::RESEND_EVERY;
use crate::{Activity, Clock, MILLISECOND, Nanos, Panel, Tiling};

/// The current of a dark LED. Each of its three channels adds `CHANNEL_MILLIAMPS` at full light.
const IDLE_MILLIAMPS: u32 = 1;
const CHANNEL_MILLIAMPS: u32 = 20;
const FULL_STEPS: u32 = u8::MAX as u32;

const USUAL_MILLIAMPS_PER_MATRIX: u32 = 500;
const MAX_USUAL_MILLIAMPS: u32 = 2_500;

/// Each of an LED's 24 bits takes four bits on the bus. A long low level of `RESET_BYTES` before
/// and after the data latches the picture.
const BYTES_PER_LED: usize = 12;
const RESET_BYTES: usize = 140;

/// The time between two refreshes while the brightness is rising again.
const RISING_REFRESH_PERIOD: Nanos = 5 * MILLISECOND;

/// The order in which an LED takes its red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ColourOrder {
    #[default]
    Grb,
    Rgb,
    Brg,
    Rbg,
    Gbr,
    Bgr,
}

impl ColourOrder {
    /// All six orders, with the usual one first.
    pub const ALL: [Self; 6] = [Self::Grb, Self::Rgb, Self::Brg, Self::Rbg, Self::Gbr, Self::Bgr];

    /// The order's name in a board file, such as `grb`.
    pub fn name(self) -> &'static str {
        ["grb", "rgb", "brg", "rbg", "gbr", "bgr"][self as usize]
    }

    fn arrange(self, [r, g, b]: [u8; 3]) -> [u8; 3] {
        match self {
            Self::Grb => [g, r, b],
            Self::Rgb => [r, g, b],
            Self::Brg => [b, r, g],
            Self::Rbg => [r, b, g],
            Self::Gbr => [g, b, r],
            Self::Bgr => [b, g, r],
        }
    }
}

/// The settings of a [`Ws2812`] panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]

pub struct Ws2812Options {
    /// The order in which the LEDs take their colours.
    pub colour_order: ColourOrder,
    /// The highest current that the panel may draw, counting 1 mA for each LED and 20 mA more for
    /// each full channel. If this is below the minimum that a board file allows, a picture that
    /// cannot be dimmed enough stays dark.
    pub max_milliamps: u32,
}

impl Ws2812Options {
    /// The clock rate for the bus, which gives the LEDs their 800,000 bits a second.
    pub const SPI_HZ: u32 = 3_200_000;

    /// The defaults: the usual colour order, and 500 mA for every 64 LEDs, up to 2.5 A.
    pub fn new(size: PanelSpec) -> Self {
        let matrices = (size.led_count() / PanelSpec::BARE.led_count()) as u32;
        let max_milliamps = (matrices * USUAL_MILLIAMPS_PER_MATRIX).min(MAX_USUAL_MILLIAMPS);
        Self { colour_order: ColourOrder::default(), max_milliamps }
    }

    /// The lowest current cap under which every picture can be shown.
    pub fn min_milliamps(size: PanelSpec) -> u32 {
        let steps = size.led_count() as u32 * Shade::MAX_STEPS_WHEN_DIMMEST;
        Self::idle_milliamps(size) + (steps * CHANNEL_MILLIAMPS).div_ceil(FULL_STEPS)
    }

    /// The length of the SPI transfer that holds one picture. The bus must not pause within it.
    pub fn transfer_bytes(size: PanelSpec) -> usize {
        size.led_count() * BYTES_PER_LED + 2 * RESET_BYTES
    }

    pub(crate) fn idle_milliamps(size: PanelSpec) -> u32 {
        size.led_count() as u32 * IDLE_MILLIAMPS
    }

    /// How many steps of light the cap allows, summed over all channels of all LEDs.
    fn budget(self, size: PanelSpec) -> u32 {
        let spare = self.max_milliamps.saturating_sub(Self::idle_milliamps(size));
        spare.saturating_mul(FULL_STEPS) / CHANNEL_MILLIAMPS
    }
}

/// The [`Panel`] for WS2812 LEDs on the data line of an SPI bus, which nothing else can share.
///
/// Full brightness is the one at which the whole panel in one primary colour just meets the current
/// cap. So most pictures are never dimmed, and an LED's light does not depend on what else is lit.
/// A picture that needs more current dims the panel at once, and the brightness comes back slowly.
pub struct Ws2812<S> {
    bus: S,
    transfer: Vec<u8>,
    tiling: Tiling,
    colour_order: ColourOrder,
    budget: u32,
    /// The colour of each LED, in the order of the chain.
    shades: Vec<Shade>,
    brightness: u8,
    /// The highest peak (the steps of a full channel) at which the picture meets the cap, or `None`
    /// if the picture must stay dark.
    allowed: Option<u8>,
    limiter: BrightnessLimiter,
    /// The peak at which the picture was last sent, and when. `None` forces it to be sent again.
    shown: Option<(Option<u8>, Nanos)>,
}

impl<S: SpiBus> Ws2812<S> {
    /// Creates a panel with a blank picture, on a bus that runs at [`Ws2812Options::SPI_HZ`].
    /// Nothing is sent before the first refresh, and nothing is allocated after this call.
    pub fn new(bus: S, tiling: Tiling, options: Ws2812Options) -> Self {
        let size = tiling.size();
        Self {
            bus,
            transfer: vec![0; Ws2812Options::transfer_bytes(size)],
            tiling,
            colour_order: options.colour_order,
            budget: options.budget(size),
            shades: vec![Shade::default(); size.led_count()],
            brightness: 0,
            allowed: None,
            limiter: BrightnessLimiter::new(),
            shown: None,
        }
    }

    fn full_peak(&self) -> u8 {
        (self.budget / self.shades.len() as u32).try_into().unwrap_or(u8::MAX)
    }

    fn highest_peak(&self) -> Option<u8> {
        let fits = |peak| {
            let steps = self.shades.iter().flat_map(|shade| shade.steps(peak));
            steps.map(u32::from).sum::<u32>() <= self.budget
        };
        let full = self.full_peak();
        if fits(full) {
            return Some(full);
        }
        // Search for the highest peak that fits, bit by bit from the highest.
        let with_bit = |peak: u8, bit: u32| {
            let higher = peak | 1 << bit;
            if higher < full && fits(higher) { higher } else { peak }
        };
        fits(0).then(|| (0..u8::BITS).rev().fold(0, with_bit))
    }

    fn send(&mut self, peak: Option<u8>) -> Result<(), S::Error> {
        let colours = self.shades.iter().map(|shade| {
            let steps = peak.map_or([0; 3], |peak| shade.steps(peak));
            // The encoder always sends green, red and blue in that order, so the three bytes go
            // into its fields in that order.
            let [g, r, b] = self.colour_order.arrange(steps);
            RGB8 { r, g, b }
        });
        let mut encoder = prerendered::Ws2812::new(&mut self.bus, &mut self.transfer);
        encoder.write(colours).map_err(|error| match error {
            prerendered::Error::Spi(error) => error,
            prerendered::Error::OutOfBounds => unreachable!("the transfer has room for every LED"),
        })
    }
}

impl<S: SpiBus> Panel for Ws2812<S> {
    type Error = S::Error;

    fn load(&mut self, image: &Image, brightness: u8) {
        for (index, colour) in self.tiling.leds_of(image) {
            self.shades[index] = Shade::new(colour);
        }
        self.brightness = brightness;
        self.allowed = if brightness == 0 { None } else { self.highest_peak() };
        self.shown = None;
    }

    fn refresh(&mut self, clock: &mut impl Clock) -> Result<Activity, S::Error> {
        let now = clock.now();
        let limit = self.allowed.map(|allowed| self.limiter.follow(allowed, now));
        let peak = limit.map(|limit| limit.min(dimmed(self.full_peak(), self.brightness)));
        let sent = match self.shown.take() {
            Some((shown, sent)) if shown == peak && now - sent < RESEND_EVERY => sent,
            _ => self.send(peak).map(|()| now)?,
        };
        self.shown = Some((peak, sent));
        if limit == self.allowed {
            return Ok(Activity::Idle);
        }
        clock.wait_until(now + RISING_REFRESH_PERIOD);
        Ok(Activity::Busy)
    }

    fn off(&mut self) -> Result<(), S::Error> {
        self.shown = None;
        self.send(None)?;
        self.bus.flush()
    }
}
