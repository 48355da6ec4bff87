//! Checks that no pin has two users, which could drive it against each other.

use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::section::{KeyValue, Result};
use crate::Platform;

impl Platform {
    fn has_free(self, pin: u8) -> bool {
        match self {
            Self::Pi => pin <= 27,
            Self::Pico => matches!(pin, 2..=22 | 26..=28),
        }
    }

    fn free_pins(self) -> &'static str {
        match self {
            Self::Pi => "a BCM pin number from 0 to 27 (not a position on the header)",
            Self::Pico => {
                "a Pico's GP number from 2 to 22 or 26 to 28 (0 and 1 are the serial port)"
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bus {
    /// SPI0, for a chip on this chip select.
    Spi(u8),
    /// SPI0, for a chip that has no chip select and so takes all data on the bus as its own.
    WholeSpi,
    I2c,
    /// The pins that a Sense HAT uses in addition to I2C.
    SenseHat,
    /// A channel of the Pico's own analog-to-digital converter.
    Analog(u8),
}

impl Bus {
    fn name_and_pins(self, platform: Platform) -> (&'static str, RangeInclusive<u8>) {
        match self {
            Self::Spi(_) if platform == Platform::Pico => ("SPI", 2..=5),
            Self::WholeSpi if platform == Platform::Pico => ("SPI", 2..=3),
            Self::Analog(channel) => ("an analog input", 26 + channel..=26 + channel),
            // The kernel holds both chip selects, whichever is used.
            Self::Spi(_) | Self::WholeSpi => ("SPI", 7..=11),
            Self::I2c => ("I2C", 2..=3),
            Self::SenseHat => ("its controller", 23..=25),
        }
    }
}

pub(super) struct UsedPins<'a> {
    pub(super) platform: Platform,
    pins: Vec<(u8, KeyValue<'a>)>,
    buses: Vec<(Bus, &'static str)>,
}

impl<'a> UsedPins<'a> {
    pub(super) fn new(platform: Platform) -> Self {
        Self { platform, pins: Vec::new(), buses: Vec::new() }
    }

    /// Reads a pin number and reserves the pin. It fails if the pin is already reserved.
    pub(super) fn pin(&mut self, value: KeyValue<'a>) -> Result<u8> {
        let pin = value.whole(0..=u8::MAX).ok().filter(|&pin| self.platform.has_free(pin));
        let pin = pin.ok_or_else(|| value.expected(self.platform.free_pins()))?;
        if let Some((_, first)) = self.pins.iter().find(|(taken, _)| *taken == pin) {
            let (key, line) = (first.key(), first.line());
            return Err(
                value.error(&format!("GPIO {pin} is already used by `{key}` on line {line}"))
            );
        }
        self.pins.push((pin, value));
        Ok(pin)
    }

    /// Reserves a bus for a chip, and returns the chip that had already reserved it, if any.
    pub(super) fn bus(&mut self, bus: Bus, chip: &'static str) -> Option<&'static str> {
        let other = self.owner(bus);
        self.buses.push((bus, chip));
        other
    }

    /// The chip that has reserved this bus.
    pub(super) fn owner(&self, bus: Bus) -> Option<&'static str> {
        self.buses.iter().find(|(taken, _)| *taken == bus).map(|&(_, chip)| chip)
    }

    pub(super) fn check_buses(&self) -> Result<()> {
        for (bus, chip) in &self.buses {
            let (name, needed) = bus.name_and_pins(self.platform);
            if let Some((pin, value)) = self.pins.iter().find(|(pin, _)| needed.contains(pin)) {
                let (first, last) = needed.into_inner();
                let pins =
                    if first == last { "it".into() } else { format!("GPIO {first} to {last}") };
                return Err(value.error(&format!(
                    "GPIO {pin} is not free: {chip} needs {name}, which takes {pins}"
                )));
            }
        }
        Ok(())
    }
}
