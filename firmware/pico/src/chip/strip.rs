//! An SPI bus that sends by DMA and never receives.
//!
//! WS2812s need DMA for two reasons: they take any pause for the end of a picture, and sending a
//! picture takes up to half a tick.

use alloc::vec;
use core::convert::Infallible;

use embedded_hal::spi::{ErrorType, SpiBus};
use rp2040_hal::dma::single_buffer::{Config, Transfer};
use rp2040_hal::dma::{CH0, Channel};

use super::display::Spi;

type Buffer = &'static mut [u8];

pub(crate) struct Sender(Option<State>);

enum State {
    Idle(Channel<CH0>, Buffer, Spi),
    Sending(Transfer<Channel<CH0>, Buffer, Spi>),
}

impl Sender {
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

impl ErrorType for Sender {
    type Error = Infallible;
}

impl SpiBus for Sender {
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
