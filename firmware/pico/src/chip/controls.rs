//! Reads the push buttons, and a stick on the chip's own analog-to-digital converter.

use alloc::format;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::time::Duration;

use dot64_boards::{Board, Nanos, StickAdc, StickError, WiredPad};
use dot64_games::platform::Event;
use rp2040_hal::Adc;
use rp2040_hal::gpio::{DynPinId, FunctionSioInput, Pin, PullNone, PullUp};
use rp2040_hal::pac::{ADC, RESETS};

use super::board;

const FIRST_ANALOG_PIN: u8 = 26;

pub(crate) struct BoardControls {
    pad: WiredPad<OnChipAdc, Pin<DynPinId, FunctionSioInput, PullUp>>,
    has_warned: bool,
}

impl BoardControls {
    pub(super) fn new(board: Option<&Board>, adc: ADC, resets: &mut RESETS) -> Self {
        let stick = board.and_then(|board| board.joystick).map(|stick| {
            for channel in [stick.x_channel, stick.y_channel] {
                let mut pin = board::pin::<FunctionSioInput, PullNone>(FIRST_ANALOG_PIN + channel);
                pin.set_input_enable(false);
            }
            (OnChipAdc(Adc::new(adc, resets).free()), stick)
        });
        let buttons = board.into_iter().flat_map(|board| &board.buttons);
        let buttons = buttons.map(|&(button, pin)| (button, board::pin(pin)));
        Self { pad: WiredPad::new(stick, buttons.collect()), has_warned: false }
    }

    pub(crate) fn poll(&mut self, now: Duration, events: &mut Vec<Event>) {
        let result = self.pad.poll(now.as_nanos() as Nanos, |input| events.push(input.into()));
        if let (Err(error), false) = (result, self.has_warned) {
            self.has_warned = true;
            events.push(Event::Warning(format!("The joystick is not used: {error}")));
        }
    }
}

struct OnChipAdc(ADC);

impl StickAdc for OnChipAdc {
    type Error = Infallible;

    fn convert(&mut self, channel: u8) -> Result<u16, StickError<Infallible>> {
        #[expect(unsafe_code, reason = "the HAL chooses a channel by type, not by number")]
        // SAFETY: the board file's reader accepts only channels that exist.
        self.0.cs().modify(|_, w| unsafe { w.ainsel().bits(channel) }.start_once().set_bit());
        while self.0.cs().read().ready().bit_is_clear() {}
        // Keep the top ten of the twelve bits. Never return 0, which would be taken for a missing
        // converter.
        Ok((self.0.result().read().result().bits() >> 2).max(1))
    }
}
