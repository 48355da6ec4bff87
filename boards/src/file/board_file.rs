//! All that a board file says. A [`Board`] is the view of it that 8x8 LEDs of one colour need.

use alloc::{format, vec::Vec};

use super::{Host, Result, read};
use crate::{BUILT_IN, Board, Button, Driver, Joystick, Size, Tiling, Ws2812Options};

/// One build: a panel of any kind, its controls and its sound. Pins are BCM numbers, or a
/// Pico's GP numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoardFile {
    /// What the LEDs are, and what lights them.
    pub leds: Leds,
    /// The panel's size, its blocks, and how it is mounted.
    pub tiling: Tiling,
    /// An analog stick, if there is one.
    pub joystick: Option<Joystick>,
    /// Push buttons, each between its pin and ground.
    pub buttons: Vec<(Button, u8)>,
    /// The hardware PWM pin of a passive piezo, if there is one.
    pub piezo: Option<u8>,
}

/// The kinds of panel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Leds {
    /// A bare matrix, a module, or a chain of MAX7219s.
    OneColour(Driver),
    /// WS2812s on the MOSI pin of SPI0.
    Ws2812(Ws2812Options),
    /// A Sense HAT.
    SenseHat,
}

impl BoardFile {
    /// The name and file text of each board that ships with the crate: those of [`BUILT_IN`], and
    /// then those that a [`Board`] cannot describe.
    pub const BUILT_IN: &[(&str, &str)] = &[
        BUILT_IN[0],
        BUILT_IN[1],
        BUILT_IN[2],
        BUILT_IN[3],
        BUILT_IN[4],
        ("max7219-4", include_str!("../../max7219-4.toml")),
        ("ws2812", include_str!("../../ws2812.toml")),
        ("ws2812-16x16", include_str!("../../ws2812-16x16.toml")),
        ("sense-hat", include_str!("../../sense-hat.toml")),
    ];

    /// The board of this name in [`Self::BUILT_IN`], in either case.
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) =
            Self::BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Self::parse(text).ok()
    }

    /// Reads and checks the text of a board file, whose lines end in `\n` or `\r\n`.
    pub fn parse(text: &str) -> Result<Self> {
        read(text, Host::Pi, |file, _| Ok(file))
    }

    /// The size of the picture that the panel shows.
    pub fn size(&self) -> Size {
        self.tiling.size()
    }

    /// Whether the panel shows colours.
    pub fn is_colour(&self) -> bool {
        !matches!(self.leds, Leds::OneColour(_))
    }

    /// Whether the panel's LEDs are only on or off, as those of a driver chip are.
    pub fn is_on_off(&self) -> bool {
        matches!(self.leds, Leds::OneColour(Driver::Max7219 { .. } | Driver::Ht16k33 { .. }))
    }

    /// The pins that the board drives or reads itself, without those of SPI, I2C and PWM.
    pub fn pins(&self) -> Vec<u8> {
        let matrix = match &self.leds {
            Leds::OneColour(driver) => Some(driver),
            _ => None,
        };
        crate::board::pins(matrix, &self.buttons)
    }

    /// The panel and its controls, if the panel is one plain 8x8 block of one colour.
    pub fn board(&self) -> Option<Board> {
        let Self { leds: Leds::OneColour(driver), tiling, joystick, buttons, .. } = self.clone()
        else {
            return None;
        };
        let orientation = tiling.orientation;
        (tiling == orientation.into()).then_some(Board { driver, orientation, joystick, buttons })
    }
}

impl From<Board> for BoardFile {
    fn from(Board { driver, orientation, joystick, buttons }: Board) -> Self {
        let (leds, tiling) = (Leds::OneColour(driver), orientation.into());
        Self { leds, tiling, joystick, buttons, piezo: None }
    }
}

impl Board {
    /// The board of this name in [`BUILT_IN`], in either case.
    pub fn built_in(name: &str) -> Option<Self> {
        BoardFile::built_in(name)?.board()
    }

    /// The board in the text of a board file. [`BoardFile::parse`] gives the file's options too,
    /// and reads chains and colour panels, which this refuses.
    pub fn parse(text: &str) -> Result<Self> {
        read(text, Host::Pi, |file, panel| {
            file.board().ok_or_else(|| {
                let kind = if file.is_colour() { "a colour panel" } else { "a chain" };
                let message = format!("this is {kind}, and this program drives one 8x8 matrix");
                panel.error_near("driver", &message)
            })
        })
    }
}
