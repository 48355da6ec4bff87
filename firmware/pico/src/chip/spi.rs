//! Opens SPI0 for the panels that are on it.

use alloc::vec;
use core::convert::Infallible;

use embedded_hal::spi::{ErrorType, Mode, SpiBus};
use rp2040_hal::dma::single_buffer::{Config, Transfer};
use rp2040_hal::dma::{CH0, Channel};
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::bank0::{Gpio2, Gpio3};
use rp2040_hal::gpio::{FunctionSpi, Pin, PullDown};
use rp2040_hal::pac::{RESETS, SPI0};
use rp2040_hal::spi;

use super::board::{self, CLOCK_HZ};

const CLOCK_PIN: u8 = 2;
const DATA_PIN: u8 = 3;

pub(super) type Spi = spi::Spi<
    spi::Enabled,
    SPI0,
    (Pin<Gpio3, FunctionSpi, PullDown>, Pin<Gpio2, FunctionSpi, PullDown>),
>;

pub(super) fn open(spi: SPI0, hertz: u32, mode: Mode, resets: &mut RESETS) -> Spi {
    let pins =
        board::pin(DATA_PIN).try_into_pin().ok().zip(board::pin(CLOCK_PIN).try_into_pin().ok());
    let pins = pins.expect("they are SPI0's");
    spi::Spi::new(spi, pins).init(resets, HertzU32::Hz(CLOCK_HZ), HertzU32::Hz(hertz), mode)
}

type Buffer = &'static mut [u8];

/// An SPI bus that sends by DMA and never receives. WS2812s need DMA for two reasons: they take any
/// pause for the end of a picture, and sending a picture takes up to half a tick.
pub(crate) struct DmaSpi(Option<State>);

enum State {
    Idle(Channel<CH0>, Buffer, Spi),
    Sending(Transfer<Channel<CH0>, Buffer, Spi>),
}

impl DmaSpi {
    /// Creates the bus. Every write is padded to `length` bytes with zeros.
    pub(super) fn new(channel: Channel<CH0>, spi: Spi, length: usize) -> Self {
        Self(Some(State::Idle(channel, vec![0; length].leak(), spi)))
    }

    fn finish(&mut self) -> Option<(Channel<CH0>, Buffer, Spi)> {
        self.0.take().map(|state| match state {
            State::Idle(channel, buffer, spi) => (channel, buffer, spi),
            State::Sending(transfer) => transfer.wait(),
        })
    }
}

impl ErrorType for DmaSpi {
    type Error = Infallible;
}

impl SpiBus for DmaSpi {
    fn write(&mut self, words: &[u8]) -> Result<(), Infallible> {
        if let Some((channel, buffer, spi)) = self.finish() {
            let (filled, rest) = buffer.split_at_mut(words.len());
            filled.copy_from_slice(words);
            rest.fill(0);
            self.0 = Some(State::Sending(Config::new(channel, buffer, spi).start()));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        self.0 = self.finish().map(|(channel, buffer, spi)| State::Idle(channel, buffer, spi));
        Ok(())
    }

    /// Reads zeros, since the bus has no input pin.
    fn read(&mut self, words: &mut [u8]) -> Result<(), Infallible> {
        words.fill(0);
        Ok(())
    }

    fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), Infallible> {
        self.write(write).and(self.read(read))
    }

    fn transfer_in_place(&mut self, words: &mut [u8]) -> Result<(), Infallible> {
        self.write(words).and(self.read(words))
    }
}
