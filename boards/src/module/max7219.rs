//! The driver for the MAX7219. The chip latches one word, an address byte and a data byte, when its
//! chip select rises.
//!
//! The chips of a chain form one long shift register, and all latch together. So a write holds a
//! word for each chip, the farthest first. What a write pushes out of the last chip goes on to any
//! further chips that the board file does not mention, and those must stay dark.

use dot64_core::SIDE;
use embedded_hal::spi::SpiDevice;

use super::{Bitmap, Module};

type Word = [u8; 2];

const FIRST_DIGIT: u8 = 0x01;
const DECODE_MODE: u8 = 0x09;
const INTENSITY: u8 = 0x0A;
const SCAN_LIMIT: u8 = 0x0B;
const SHUTDOWN: u8 = 0x0C;
const DISPLAY_TEST: u8 = 0x0F;

const NO_OP: Word = [0, 0];
const NO_TEST: Word = [DISPLAY_TEST, 0];
const NO_DECODING: Word = [DECODE_MODE, 0];
const ALL_DIGITS: Word = [SCAN_LIMIT, 7];
const RUN: Word = [SHUTDOWN, 1];
const STOP: Word = [SHUTDOWN, 0];

/// The number of chips that are kept dark, whatever the board file says. It is four times as many
/// as the largest panel has.
const MAX_CHIPS: usize = 64;

/// A MAX7219, or a chain of them, on an SPI device in mode 0 at 1 to 10 MHz.
pub struct Max7219<S>(pub S);

impl<S: SpiDevice> Max7219<S> {
    /// Latches a word into each of the nearest `chips` chips. `word` is given 0 for the nearest.
    fn latch(&mut self, chips: usize, word: impl Fn(usize) -> Word) -> Result<(), S::Error> {
        let mut words = [NO_OP; MAX_CHIPS];
        let words = &mut words[..chips.min(MAX_CHIPS)];
        words.iter_mut().rev().enumerate().for_each(|(chip, place)| *place = word(chip));
        self.0.write(words.as_flattened())
    }

    fn latch_row(&mut self, bitmaps: &[Bitmap], row: usize) -> Result<(), S::Error> {
        self.latch(bitmaps.len(), |chip| [FIRST_DIGIT + row as u8, bitmaps[chip][row]])
    }
}

impl<S: SpiDevice> Module for Max7219<S> {
    type Error = S::Error;

    fn start(&mut self, bitmaps: &[Bitmap], intensity: u8) -> Result<(), S::Error> {
        self.latch(MAX_CHIPS, |_| NO_TEST)?;
        for word in [NO_DECODING, ALL_DIGITS, [INTENSITY, intensity]] {
            self.latch(bitmaps.len(), |_| word)?;
        }
        (0..SIDE).try_for_each(|row| self.latch_row(bitmaps, row))?;
        self.latch(MAX_CHIPS, |chip| if chip < bitmaps.len() { RUN } else { STOP })?;
        // Flush the chain, or the next write would push a RUN on to a chip that must stay dark.
        self.latch(MAX_CHIPS, |_| NO_OP)
    }

    fn update(&mut self, old: &[Bitmap], new: &[Bitmap]) -> Result<(), S::Error> {
        let has_changed = |&row: &usize| old.iter().zip(new).any(|(old, new)| old[row] != new[row]);
        (0..SIDE).filter(has_changed).try_for_each(|row| self.latch_row(new, row))
    }

    fn shut_down(&mut self) -> Result<(), S::Error> {
        // The test mode, which noise on the wires can set, overrides a shutdown.
        [NO_TEST, STOP].into_iter().try_for_each(|word| self.latch(MAX_CHIPS, |_| word))
    }
}
