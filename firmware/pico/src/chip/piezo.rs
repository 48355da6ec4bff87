//! Plays tones on a passive piezo, with the PWM of whichever pin it is on.

use rp2040_hal::gpio::{FunctionPwm, PullDown};
use rp2040_hal::pac::{PWM, RESETS};
use rp2040_hal::pwm::Slices;

use super::board::{self, CLOCK_HZ};

/// With this clock divider, the 16-bit counter reaches down to 30 Hz.
const DIVIDER: u8 = 64;

pub(crate) struct Piezo {
    pwm: PWM,
    slice: usize,
    tone: Option<u16>,
}

#[expect(unsafe_code, reason = "the HAL chooses a slice by type, not by number")]
impl Piezo {
    pub(super) fn new(pin: u8, pwm: PWM, resets: &mut RESETS) -> Self {
        let (pwm, slice) = (Slices::new(pwm, resets).free(), usize::from(pin / 2 % 8));
        // SAFETY: any divider is valid.
        pwm.ch(slice).div().write(|w| unsafe { w.int().bits(DIVIDER) });
        pwm.ch(slice).csr().write(|w| w.en().set_bit());
        board::pin::<FunctionPwm, PullDown>(pin);
        Self { pwm, slice, tone: None }
    }

    /// Sounds a pitch in hertz until the next call. `None` is silence.
    pub(crate) fn sound(&mut self, tone: Option<u16>) {
        if core::mem::replace(&mut self.tone, tone) == tone {
            return;
        }
        let counts =
            tone.and_then(|hertz| (CLOCK_HZ / u32::from(DIVIDER)).checked_div(hertz.into()));
        let top = counts.map(|counts| u16::try_from(counts - 1).unwrap_or(u16::MAX));
        let (slice, high) = (self.pwm.ch(self.slice), top.map_or(0, |top| top.div_ceil(2)));
        // SAFETY: any counts are valid. Both take effect when the current period ends.
        unsafe {
            top.inspect(|&top| slice.top().write(|w| w.top().bits(top)));
            slice.cc().write(|w| w.a().bits(high).b().bits(high));
        }
    }
}
