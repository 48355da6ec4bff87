//! The description of one build: its panel, controls and sound. A board file holds the same as
//! text.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, ops::RangeInclusive, str::FromStr};

use crate::{Button, MICROSECOND, Nanos, Orientation, SECOND, SIDE};

/// The name and file text of each [`Board`] that ships with the crate. The first is the default.
/// `BoardFile::BUILT_IN` has the chains and the colour panels too.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("pi3", include_str!("../pi3.toml")),
    ("pi3-opposite", include_str!("../pi3-opposite.toml")),
    ("pi3-joystick", include_str!("../pi3-joystick.toml")),
    ("max7219", include_str!("../max7219.toml")),
    ("ht16k33", include_str!("../ht16k33.toml")),
];

/// The position on a Pi's 40-pin header of the pin with this BCM number, if it is on the header.
pub fn header_pin(bcm: u8) -> Option<u8> {
    const POSITIONS: [u8; 28] = [
        27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16,
        18, 22, 37, 13,
    ];
    POSITIONS.get(usize::from(bcm)).copied()
}

/// One build: a panel and its controls. Pins are BCM numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// What lights the LEDs.
    pub driver: Driver,
    /// How the panel is mounted.
    pub orientation: Orientation,
    /// An analog stick, if there is one.
    pub joystick: Option<Joystick>,
    /// Push buttons, each between its pin and ground.
    pub buttons: Vec<(Button, u8)>,
}

impl Board {
    /// The pins that the board drives or reads itself, without those of SPI and I2C.
    pub fn pins(&self) -> Vec<u8> {
        pins(Some(&self.driver), &self.buttons)
    }
}

pub(crate) fn pins(driver: Option<&Driver>, buttons: &[(Button, u8)]) -> Vec<u8> {
    let mut pins = Vec::new();
    if let Some(Driver::Gpio(wiring)) = driver {
        pins.extend(wiring.rows.iter().chain(&wiring.columns));
    }
    pins.extend(buttons.iter().map(|&(_, pin)| pin));
    pins
}

/// What lights the LEDs.
#[derive(Clone, Debug, PartialEq)]
pub enum Driver {
    /// A bare matrix on sixteen pins.
    Gpio(Wiring),
    /// A MAX7219 on SPI0.
    Max7219 {
        /// 0 or 1.
        chip_select: u8,
        /// How the chip is joined to the LEDs.
        layout: Layout,
    },
    /// An HT16K33 on I2C1.
    Ht16k33 {
        /// The seven-bit address.
        address: u8,
        /// How the chip is joined to the LEDs.
        layout: Layout,
    },
}

/// The pins and timing of a bare matrix. Columns are lit one at a time, so each column must carry
/// the current of eight LEDs.
#[derive(Clone, Debug, PartialEq)]
pub struct Wiring {
    /// Row pins, top to bottom.
    pub rows: [u8; SIDE],
    /// Column pins, left to right.
    pub columns: [u8; SIDE],
    /// The pin level that lights a row.
    pub rows_active: Active,
    /// The pin level that lights a column.
    pub columns_active: Active,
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
            rows_active: Active::High,
            columns_active: Active::High,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Active {
    /// The LEDs are lit when the pin is at 3.3 V.
    High,
    /// The LEDs are lit when the pin is at 0 V.
    Low,
}

impl Active {
    /// The state to give the pin so that its LEDs are `lit`, or dark.
    pub fn level(self, lit: bool) -> embedded_hal::digital::PinState {
        (lit == (self == Self::High)).into()
    }
}

/// Which register and bit of a driver chip control each LED. This differs between modules, because
/// each maker connects the chip to the matrix as suits the circuit board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The register, 0 to 7, of each row from the top.
    pub rows: [u8; SIDE],
    /// The bit, 0 to 7, of each column from the left.
    pub columns: [u8; SIDE],
}

/// An analog stick on an MCP3008 on SPI0, or on a Pico's own converter.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let (least, most) = Self::RANGE.into_inner();
        let hertz = text.trim().parse().ok().filter(|hertz| Self::RANGE.contains(hertz));
        hertz
            .map(Self)
            .ok_or_else(|| format!("give a whole number of hertz from {least} to {most}"))
    }
}

impl fmt::Display for RefreshRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
