//! Reads an analog stick as four direction buttons.
//!
//! No two sticks rest at the same voltage, so the centre is measured at the start. Entering a
//! direction takes a larger push than staying in it, so a thumb that trembles at the edge of the
//! dead zone, or on a diagonal, does not press again and again.

use core::fmt;
use core::ops::RangeInclusive;

use dot64_core::Button;
use embedded_hal::spi::SpiDevice;

use super::debouncer::Debouncer;
use crate::{Joystick, Nanos, SECOND};

const FULL_SCALE: f32 = 1023.0;
const RESTING: RangeInclusive<f32> = 0.35 * FULL_SCALE..=0.65 * FULL_SCALE;
const CENTRING_SAMPLES: u8 = 8;

/// A direction stays pressed until the push falls to this share of what it took to enter it.
const HYSTERESIS: f32 = 0.7;

/// When the converter is missing, the data line may rest low, so that both axes read 0. A stick
/// that is pushed hard into one corner reads the same, but not for this long.
const MAX_IN_CORNER: Nanos = 2 * SECOND;

/// Why the stick cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StickError<E> {
    /// The SPI transfer failed.
    Bus(E),
    /// The reply is not one that an MCP3008 gives.
    NoAnswer,
    /// The stick has not yet been seen at rest near the middle of its range.
    OffCentre,
}

impl<E: fmt::Display> fmt::Display for StickError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bus(error) => error.fmt(f),
            Self::NoAnswer => f.write_str("the MCP3008 does not answer"),
            Self::OffCentre => f.write_str("it does not rest at its centre"),
        }
    }
}

/// The analog-to-digital converter that measures a stick. Any SPI device is taken to be an MCP3008.
pub trait StickAdc {
    /// The error of the converter's bus.
    type Error;

    /// Measures the voltage of a channel, from 0 to 1023.
    fn convert(&mut self, channel: u8) -> Result<u16, StickError<Self::Error>>;
}

impl<S: SpiDevice> StickAdc for S {
    type Error = S::Error;

    /// The start bit is placed so that the ten bits of the result end with the third byte. The chip
    /// sends a zero bit just before them.
    fn convert(&mut self, channel: u8) -> Result<u16, StickError<S::Error>> {
        const START: u8 = 0x01;
        const SINGLE_ENDED: u8 = 0x80;
        const NULL_BIT: u8 = 0x04;
        let mut answer = [0; 3];
        let request = [START, SINGLE_ENDED | channel << 4, 0];
        self.transfer(&mut answer, &request).map_err(StickError::Bus)?;
        let [_, high, low] = answer;
        if high & NULL_BIT != 0 {
            return Err(StickError::NoAnswer);
        }
        Ok(u16::from_be_bytes([high & (NULL_BIT - 1), low]))
    }
}

pub(super) struct Stick<S> {
    converter: S,
    joystick: Joystick,
    state: State,
}

#[derive(Default)]
struct State {
    /// The mean of the first readings, as x and y.
    centre: [f32; 2],
    centring_samples: u8,
    zeros_since: Option<Nanos>,
    pushed: Option<(Debouncer, Button)>,
}

impl<S: StickAdc> Stick<S> {
    pub(super) fn new(converter: S, joystick: Joystick) -> Self {
        Self { converter, joystick, state: State::default() }
    }

    /// Returns the direction in which the stick is held. After an error, the centre is measured
    /// again.
    pub(super) fn sample(&mut self, now: Nanos) -> Result<Option<Button>, StickError<S::Error>> {
        self.follow(now).inspect_err(|_| self.state = State::default())
    }

    fn follow(&mut self, now: Nanos) -> Result<Option<Button>, StickError<S::Error>> {
        let mut read = |channel| self.converter.convert(channel).map(f32::from);
        let reading = [read(self.joystick.x_channel)?, read(self.joystick.y_channel)?];
        let is_centring = self.state.centring_samples < CENTRING_SAMPLES;
        if reading == [0.0; 2] {
            self.state.pushed = None;
            let lasted = now - *self.state.zeros_since.get_or_insert(now);
            let is_missing = is_centring || lasted >= MAX_IN_CORNER;
            return if is_missing { Err(StickError::NoAnswer) } else { Ok(None) };
        }
        self.state.zeros_since = None;
        if is_centring {
            if !reading.iter().all(|axis| RESTING.contains(axis)) {
                return Err(StickError::OffCentre);
            }
            self.state.centring_samples += 1;
            for (centre, axis) in self.state.centre.iter_mut().zip(reading) {
                *centre += axis / f32::from(CENTRING_SAMPLES);
            }
            return Ok(None);
        }
        let direction = self.direction(reading);
        if direction != self.held() {
            self.state.pushed = direction.map(|way| (Debouncer::default(), way));
        }
        let pushed = self.state.pushed.as_mut();
        Ok(pushed.and_then(|(debouncer, way)| debouncer.update(true, now).then_some(*way)))
    }

    fn held(&self) -> Option<Button> {
        self.state.pushed.as_ref().map(|&(_, way)| way)
    }

    fn direction(&self, reading: [f32; 2]) -> Option<Button> {
        let travel = |axis: usize, invert: bool| {
            let (offset, centre) =
                (reading[axis] - self.state.centre[axis], self.state.centre[axis]);
            let share = offset / if offset < 0.0 { centre } else { FULL_SCALE - centre };
            if invert { -share } else { share }
        };
        let (x, y) = (travel(0, self.joystick.invert_x), travel(1, self.joystick.invert_y));
        [(Button::Up, -y), (Button::Down, y), (Button::Left, -x), (Button::Right, x)]
            .map(|(way, push)| {
                (way, if self.held() == Some(way) { push / HYSTERESIS } else { push })
            })
            .into_iter()
            .filter(|&(_, push)| push >= self.joystick.dead_zone)
            .max_by(|(_, one), (_, other)| one.total_cmp(other))
            .map(|(way, _)| way)
    }
}
