//! An SPI bus that records, and a clock that never sleeps. The games' tests of colours use them too.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::vec::Vec;

use dot64_boards::{Clock, Nanos};
use embedded_hal::spi::{ErrorType, Operation, SpiBus, SpiDevice};

/// An SPI bus that can record its transfers. The default one discards them, and so never allocates.
#[derive(Clone, Default)]
pub(crate) struct Bus(Option<Rc<RefCell<Vec<Vec<u8>>>>>);

impl Bus {
    pub(crate) fn recording() -> Self {
        Self(Some(Rc::default()))
    }

    /// The transfers since the last call.
    pub(crate) fn take(&self) -> Vec<Vec<u8>> {
        self.0.as_ref().unwrap().take()
    }
}

impl ErrorType for Bus {
    type Error = Infallible;
}

impl SpiBus for Bus {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.iter().for_each(|transfers| transfers.borrow_mut().push(bytes.into()));
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn read(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("LEDs do not answer")
    }

    fn transfer(&mut self, answer: &mut [u8], _: &[u8]) -> Result<(), Infallible> {
        SpiBus::read(self, answer)
    }

    fn transfer_in_place(&mut self, answer: &mut [u8]) -> Result<(), Infallible> {
        SpiBus::read(self, answer)
    }
}

impl SpiDevice for Bus {
    fn transaction(&mut self, parts: &mut [Operation<'_, u8>]) -> Result<(), Infallible> {
        let [Operation::Write(bytes)] = parts else { unreachable!("one write for each latch") };
        SpiBus::write(self, bytes)
    }
}

pub(crate) struct Time(pub(crate) Nanos);

impl Clock for Time {
    fn now(&mut self) -> Nanos {
        self.0
    }

    fn wait_until(&mut self, deadline: Nanos) {
        self.0 = deadline;
    }
}
