//! The description of one build: its panel, controls and sound. A board file holds the same as
//! text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

use dot64_core::{Button, PanelSpec, SIDE};
use serde::{Deserialize, Serialize};

use crate::{MICROSECOND, Nanos, SECOND, Tiling, Ws2812Options};

/// The computer that a board is wired to, which decides the pins and drivers that it can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// A Raspberry Pi with Linux. Pins are BCM numbers.
    Pi,
    /// A Raspberry Pi Pico. Pins are GP numbers.
    Pico,
}

impl Platform {
    /// The position on the 40-pin header of the pin with this number, if it is on the header.
    pub fn header_pin(self, pin: u8) -> Option<u8> {
        let positions: &[u8] = match self {
            Self::Pi => &[
                27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40,
                15, 16, 18, 22, 37, 13,
            ],
            // GP23 to GP25 are used on the board itself.
            Self::Pico => &[
                1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27,
                29, 0, 0, 0, 31, 32, 34,
            ],
        };
        positions.get(usize::from(pin)).copied().filter(|&position| position > 0)
    }
}

/// One build: a panel, its controls and its sound. Pins are numbered as its [`Platform`] does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// The kind of panel, and how it is connected.
    pub driver: PanelDriver,
    /// The panel's size, its blocks, and how it is mounted.
    pub tiling: Tiling,
    /// An analog stick, if there is one.
    pub joystick: Option<Joystick>,
    /// The push buttons and their pins. Each button connects its pin to ground.
    #[serde(with = "crate::core_serde::buttons")]
    pub buttons: Vec<(Button, u8)>,
    /// The PWM pin of a passive piezo, if there is one.
    pub piezo: Option<u8>,
}

impl Board {
    /// The panel that games draw for: its size as it is mounted, and what its LEDs can show.
    pub fn panel(&self) -> PanelSpec {
        let size = self.tiling.size();
        match self.driver {
            PanelDriver::Gpio(_) => size,
            PanelDriver::Max7219 { .. } | PanelDriver::Ht16k33 { .. } => size.on_off(),
            PanelDriver::Ws2812(_) | PanelDriver::SenseHat => size.colour(),
        }
    }

    /// The pins of a bare matrix and of the buttons. Those of SPI, I2C and PWM are not included.
    pub fn pins(&self) -> Vec<u8> {
        let mut pins = Vec::new();
        if let PanelDriver::Gpio(wiring) = &self.driver {
            pins.extend(wiring.rows.iter().chain(&wiring.columns));
        }
        pins.extend(self.buttons.iter().map(|&(_, pin)| pin));
        pins
    }
}

/// A kind of panel with its settings, as chosen by the key `driver` of a board file.
///
/// Add new variants at the end, because [`Board::to_bytes`] stores their positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PanelDriver {
    /// A bare matrix on sixteen pins.
    Gpio(Wiring),
    /// A MAX7219, or a chain of them, on SPI0.
    Max7219 {
        /// The chip select, 0 or 1.
        chip_select: u8,
        /// How each chip is connected to its LEDs.
        layout: ChipLayout,
    },
    /// An HT16K33 on I2C1.
    Ht16k33 {
        /// The seven-bit address.
        address: u8,
        /// How the chip is connected to its LEDs.
        layout: ChipLayout,
    },
    /// WS2812s on the MOSI pin of SPI0.
    Ws2812(Ws2812Options),
    /// A Sense HAT.
    SenseHat,
}

/// The pins and timing of a bare matrix. Columns are lit one at a time, so each column must carry
/// the current of eight LEDs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wiring {
    /// Row pins, top to bottom.
    pub rows: [u8; SIDE],
    /// Column pins, left to right.
    pub columns: [u8; SIDE],
    /// The pin level that lights a row.
    pub rows_active: ActiveLevel,
    /// The pin level that lights a column.
    pub columns_active: ActiveLevel,
    /// A factor of up to 1 for each row's light, to even out rows that are too bright.
    pub row_trim: [f32; SIDE],
    /// A factor of up to 1 for each column's light, to even out columns that are too bright.
    pub column_trim: [f32; SIDE],
    /// How often all columns are scanned.
    pub refresh: RefreshRate,
    /// The dark time between two columns.
    pub blanking: Nanos,
    /// Dim LEDs get their light in one pulse every `spread` refreshes. A value above 1 saves
    /// wake-ups, but can flicker.
    pub spread: u8,
}

impl Wiring {
    /// Creates the wiring for these pins, active high and with the default timing.
    pub fn new(rows: [u8; SIDE], columns: [u8; SIDE]) -> Self {
        Self {
            rows,
            columns,
            rows_active: ActiveLevel::High,
            columns_active: ActiveLevel::High,
            row_trim: [1.0; SIDE],
            column_trim: [1.0; SIDE],
            refresh: RefreshRate::default(),
            // A 2N2219 takes up to 3 µs to stop conducting.
            blanking: 5 * MICROSECOND,
            spread: 1,
        }
    }
}

/// The level at which a pin lights its LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActiveLevel {
    /// The LEDs are lit when the pin is at 3.3 V.
    High,
    /// The LEDs are lit when the pin is at 0 V.
    Low,
}

impl ActiveLevel {
    /// The state to give the pin so that its LEDs are `lit`, or dark.
    pub fn pin_state(self, lit: bool) -> embedded_hal::digital::PinState {
        (lit == (self == Self::High)).into()
    }
}

/// Which register and bit of a driver chip control each LED. This differs between modules, because
/// each maker connects the chip to the matrix as suits the circuit board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChipLayout {
    /// The register, 0 to 7, of each row from the top.
    pub rows: [u8; SIDE],
    /// The bit, 0 to 7, of each column from the left.
    pub columns: [u8; SIDE],
}

/// An analog stick on an MCP3008 on SPI0, or on a Pico's own converter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joystick {
    /// The MCP3008's chip select, 0 or 1.
    pub chip_select: u8,
    /// The converter's channel that rises as the stick goes right.
    pub x_channel: u8,
    /// The converter's channel that rises as the stick goes down.
    pub y_channel: u8,
    /// Whether left and right are exchanged.
    pub invert_x: bool,
    /// Whether up and down are exchanged.
    pub invert_y: bool,
    /// The share of its travel that the stick must move to count as pushed.
    pub dead_zone: f32,
}

impl Default for Joystick {
    fn default() -> Self {
        let (invert_x, invert_y) = (false, false);
        Self { chip_select: 0, x_channel: 0, y_channel: 1, invert_x, invert_y, dead_zone: 0.5 }
    }
}

/// The number of scans of the whole matrix in a second, from 100 to 2000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RefreshRate(pub(crate) u16);

impl RefreshRate {
    pub(crate) const RANGE: RangeInclusive<u16> = 100..=2000;

    /// The rate in hertz.
    pub fn hertz(self) -> u16 {
        self.0
    }

    /// The time that one refresh takes.
    pub fn period(self) -> Nanos {
        SECOND / Nanos::from(self.0)
    }
}

impl Default for RefreshRate {
    /// The default is one percent over 400 Hz, so that time lost to the system does not take the
    /// rate below 400.
    fn default() -> Self {
        Self(404)
    }
}

impl FromStr for RefreshRate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (min, max) = Self::RANGE.into_inner();
        let hertz = text.trim().parse().ok().filter(|hertz| Self::RANGE.contains(hertz));
        hertz.map(Self).ok_or_else(|| format!("give a whole number of hertz from {min} to {max}"))
    }
}

impl fmt::Display for RefreshRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
