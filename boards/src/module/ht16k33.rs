//! The driver for the HT16K33.
//!
//! The chip takes one-byte commands, and has two bytes of memory for each of its eight rows. An 8x8
//! matrix uses the first byte of each pair.

use dot64_core::SIDE;
use embedded_hal::i2c::I2c;

use super::{Bitmap, Module};

const MEMORY_START: u8 = 0x00;
const STANDBY: u8 = 0x20;
const OSCILLATOR_ON: u8 = 0x21;
const DISPLAY_OFF: u8 = 0x80;
const DISPLAY_ON: u8 = 0x81;
const ROW_OUTPUT: u8 = 0xA0;
const DIMMING: u8 = 0xE0;

/// An HT16K33 on an I2C bus. It cannot be chained, so it shows only the first bitmap that it is
/// given.
pub struct Ht16k33<I> {
    bus: I,
    address: u8,
}

impl<I: I2c> Ht16k33<I> {
    /// Creates the driver for the chip at this seven-bit address.
    pub fn new(bus: I, address: u8) -> Self {
        Self { bus, address }
    }

    fn command(&mut self, commands: &[u8]) -> Result<(), I::Error> {
        commands.iter().try_for_each(|&command| self.bus.write(self.address, &[command]))
    }

    fn write_memory(&mut self, bitmaps: &[Bitmap]) -> Result<(), I::Error> {
        let mut message = [0; 1 + 2 * SIDE];
        message[0] = MEMORY_START;
        for (pair, &bits) in message[1..].chunks_mut(2).zip(bitmaps.as_flattened()) {
            pair[0] = bits;
        }
        self.bus.write(self.address, &message)
    }
}

impl<I: I2c> Module for Ht16k33<I> {
    type Error = I::Error;

    fn start(&mut self, bitmaps: &[Bitmap], intensity: u8) -> Result<(), I::Error> {
        self.command(&[OSCILLATOR_ON, ROW_OUTPUT, DIMMING | intensity])?;
        self.write_memory(bitmaps)?;
        self.command(&[DISPLAY_ON])
    }

    fn update(&mut self, old: &[Bitmap], new: &[Bitmap]) -> Result<(), I::Error> {
        if old == new { Ok(()) } else { self.write_memory(new) }
    }

    fn shut_down(&mut self) -> Result<(), I::Error> {
        self.command(&[DISPLAY_OFF, STANDBY])
    }
}
